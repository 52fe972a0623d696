// SPDX-License-Identifier: Apache-2.0
// What the binding knows about each type of array. The package's _libraries.py supplies the parts
// that are particular to PyTorch, CuPy, JAX and NumPy.
#pragma once

#include "arrays/dlpack.hpp"

#include <map>

namespace cv::warpcv::python {

class Library {
public:
    enum class Kind { GpuMat, Tensor, Host, DLPack };

    /// Returns null if the object is no array.
    static const Library* of(nb::handle array);

    /// Tells the binding where the package's _libraries.py is.
    static void useAdapters(nb::handle module);

    /// Returns a function of _libraries.py.
    static nb::object helper(const char* name);

    DLDevice deviceOf(nb::handle array) const;

    /// These two need `hasStreams`. The handle of a default stream is cudaStreamLegacy.
    cudaStream_t currentStream(int device) const;
    nb::object currentStreamObject(int device) const;

    /// Tells the allocator that work on `stream`, which is the current one, uses the array.
    void recordUse(nb::handle array, int device, cudaStream_t stream) const;

    Kind kind = Kind::Host;
    const ExchangeTable* table = nullptr;
    nb::object adapter;
    bool hasStreams = false;  ///< Whether its current stream can be asked for.
    bool recordsUses = false; ///< Whether recordUse works. Other libraries' arrays must be held.
    bool allocates = false;   ///< Whether the adapter can make arrays on the GPU.
    bool immutable = false;

private:
    mutable std::map<std::pair<int, cudaStream_t>, nb::object> streamObjects_;
};

nb::tuple tupleOf(const Shape& shape);

/// A contiguous NumPy array with a host array's values. It is the array itself if that will do.
struct HostArray {
    explicit HostArray(nb::handle given);

    /// Makes a new array, whose elements are not initialised.
    HostArray(const Shape& shape, int depth);

    /// Reads the axes as cv2 does: rows, columns and channels. The Mat does not own its memory.
    Mat mat() const;

    nb::object object;
    Array array;
};

} // namespace cv::warpcv::python
