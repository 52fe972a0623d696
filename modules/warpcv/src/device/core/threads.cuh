// SPDX-License-Identifier: Apache-2.0
// Thread indices and sizes of a two-dimensional block, as ints to match pixel coordinates.
#pragma once

#include "device/core/portability.hpp"

namespace cv::warpcv::device {

/// For __launch_bounds__: `wanted` blocks, or as many as an SM of the target GPU can hold.
__host__ __device__ constexpr int residentBlocks(int wanted, int threadsPerBlock)
{
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ == 750
    constexpr int kThreads = 1024;
#else
    constexpr int kThreads = 1536;
#endif
    return wanted * threadsPerBlock <= kThreads ? wanted : kThreads / threadsPerBlock;
}

__device__ __forceinline__ int threadX()
{
    return static_cast<int>(threadIdx.x);
}

__device__ __forceinline__ int threadY()
{
    return static_cast<int>(threadIdx.y);
}

__device__ __forceinline__ int blockWidth()
{
    return static_cast<int>(blockDim.x);
}

__device__ __forceinline__ int blockHeight()
{
    return static_cast<int>(blockDim.y);
}

__device__ __forceinline__ int threadInBlock()
{
    return threadY() * blockWidth() + threadX();
}

__device__ __forceinline__ int blockThreads()
{
    return blockWidth() * blockHeight();
}

/// The block's tile row. A tall grid continues from y into z: see detail::gridOf.
__device__ __forceinline__ unsigned tileY()
{
    return blockIdx.z * gridDim.y + blockIdx.y;
}

} // namespace cv::warpcv::device
