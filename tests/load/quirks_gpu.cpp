// SPDX-License-Identifier: Apache-2.0
// Interposes on a few of the CUDA runtime's functions, to change their results.
#include "load/quirks.hpp"

#include <cuda_runtime_api.h>
#include <dlfcn.h>

#include <algorithm>
#include <atomic>

namespace {

std::atomic<bool> noMemoryPools{false};
std::atomic<bool> noFreeMemory{false};
std::atomic<bool> twoGpus{false};

} // namespace

#define RUNTIMES_OWN(function) reinterpret_cast<decltype(&(function))>(dlsym(RTLD_NEXT, #function))

cudaError_t cudaDeviceGetAttribute(int* value, cudaDeviceAttr attr, int device)
{
    const cudaError_t status = RUNTIMES_OWN(cudaDeviceGetAttribute)(value, attr, device);
    if (attr == cudaDevAttrMemoryPoolsSupported && noMemoryPools)
        *value = 0;
    return status;
}

cudaError_t cudaMemPoolCreate(cudaMemPool_t* memPool, const cudaMemPoolProps* poolProps)
{
    return noMemoryPools ? cudaErrorNotSupported
                         : RUNTIMES_OWN(cudaMemPoolCreate)(memPool, poolProps);
}

cudaError_t cudaMemGetInfo(size_t* free, size_t* total)
{
    const cudaError_t status = RUNTIMES_OWN(cudaMemGetInfo)(free, total);
    if (noFreeMemory)
        *free = 0;
    return status;
}

cudaError_t cudaGetDeviceCount(int* count)
{
    const cudaError_t status = RUNTIMES_OWN(cudaGetDeviceCount)(count);
    if (twoGpus)
        *count = std::max(*count, 2);
    return status;
}

void load::playNoMemoryPools()
{
    noMemoryPools = true;
}

void load::playNoFreeMemory()
{
    noFreeMemory = true;
}

void load::playTwoGpus()
{
    twoGpus = true;
}
