// SPDX-License-Identifier: Apache-2.0
// The one place where kernels are launched.
#pragma once

#include "runtime/capture.hpp"
#include "runtime/launch_shape.hpp"
#include "runtime/per_device.hpp"

#include <cuda.h>
#include <cuda_runtime.h>

#include <type_traits>
#include <utility>

namespace cv::warpcv::detail {

/// The limit with every supported driver.
constexpr size_t kMaxArgumentBytes = 4096;

/// Whether the kernel may start before the stream's previous one ends. What counts is the code that
/// was loaded, not the GPU: PTX built for an older target lacks the wait that makes it safe.
inline bool canOverlapPreviousKernel(const void* kernel)
{
    cudaFuncAttributes attributes{};
    return cudaFuncGetAttributes(&attributes, kernel) == cudaSuccess && attributes.ptxVersion >= 90;
}

/// Launches overlap only within a call on the default stream, which is never destroyed. If another
/// stream or a graph is destroyed with work queued, a kernel of it that started early can wait for
/// ever, while its blocks fill the GPU. Nothing tells whether one will be destroyed so.
inline bool followsOwnKernelOnDefaultStream(cudaStream_t stream)
{
    return stream == nullptr && std::exchange(callHasLaunched, true);
}

/// CUDA loads a kernel at its first launch. If memory runs out just then, the kernel stays unusable
/// for good, so that is not risked.
inline bool hasRoomToLoadKernel()
{
    constexpr size_t kRoom = size_t{16} << 20;
    size_t free = 0;
    size_t total = 0;
    if (cudaMemGetInfo(&free, &total) != cudaSuccess || free >= kRoom)
        return true;
    // WSL2 and integrated GPUs can have more than they report, so only an allocation tells.
    const OutsideCapture mayAllocate;
    void* room = nullptr;
    return cudaMalloc(&room, kRoom) == cudaSuccess && cudaFree(room) == cudaSuccess;
}

#if defined(__CUDACC__) && CUDART_VERSION >= 12050

/// Straight through the driver, which takes the host a tenth less time than through the runtime.
/// False if that cannot be done, as in a thread with no context yet; the runtime then has its say.
template <auto Kernel, class Arguments>
bool launchDirectly(const cudaLaunchConfig_t& config, const Arguments* arguments)
{
    // The driver takes the bytes as they are.
    static_assert(std::is_convertible_v<decltype(Kernel), void (*)(Arguments)>);
    static const auto launchKernel = [] {
        void* entry = nullptr;
        cudaGetDriverEntryPointByVersion("cuLaunchKernelEx", &entry, 12000, cudaEnableLegacyStream);
        return reinterpret_cast<decltype(&cuLaunchKernelEx)>(entry);
    }();
    // This handle belongs to no context.
    static const auto kernel = [] {
        cudaKernel_t handle = nullptr;
        cudaGetKernel(&handle, Kernel);
        return reinterpret_cast<CUfunction>(handle);
    }();
    if (launchKernel == nullptr || kernel == nullptr)
        return false;
    CUlaunchAttribute overlap{};
    overlap.id = CU_LAUNCH_ATTRIBUTE_PROGRAMMATIC_STREAM_SERIALIZATION;
    overlap.value.programmaticStreamSerializationAllowed = 1;
    const CUlaunchConfig direct{config.gridDim.x,
                                config.gridDim.y,
                                config.gridDim.z,
                                config.blockDim.x,
                                config.blockDim.y,
                                config.blockDim.z,
                                static_cast<unsigned>(config.dynamicSmemBytes),
                                config.stream,
                                &overlap,
                                config.numAttrs};
    void* parameters[] = {const_cast<Arguments*>(arguments)};
    return launchKernel(&direct, kernel, parameters, nullptr) == CUDA_SUCCESS;
}

#else

template <auto Kernel>
bool launchDirectly(const cudaLaunchConfig_t& /*config*/, const void* /*arguments*/)
{
    return false;
}

#endif

/// The kernel must call device::waitForPreviousKernel().
template <auto Kernel, class Arguments>
cudaError_t launch(const LaunchShape& shape, cudaStream_t stream, const Arguments& arguments)
{
    static_assert(sizeof(Arguments) <= kMaxArgumentBytes);
    [[maybe_unused]] static PerDeviceFact overlapping;
    const int canOverlap = overlapping.get([](int /*device*/) {
        if (!hasRoomToLoadKernel())
            return PerDeviceFact::kUnknown;
        return canOverlapPreviousKernel(reinterpret_cast<const void*>(Kernel)) ? 1 : 0;
    });
    if (canOverlap == PerDeviceFact::kUnknown)
        return cudaErrorMemoryAllocation;

    cudaLaunchAttribute overlap{};
    overlap.id = cudaLaunchAttributeProgrammaticStreamSerialization;
    overlap.val.programmaticStreamSerializationAllowed = 1;

    cudaLaunchConfig_t config{};
    config.gridDim = shape.grid;
    config.blockDim = shape.block;
    config.dynamicSmemBytes = shape.sharedBytes;
    config.stream = stream;
    config.attrs = &overlap;
    config.numAttrs = followsOwnKernelOnDefaultStream(stream) && shape.overlaps ? canOverlap : 0;
    if (launchDirectly<Kernel>(config, &arguments))
        return cudaSuccess;
    return cudaLaunchKernelEx(&config, Kernel, arguments);
}

} // namespace cv::warpcv::detail
