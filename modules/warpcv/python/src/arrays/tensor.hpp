// SPDX-License-Identifier: Apache-2.0
#pragma once

#include "arrays/streams.hpp"

#include <optional>

namespace cv::warpcv::python {

/// A result that belongs to no array library. Any of them can take it through DLPack.
struct Tensor {
    /// Shares a GpuMat's memory.
    static Tensor of(const cuda::GpuMat& image, const StreamArgument& writer);

    SharedArray shared;
    int device = 0;
    StreamArgument writer; ///< The stream that readers must wait for, if there is one.
    bool isImported = false;
};

int deviceHolding(const void* address);

/// Adds `__dlpack__` and `__dlpack_device__` to a class. `tensorIn` describes one of its objects.
void bindExport(nb::handle type, Tensor (*tensorIn)(nb::handle self));

/// Returns a GpuMat that shares an array's memory and keeps it alive.
cuda::GpuMat asGpuMat(nb::handle array, const StreamArgument& stream);

/// Whether the image came from asGpuMat. Unlike other GpuMats, its release does not wait.
bool isImported(const cuda::GpuMat& image);

void bindTensor(nb::module_& module);

} // namespace cv::warpcv::python
