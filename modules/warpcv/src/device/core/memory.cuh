// SPDX-License-Identifier: Apache-2.0
// The primitives for all accesses to global memory, and the block's dynamic shared memory.
#pragma once

#include "device/core/access_width.hpp"

// The emulator defines this to check the alignment and bounds of each access. On a GPU it selects
// the global-memory instructions, for pointers whose origin the compiler cannot see.
#ifndef WARPCV_GLOBAL_ACCESS
#define WARPCV_GLOBAL_ACCESS(address, bytes) __builtin_assume(__isGlobal(address))
#endif

namespace cv::warpcv::device {

/// Elements that move in one vectorised load or store.
template <class T, int Count>
struct alignas(sizeof(T) * Count) Pack {
    T elements[Count];
};

// This avoids __ldg. Under programmatic dependent launch the previous kernel may still write the
// data after this one has started, and the compiler may move a read-only load above the wait.
template <class T>
__device__ __forceinline__ T load(const uint8_t* address)
{
    WARPCV_GLOBAL_ACCESS(address, sizeof(T));
    return *reinterpret_cast<const T*>(address);
}

template <class T>
__device__ __forceinline__ void store(uint8_t* address, const T& value)
{
    WARPCV_GLOBAL_ACCESS(address, sizeof(T));
    *reinterpret_cast<T*>(address) = value;
}

/// Loads item `index` of an array of T.
template <class T>
__device__ __forceinline__ T loadAt(const uint8_t* array, size_t index)
{
    return load<T>(array + index * sizeof(T));
}

template <class T>
__device__ __forceinline__ void storeAt(uint8_t* array, size_t index, const T& value)
{
    store(array + index * sizeof(T), value);
}

__device__ __forceinline__ uint32_t misalignment(const void* address, uint32_t width)
{
    return static_cast<uint32_t>(reinterpret_cast<uintptr_t>(address) % width);
}

extern __shared__ uint4 dynamicSharedMemory[];

__device__ __forceinline__ uint8_t* sharedBytes()
{
    return reinterpret_cast<uint8_t*>(dynamicSharedMemory);
}

template <class T>
__device__ __forceinline__ T* sharedArray(int offset = 0)
{
    return reinterpret_cast<T*>(sharedBytes() + offset);
}

/// Prefetches a byte's sector into L2, for a loop that would otherwise stall on each of its loads.
__device__ __forceinline__ void prefetch(const uint8_t* address)
{
#ifdef __CUDA_ARCH__
    asm volatile("prefetch.global.L2 [%0];" ::"l"(address));
#else
    load<uint8_t>(address);
#endif
}

/// Copies 4 or 16 aligned bytes. From sm_80 the copy is asynchronous and bypasses the registers. L2
/// fetches the whole 128-byte line, because a neighbouring tile will need the rest of it.
template <class Piece = uint4>
__device__ __forceinline__ void startCopyToShared(uint8_t* shared, const uint8_t* global)
{
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 800
    const auto target = static_cast<uint32_t>(__cvta_generic_to_shared(shared));
    if constexpr (sizeof(Piece) == 16)
        asm volatile("cp.async.cg.shared.global.L2::128B [%0], [%1], 16;" ::"r"(target), "l"(global)
                     : "memory");
    else
        asm volatile("cp.async.ca.shared.global.L2::128B [%0], [%1], 4;" ::"r"(target), "l"(global)
                     : "memory");
#else
    *reinterpret_cast<Piece*>(shared) = load<Piece>(global);
#endif
}

/// Waits for this thread's copies.
__device__ __forceinline__ void finishCopiesToShared()
{
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 800
    asm volatile("cp.async.wait_all;" ::: "memory");
#endif
}

} // namespace cv::warpcv::device
