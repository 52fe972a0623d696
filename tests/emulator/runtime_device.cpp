// SPDX-License-Identifier: Apache-2.0
// The CUDA runtime's description of the device, its errors, and launches of real GPU code.
#include "emulator/memory.hpp"

#include <cuda_runtime_api.h>

#include <atomic>
#include <cstdio>
#include <cstdlib>

namespace {

// A small GPU, so that small images already get the launch shapes of large ones.
constexpr int kProcessors = 2;
constexpr int kThreadsPerProcessor = 1024;

/// Code for which a launch cannot overlap the previous one.
constexpr int kKernelVersion = 75;

std::atomic<unsigned long long> resets{0};

[[noreturn]] void refuseGpuCode()
{
    std::fputs("emulator: a kernel that was compiled for a GPU cannot run here. OpenCV's own, such "
               "as GpuMat::convertTo and most of setTo, are of that kind.\n",
               stderr);
    std::abort();
}

} // namespace

cudaError_t cudaGetDeviceCount(int* count)
{
    *count = 1;
    return cudaSuccess;
}

cudaError_t cudaGetDevice(int* device)
{
    *device = 0;
    return cudaSuccess;
}

cudaError_t cudaSetDevice(int device)
{
    return device == 0 ? cudaSuccess : cudaErrorInvalidDevice;
}

extern "C" int cuCtxGetCurrent(void** context)
{
    *context = &resets;
    return 0;
}

extern "C" int cuCtxPushCurrent_v2(void* context)
{
    return context == &resets ? 0 : cudaErrorDeviceUninitialized;
}

extern "C" int cuCtxPopCurrent_v2(void** context)
{
    return cuCtxGetCurrent(context);
}

extern "C" int cuCtxGetId(void* /*context*/, unsigned long long* id)
{
    *id = resets;
    return 0;
}

cudaError_t cudaDeviceReset()
{
    ++resets;
    return cudaSuccess;
}

cudaError_t cudaDriverGetVersion(int* driverVersion)
{
    *driverVersion = CUDART_VERSION;
    return cudaSuccess;
}

cudaError_t cudaRuntimeGetVersion(int* runtimeVersion)
{
    return cudaDriverGetVersion(runtimeVersion);
}

cudaError_t cudaGetDeviceProperties(cudaDeviceProp* prop, int /*device*/)
{
    *prop = {};
    std::snprintf(prop->name, sizeof prop->name, "CPU emulator");
    prop->major = WARPCV_EMULATED_ARCH / 10;
    prop->minor = WARPCV_EMULATED_ARCH % 10;
    prop->multiProcessorCount = kProcessors;
    prop->maxThreadsPerMultiProcessor = kThreadsPerProcessor;
    prop->totalGlobalMem = emulator::kDeviceMemoryBytes;
    prop->textureAlignment = 512;
    return cudaSuccess;
}

cudaError_t cudaDeviceGetAttribute(int* value, cudaDeviceAttr attr, int /*device*/)
{
    switch (attr) {
    case cudaDevAttrMultiProcessorCount:
        *value = kProcessors;
        return cudaSuccess;
    case cudaDevAttrMaxThreadsPerMultiProcessor:
        *value = kThreadsPerProcessor;
        return cudaSuccess;
    // OpenCV's test framework prints these.
    case cudaDevAttrClockRate:
    case cudaDevAttrComputeMode:
    case cudaDevAttrKernelExecTimeout:
        *value = 0;
        return cudaSuccess;
    default:
        return cudaErrorNotSupported;
    }
}

cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* attr, const void* /*func*/)
{
    *attr = {};
    attr->ptxVersion = attr->binaryVersion = kKernelVersion;
    return cudaSuccess;
}

/// Every emulated function returns its own error, so none is left over.
cudaError_t cudaGetLastError()
{
    return cudaSuccess;
}

const char* cudaGetErrorString(cudaError_t error)
{
    return error == cudaErrorMemoryAllocation ? "out of memory" : "the emulated call failed";
}

// What nvcc turns kernel<<<...>>> into.
extern "C" unsigned __cudaPushCallConfiguration(dim3 /*grid*/, dim3 /*block*/, size_t /*shared*/,
                                                cudaStream_t /*stream*/)
{
    refuseGpuCode();
}
