// SPDX-License-Identifier: Apache-2.0
// A thread's place in a two-dimensional block, as ints, which is what coordinates are.
#pragma once

#include <cuda_runtime.h>

namespace cv::warpcv::device {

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

} // namespace cv::warpcv::device
