// SPDX-License-Identifier: Apache-2.0
// Orders work on different streams, and keeps memory alive until queued work has used it.
#pragma once

#include "arrays/dlpack.hpp"

#include <vector>

namespace cv::warpcv::python {

/// A stream of any library, or none.
struct StreamArgument {
    /// The same as Stream.Null().
    static StreamArgument waiting() { return {nullptr, nb::none()}; }

    /// Returns false if the object is not a stream. A number is taken for a cudaStream_t.
    bool read(nb::handle given);

    bool isGiven() const { return object.is_valid(); }

    /// Null for no stream and for Stream.Null(), on which a call waits for its work.
    cudaStream_t handle = nullptr;
    nb::object object; ///< Keeps the stream alive.
};

/// Throws the library's exception for a CUDA error.
void check(cudaError_t status);

/// Gives cudaStreamLegacy for 0. It is the same stream, but a call on it does not wait.
cudaStream_t streamAt(uintptr_t address);

/// Makes `later` wait for the work that is now queued on `earlier`. It does nothing if only `later`
/// is being captured, because a graph cannot depend on work outside it.
void order(cudaStream_t earlier, cudaStream_t later);

bool isCapturing(cudaStream_t stream);

/// Releases the owners once the work now queued on the stream has finished. If too much memory is
/// being held for earlier calls, it waits for the oldest of those.
void holdUntilFinished(cudaStream_t stream, std::vector<Owner> owners, int64_t bytes);

/// Releases the memory that holdUntilFinished has kept for work that is now finished.
void releaseFinished();

} // namespace cv::warpcv::python
