// SPDX-License-Identifier: Apache-2.0
// The one place where kernels are launched.
#pragma once

#include "runtime/launch_shape.hpp"
#include "runtime/per_device.hpp"

#include <cuda_runtime.h>

namespace cv::warpcv::detail {

/// The limit with every supported driver.
constexpr size_t kMaxArgumentBytes = 4096;

/// Whether the kernel may start before the stream's previous one ends. What counts is the code that
/// was loaded, not the GPU: PTX built for an older target lacks the wait that makes it safe.
inline bool canOverlapPreviousKernel(const void* kernel)
{
    constexpr int kFirstVersionToCaptureIt = 12030;
    int driver = 0;
    cudaFuncAttributes attributes{};
    return CUDART_VERSION >= kFirstVersionToCaptureIt &&
           cudaDriverGetVersion(&driver) == cudaSuccess && driver >= kFirstVersionToCaptureIt &&
           cudaFuncGetAttributes(&attributes, kernel) == cudaSuccess && attributes.ptxVersion >= 90;
}

/// The kernel must call device::waitForPreviousKernel().
template <auto Kernel, class Arguments>
cudaError_t launch(const LaunchShape& shape, cudaStream_t stream, const Arguments& arguments)
{
    static_assert(sizeof(Arguments) <= kMaxArgumentBytes);
    static PerDeviceFact canOverlap;

    cudaLaunchAttribute overlap{};
    overlap.id = cudaLaunchAttributeProgrammaticStreamSerialization;
    overlap.val.programmaticStreamSerializationAllowed = 1;

    cudaLaunchConfig_t config{};
    config.gridDim = shape.grid;
    config.blockDim = shape.block;
    config.dynamicSmemBytes = shape.sharedBytes;
    config.stream = stream;
    config.attrs = &overlap;
    config.numAttrs = canOverlap.get([](int /*device*/) {
        return canOverlapPreviousKernel(reinterpret_cast<const void*>(Kernel)) ? 1 : 0;
    });
    return cudaLaunchKernelEx(&config, Kernel, arguments);
}

} // namespace cv::warpcv::detail
