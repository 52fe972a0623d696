// SPDX-License-Identifier: Apache-2.0
#include "programs/chains.hpp"

#include <cuda_runtime.h>

namespace perf {
namespace {

using cv::cuda::PtrStepSzb;

__global__ void inRange(PtrStepSzb hsv, int lowestHue, int highestHue, PtrStepSzb mask)
{
    for (int x = threadIdx.x; x < mask.cols; x += blockDim.x) {
        const uchar* pixel = hsv.ptr(blockIdx.x) + 3 * x;
        mask(blockIdx.x, x) =
            pixel[0] >= lowestHue && pixel[0] <= highestHue && pixel[1] > 40 ? 255 : 0;
    }
}

__global__ void countPixels(PtrStepSzb mask, int* count)
{
    int own = 0;
    for (int x = threadIdx.x; x < mask.cols; x += blockDim.x)
        own += mask(blockIdx.x, x) != 0 ? 1 : 0;
    if (own != 0)
        atomicAdd(count, own);
}

cudaLaunchConfig_t blockForEachRow(const cv::cuda::GpuMat& mask)
{
    cudaLaunchConfig_t config{};
    config.gridDim = mask.rows;
    config.blockDim = 128;
    return config;
}

} // namespace

void queueInRange(const cv::cuda::GpuMat& hsv, int lowestHue, int highestHue,
                  const cv::cuda::GpuMat& mask)
{
    const cudaLaunchConfig_t config = blockForEachRow(mask);
    cudaLaunchKernelEx(&config, inRange, PtrStepSzb(hsv), lowestHue, highestHue, PtrStepSzb(mask));
}

void queueCount(const cv::cuda::GpuMat& mask, const cv::cuda::GpuMat& count)
{
    const cudaLaunchConfig_t config = blockForEachRow(mask);
    cudaMemsetAsync(count.data, 0, sizeof(int));
    cudaLaunchKernelEx(&config, countPixels, PtrStepSzb(mask), reinterpret_cast<int*>(count.data));
}

} // namespace perf
