// SPDX-License-Identifier: Apache-2.0
// The one place where kernels are launched.
#pragma once

#include "runtime/capture.hpp"
#include "runtime/fusion/stage.hpp"
#include "runtime/launch_shape.hpp"
#include "runtime/per_device.hpp"

#include <cuda.h>
#include <cuda_runtime.h>

#include <type_traits>
#include <utility>

namespace cv::warpcv::detail {

/// Whether the kernel supports programmatic dependent launch. That depends on the code that was
/// loaded, not on the GPU: PTX built for an older target lacks the wait that makes it safe.
inline bool canOverlapPreviousKernel(const void* kernel)
{
    cudaFuncAttributes attributes{};
    return cudaFuncGetAttributes(&attributes, kernel) == cudaSuccess && attributes.ptxVersion >= 90;
}

/// CUDA loads a kernel lazily, at its first launch. If memory runs out just then, the kernel stays
/// unusable permanently, so launch() checks first.
inline bool hasMemoryToLoadKernel()
{
    constexpr size_t kNeededBytes = size_t{16} << 20;
    size_t free = 0;
    size_t total = 0;
    if (cudaMemGetInfo(&free, &total) != cudaSuccess || free >= kNeededBytes)
        return true;
    // WSL2 and integrated GPUs can have more memory than they report, so try an allocation.
    const OutsideCapture mayAllocate;
    void* probe = nullptr;
    return cudaMalloc(&probe, kNeededBytes) == cudaSuccess && cudaFree(probe) == cudaSuccess;
}

#if defined(__CUDACC__) && CUDART_VERSION >= 12050

/// Launches through the driver API, which takes 10% less host time than the runtime API. Returns
/// false if that fails, as in a thread with no context yet. The caller then tries the runtime.
template <auto Kernel, class Arguments>
bool launchDirectly(const cudaLaunchConfig_t& config, const Arguments* arguments)
{
    // The driver copies the argument's bytes and converts nothing, so the types must match.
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

template <auto Kernel, class Arguments>
cudaError_t launchNow(const LaunchShape& shape, cudaStream_t stream, const void* bytes)
{
    const auto& arguments = *static_cast<const Arguments*>(bytes);
    [[maybe_unused]] static PerDeviceFact overlapping;
    const int canOverlap = overlapping.get([](int /*device*/) {
        if (!hasMemoryToLoadKernel())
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

/// The kernel must call device::waitForPreviousKernel().
template <auto Kernel, class Arguments>
cudaError_t launch(const LaunchShape& shape, cudaStream_t stream, const Arguments& arguments)
{
    static_assert(sizeof(Arguments) <= kMaxArgumentBytes);
    return isRecording() ? activeRecorder->submit(
                               {launchNow<Kernel, Arguments>, shape, &arguments, sizeof arguments})
                         : launchNow<Kernel, Arguments>(shape, stream, &arguments);
}

} // namespace cv::warpcv::detail
