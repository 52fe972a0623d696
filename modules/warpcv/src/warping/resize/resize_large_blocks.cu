// SPDX-License-Identifier: Apache-2.0
// cv::resize's INTER_AREA of 16-bit elements, for blocks of pixels whose sum a float cannot hold
// exactly. The CPU sums them in a float, so the order of addition must be the same as the CPU's. A
// warp reads a block's elements together, and then adds them up in that order.
#include "device/core/dependent_launch.cuh"
#include "device/core/depths.cuh"
#include "device/core/threads.cuh"
#include "runtime/launch.cuh"
#include "warping/resize/resize_launch.hpp"

namespace cv::warpcv::detail {
namespace {

using namespace device;

constexpr int kBlockMeanThreads = 128;

/// The groups of elements that a lane has in flight.
constexpr int kBatch = 2;

/// Adds elements `begin` to `end` of a block, in groups of Group. The whole warp must call this.
template <class T, int Group>
__device__ float addInOrder(float total, const ResizeJob& job, const uint8_t* first, int cols,
                            int64_t begin, int64_t end)
{
    constexpr int kStride = kWarpLanes * Group;
    int64_t own = begin + threadX() * Group;
    if (begin == end)
        return total;
    auto x = static_cast<int>(own % cols);
    const uint8_t* row = first + own / cols * job.src.step;
    const int rowsPerStride = kStride / cols;
    const auto nextGroup = [&] {
        int sum = 0;
        int at = x;
        const uint8_t* in = row;
#pragma unroll
        for (int i = 0; i < Group; ++i) {
            sum += own < end ? loadAt<T>(in, at * job.channels) : 0;
            if (++at == cols) {
                at = 0;
                in += job.src.step;
            }
        }
        own += kStride;
        x += kStride - rowsPerStride * cols;
        row += (rowsPerStride + (x >= cols ? 1 : 0)) * job.src.step;
        x -= x >= cols ? cols : 0;
        return sum;
    };
#pragma unroll 1
    for (int64_t done = begin; done < end; done += kBatch * kStride) {
        int sums[kBatch];
#pragma unroll
        for (int& sum : sums)
            sum = nextGroup();
#pragma unroll
        for (int i = 0; i < kBatch * kWarpLanes; ++i) {
            const auto sum = sums[i / kWarpLanes];
            total += __shfl_sync(kEveryLane, static_cast<float>(sum), i % kWarpLanes);
        }
    }
    return total;
}

template <class T>
__global__ void __launch_bounds__(kBlockMeanThreads)
    largeBlockMeanKernel(const __grid_constant__ ResizeJob job)
{
    const int element = static_cast<int>(blockIdx.x) * blockHeight() + threadY();
    const int y = static_cast<int>(tileY());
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
    const uint8_t* first =
        job.src.row(y * height) + (left * job.channels + element % job.channels) * sizeof(T);
    // In a whole block, the CPU adds four elements exactly, and then adds their sum to the total.
    const int64_t inFours = whole ? count & -4 : 0;
    float total = addInOrder<T, 4>(0, job, first, cols, 0, inFours);
    total = addInOrder<T, 1>(total, job, first, cols, inFours, count);
    const auto area = static_cast<float>(count);
    if (threadX() == 0)
        storeAt(job.dst.row(y), element,
                roundTo<T>(whole ? __fmul_rn(total, __fdiv_rn(1, area)) : __fdiv_rn(total, area)));
}

} // namespace

cudaError_t launchLargeBlockMean(const ResizeLaunch& request)
{
    const ResizeJob& job = request.job;
    constexpr int kWarps = kBlockMeanThreads / kWarpLanes;
    const LaunchShape shape{gridOf(divideUp(job.dst.cols * job.channels, kWarps), job.dst.rows),
                            dim3(kWarpLanes, kWarps), 0};
    return request.depth == DEPTH_16U
               ? launch<largeBlockMeanKernel<uint16_t>>(shape, request.stream, job)
               : launch<largeBlockMeanKernel<int16_t>>(shape, request.stream, job);
}

} // namespace cv::warpcv::detail
