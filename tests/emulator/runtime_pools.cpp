// SPDX-License-Identifier: Apache-2.0
// The CUDA runtime's stream-ordered allocator. Its allocations are not counted, since a pool
// neither waits nor allocates once it has grown. A pool only keeps account of what a real one would
// hold.
#include "emulator/cupti.hpp"
#include "emulator/emulator.hpp"
#include "emulator/memory.hpp"

#include <cuda_runtime_api.h>

#include <algorithm>
#include <cstdint>
#include <list>
#include <map>

struct CUmemPoolHandle_st {
    uint64_t used = 0;
    uint64_t held = 0;
    uint64_t threshold = 0;

    void shrinkTo(uint64_t bytes) { held = std::min(held, std::max(used, bytes)); }
};

namespace {

struct Pools {
    std::list<CUmemPoolHandle_st> all;
    std::map<void*, std::pair<cudaMemPool_t, size_t>> allocations;
};

/// Never destroyed, since a static object may make a call as the program ends.
Pools& pools()
{
    static auto* const instance = new Pools;
    return *instance;
}

} // namespace

void emulator::shrinkPools()
{
    const std::lock_guard lock(deviceMutex());
    for (CUmemPoolHandle_st& pool : pools().all)
        pool.shrinkTo(pool.threshold);
}

cudaError_t cudaMemPoolCreate(cudaMemPool_t* memPool, const cudaMemPoolProps* /*poolProps*/)
{
    if (emulator::quirks().noMemoryPools)
        return cudaErrorNotSupported;
    const std::lock_guard lock(emulator::deviceMutex());
    *memPool = &pools().all.emplace_back();
    return cudaSuccess;
}

cudaError_t cudaMemPoolSetAttribute(cudaMemPool_t memPool, cudaMemPoolAttr attr, void* value)
{
    if (attr != cudaMemPoolAttrReleaseThreshold)
        return cudaErrorNotSupported;
    const std::lock_guard lock(emulator::deviceMutex());
    memPool->threshold = *static_cast<const uint64_t*>(value);
    return cudaSuccess;
}

cudaError_t cudaMemPoolGetAttribute(cudaMemPool_t memPool, cudaMemPoolAttr attr, void* value)
{
    if (attr != cudaMemPoolAttrReservedMemCurrent)
        return cudaErrorNotSupported;
    const std::lock_guard lock(emulator::deviceMutex());
    *static_cast<uint64_t*>(value) = memPool->held;
    return cudaSuccess;
}

cudaError_t cudaMemPoolTrimTo(cudaMemPool_t memPool, size_t minBytesToKeep)
{
    const std::lock_guard lock(emulator::deviceMutex());
    memPool->shrinkTo(minBytesToKeep);
    return cudaSuccess;
}

cudaError_t cudaMallocFromPoolAsync(void** ptr, size_t size, cudaMemPool_t memPool,
                                    cudaStream_t /*stream*/)
{
    const std::lock_guard lock(emulator::deviceMutex());
    *ptr = emulator::allocate(size, 1, size);
    if (*ptr == nullptr)
        return cudaErrorMemoryAllocation;
    pools().allocations[*ptr] = {memPool, size};
    memPool->used += size;
    memPool->held = std::max(memPool->held, memPool->used);
    return cudaSuccess;
}

cudaError_t cudaFreeAsync(void* devPtr, cudaStream_t /*hStream*/)
{
    const emulator::ApiCall call;
    const std::lock_guard lock(emulator::deviceMutex());
    const auto allocation = pools().allocations.extract(devPtr);
    if (allocation.empty() || !emulator::release(devPtr))
        return cudaErrorInvalidValue;
    const auto [pool, bytes] = allocation.mapped();
    pool->used -= bytes;
    return cudaSuccess;
}

/// Allocates from the default pool. Tests keep memory there, so it exists even on an emulated
/// device that has no memory pools.
cudaError_t cudaMallocAsync(void** devPtr, size_t size, cudaStream_t hStream)
{
    static CUmemPoolHandle_st defaultPool;
    return cudaMallocFromPoolAsync(devPtr, size, &defaultPool, hStream);
}
