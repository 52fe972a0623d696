// SPDX-License-Identifier: Apache-2.0
// The CUDA runtime's description of the device, its errors, and launches of real GPU code.
#include "emulator/cupti.hpp"
#include "emulator/emulator.hpp"
#include "emulator/memory.hpp"
#include "emulator/streams.hpp"

#include <cuda_runtime_api.h>

#include <atomic>
#include <cstdio>
#include <cstdlib>

namespace {

// A small GPU, so that small images already get the launch shapes of large ones.
constexpr int kProcessors = 2;
constexpr int kThreadsPerProcessor = 1024;

/// Kernels report compute capability 7.5, which has no programmatic dependent launch.
constexpr int kKernelVersion = 75;

std::atomic<unsigned long long> resets{0};

struct Context {
    int device;
} contexts[] = {{0}, {1}};

/// It has no destructor, since static objects may make calls as the program ends.
thread_local struct {
    int devices[8];
    int top;

    int& back() { return devices[top]; }
} contextStack;

[[noreturn]] void refuseGpuCode()
{
    std::fputs("emulator: a kernel that was compiled for a GPU cannot run here. OpenCV's own, such "
               "as GpuMat::convertTo and most of setTo, are of that kind.\n",
               stderr);
    std::abort();
}

} // namespace

emulator::Quirks& emulator::quirks()
{
    static Quirks played;
    return played;
}

cudaError_t cudaGetDeviceCount(int* count)
{
    *count = emulator::quirks().secondDevice ? 2 : 1;
    return cudaSuccess;
}

cudaError_t cudaGetDevice(int* device)
{
    *device = contextStack.back();
    return cudaSuccess;
}

cudaError_t cudaSetDevice(int device)
{
    if (device != 0 && !(device == 1 && emulator::quirks().secondDevice))
        return cudaErrorInvalidDevice;
    contextStack.back() = device;
    return cudaSuccess;
}

extern "C" int cuCtxGetDevice(int* device)
{
    return cudaGetDevice(device);
}

extern "C" int cuCtxGetCurrent(void** context)
{
    *context = &contexts[contextStack.back()];
    return 0;
}

extern "C" int cuStreamGetCtx(cudaStream_t stream, void** context)
{
    *context = &contexts[emulator::deviceOf(stream)];
    return 0;
}

extern "C" int cuCtxPushCurrent_v2(void* context)
{
    contextStack.devices[++contextStack.top] = static_cast<Context*>(context)->device;
    return 0;
}

extern "C" int cuCtxPopCurrent_v2(void** context)
{
    cuCtxGetCurrent(context);
    --contextStack.top;
    return 0;
}

extern "C" int cuCtxGetId(void* context, unsigned long long* id)
{
    *id = 2 * resets +
          (context != nullptr ? static_cast<Context*>(context)->device : contextStack.back());
    return 0;
}

cudaError_t cudaDeviceReset()
{
    const emulator::ApiCall call;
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
    prop->canMapHostMemory = 1;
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
    case cudaDevAttrMaxSharedMemoryPerMultiprocessor:
        *value = 228 << 10;
        return cudaSuccess;
    case cudaDevAttrMemoryPoolsSupported:
        *value = emulator::quirks().noMemoryPools ? 0 : 1;
        return cudaSuccess;
    case cudaDevAttrConcurrentManagedAccess:
        *value = emulator::quirks().noConcurrentManagedAccess ? 0 : 1;
        return cudaSuccess;
    case cudaDevAttrComputeCapabilityMajor:
        *value = WARPCV_EMULATED_ARCH / 10;
        return cudaSuccess;
    case cudaDevAttrComputeCapabilityMinor:
        *value = WARPCV_EMULATED_ARCH % 10;
        return cudaSuccess;
    case cudaDevAttrTextureAlignment:
        *value = 512;
        return cudaSuccess;
    case cudaDevAttrCanMapHostMemory:
        *value = 1;
        return cudaSuccess;
    default:
        *value = 0;
        return cudaSuccess;
    }
}

cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* attr, const void* /*func*/)
{
    *attr = {};
    attr->ptxVersion = attr->binaryVersion = kKernelVersion;
    return cudaSuccess;
}

/// Every emulated function returns its error directly, so none is ever pending.
cudaError_t cudaGetLastError()
{
    return cudaSuccess;
}

const char* cudaGetErrorString(cudaError_t error)
{
    return error == cudaErrorMemoryAllocation ? "out of memory" : "the emulated call failed";
}

// nvcc compiles kernel<<<...>>> to a call of this function.
extern "C" unsigned __cudaPushCallConfiguration(dim3 /*grid*/, dim3 /*block*/, size_t /*shared*/,
                                                cudaStream_t /*stream*/)
{
    refuseGpuCode();
}
