// SPDX-License-Identifier: Apache-2.0
// cv::resize's INTER_AREA of integers, for blocks of pixels whose sum a float cannot hold exactly.
// The CPU sums bytes as integers, but 16-bit elements in a float, so the order of addition must be
// the same as the CPU's.
#include "device/core/dependent_launch.cuh"
#include "device/core/depths.cuh"
#include "device/core/threads.cuh"
#include "runtime/launch.cuh"
#include "warping/resize/resize_launch.hpp"

namespace cv::warpcv::detail {
namespace {

using namespace device;

constexpr int kBlockMeanThreads = 128;

/// Reads one channel of a rectangle, row by row.
template <class T>
class BlockReader {
public:
    __device__ BlockReader(const uint8_t* first, size_t step, int cols, int channels)
        : row_(first), step_(step), cols_(cols), channels_(channels)
    {
    }

    __device__ int next()
    {
        const T value = loadAt<T>(row_, x_ * channels_);
        if (++x_ == cols_) {
            x_ = 0;
            row_ += step_;
        }
        return value;
    }

private:
    const uint8_t* row_;
    size_t step_;
    int cols_, channels_;
    int x_ = 0;
};

template <class T>
__global__ void __launch_bounds__(kBlockMeanThreads)
    largeBlockMeanKernel(const __grid_constant__ ResizeJob job)
{
    using Sum = std::conditional_t<sizeof(T) == 1, int64_t, float>;
    const int element = static_cast<int>(blockIdx.x) * blockWidth() + threadX();
    const int y = static_cast<int>(tileY()) * blockHeight() + threadY();
    waitForPreviousKernel();
    if (element >= job.dst.cols * job.channels || y >= job.dst.rows)
        return;
    const int width = __float2int_rn(job.across.floatScale);
    const int height = __float2int_rn(job.down.floatScale);
    const int left = element / job.channels * width;
    const int cols = min(width, job.src.cols - left);
    const int rows = min(height, job.src.rows - y * height);
    const bool whole = cols == width && rows == height;
    const int64_t count = int64_t{cols} * rows;
    BlockReader<T> block(job.src.row(y * height) +
                             (left * job.channels + element % job.channels) * sizeof(T),
                         job.src.step, cols, job.channels);
    Sum sum = 0;
    int64_t remaining = count;
    // In a whole block, the CPU adds four elements exactly, and then adds their sum to the total.
#pragma unroll 4
    for (; whole && remaining >= 4; remaining -= 4)
        sum += static_cast<Sum>(block.next() + block.next() + block.next() + block.next());
    for (; remaining > 0; --remaining)
        sum += static_cast<Sum>(block.next());
    const auto total = static_cast<float>(sum);
    const auto area = static_cast<float>(count);
    storeAt(job.dst.row(y), element,
            roundTo<T>(whole ? __fmul_rn(total, __fdiv_rn(1, area)) : __fdiv_rn(total, area)));
}

} // namespace

cudaError_t launchLargeBlockMean(const ResizeLaunch& request)
{
    const ResizeJob& job = request.job;
    const LaunchShape shape =
        shapeForRuns(job.dst.cols * job.channels, job.dst.rows, kBlockMeanThreads);
    if (request.depth == DEPTH_8U)
        return launch<largeBlockMeanKernel<uint8_t>>(shape, request.stream, job);
    return request.depth == DEPTH_16U
               ? launch<largeBlockMeanKernel<uint16_t>>(shape, request.stream, job)
               : launch<largeBlockMeanKernel<int16_t>>(shape, request.stream, job);
}

} // namespace cv::warpcv::detail
