// SPDX-License-Identifier: Apache-2.0
#include <opencv2/core/cuda.hpp>
#include <opencv2/core/cuda_stream_accessor.hpp>

namespace support {
namespace {

__global__ void increment(cv::cuda::PtrStepSzb bytes, [[maybe_unused]] int pauseCycles)
{
#ifdef __CUDA_ARCH__
    for (const long long start = clock64(); clock64() - start < pauseCycles;) {
    }
#endif
    for (int x = static_cast<int>(threadIdx.x); x < bytes.cols; x += static_cast<int>(blockDim.x))
        ++bytes(static_cast<int>(blockIdx.x), x);
}

} // namespace

void queueIncrement(const cv::cuda::GpuMat& image, cv::cuda::Stream& stream, int pauseCycles)
{
    cudaLaunchConfig_t config{};
    config.blockDim = 32;
    config.gridDim = image.rows;
    config.stream = cv::cuda::StreamAccessor::getStream(stream);
    const cv::cuda::PtrStepSzb bytes(image.rows, static_cast<int>(image.cols * image.elemSize()),
                                     image.data, image.step);
    CV_Assert(cudaLaunchKernelEx(&config, increment, bytes, pauseCycles) == cudaSuccess);
}

} // namespace support
