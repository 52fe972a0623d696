// SPDX-License-Identifier: Apache-2.0
#include "core/device.hpp"

#include <opencv2/core/cuda_stream_accessor.hpp>

#include <memory>

namespace support {
namespace {

__global__ void slowCopy(cv::cuda::PtrStepSzb src, cv::cuda::PtrStepb dst)
{
#ifdef __CUDA_ARCH__
    constexpr long long kCycles = 100'000'000;
    for (const long long start = clock64(); clock64() - start < kCycles;) {
    }
#endif
    for (int y = 0; y < src.rows; ++y)
        dst(y, threadIdx.x) = src(y, threadIdx.x);
}

} // namespace

void queueSlowCopy(const cv::cuda::GpuMat& src, const cv::cuda::GpuMat& dst,
                   cv::cuda::Stream& stream)
{
    cudaLaunchConfig_t config{};
    config.blockDim = src.cols;
    config.gridDim = 1;
    config.stream = cv::cuda::StreamAccessor::getStream(stream);
    CV_Assert(cudaLaunchKernelEx(&config, slowCopy, cv::cuda::PtrStepSzb(src),
                                 cv::cuda::PtrStepb(dst)) == cudaSuccess);
}

void withFreeMemory(size_t bytes, const std::function<void()>& work)
{
    void* ballast = nullptr;
    CV_Assert(cudaMalloc(&ballast, cv::cuda::DeviceInfo().freeMemory() - bytes) == cudaSuccess);
    const std::unique_ptr<void, cudaError_t (*)(void*)> owner(ballast, cudaFree);
    work();
}

} // namespace support
