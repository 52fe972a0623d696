// SPDX-License-Identifier: Apache-2.0
// Finds the peak of each heat map, with a block for each.
#include "device/collective/warp_sums.cuh"
#include "device/core/borders.cuh"
#include "device/core/dependent_launch.cuh"
#include "inference/postprocess/back_projection.cuh"
#include "inference/postprocess/to_image.cuh"
#include "runtime/launch.cuh"

#include <cfloat>

namespace cv::warpcv::detail {
namespace {

using namespace device;

constexpr int kPeakWarps = 8;

struct Peak {
    float value;
    int cell;

    __device__ void offer(const Peak& other)
    {
        if (other.value > value || (other.value == value && other.cell < cell))
            *this = other;
    }
};

struct PeakMemory {
    Peak ofWarps[kPeakWarps];
    float logarithms[kPeakWarps];
};

class HeatMap {
public:
    __device__ HeatMap(const Cells& cells, PeakMemory& memory)
        : cells_(cells), memory_(memory),
          plane_(cells.data + blockIdx.y * cells.imageStep + blockIdx.x * cells.planeStep)
    {
    }

    /// The whole block must call this, and gets the same result.
    __device__ Peak peak() const
    {
        Peak best{-INFINITY, 0};
#pragma unroll 4
        for (int cell = threadInBlock(); cell < cells_.cols * cells_.rows;
             cell += kPeakWarps * kWarpLanes)
            best.offer({loadValue(plane_ + cell * cells_.cellStep, cells_.depth), cell});
#pragma unroll
        for (int distance = 1; distance < kWarpLanes; distance *= 2)
            best.offer({__shfl_xor_sync(kEveryLane, best.value, distance),
                        __shfl_xor_sync(kEveryLane, best.cell, distance)});
        if (threadX() == 0)
            memory_.ofWarps[threadY()] = best;
        __syncthreads();
        for (const Peak& other : memory_.ofWarps)
            best.offer(other);
        return best;
    }

    /// As in HRNet, a peak in the two first or the last columns or rows does not move.
    __device__ ToImage::Point quarterStep(int x, int y) const
    {
        if (x <= 1 || y <= 1 || x >= cells_.cols - 1 || y >= cells_.rows - 1)
            return {};
        const auto towards = [](float rise) {
            return rise > 0 ? 0.25F : (rise < 0 ? -0.25F : 0.F);
        };
        return {towards(at(x + 1, y) - at(x - 1, y)), towards(at(x, y + 1) - at(x, y - 1))};
    }

    /// The whole block must call this. Each warp blurs one of the cells that the derivatives need.
    __device__ ToImage::Point newtonStep(int x, int y) const
    {
        enum { kCentre, kLeft, kRight, kAbove, kBelow, kAboveLeft, kBelowRight };
        const int place = threadY();
        const auto step = [&](int back, int forward) {
            return (place == forward || place == kBelowRight ? 1 : 0) -
                   (place == back || place == kAboveLeft ? 1 : 0);
        };
        const float value = blurred(Replicate()(x + step(kLeft, kRight), cells_.cols),
                                    Replicate()(y + step(kAbove, kBelow), cells_.rows));
        if (threadX() == 0)
            memory_.logarithms[place] = logf(fminf(fmaxf(value, 0.001F), 50.F));
        __syncthreads();
        const float* v = memory_.logarithms;
        const float dx = 0.5F * (v[kRight] - v[kLeft]);
        const float dy = 0.5F * (v[kBelow] - v[kAbove]);
        const float dxx = v[kRight] - 2 * v[kCentre] + v[kLeft];
        const float dyy = v[kBelow] - 2 * v[kCentre] + v[kAbove];
        const float dxy = 0.5F * (v[kBelowRight] - 2 * v[kCentre] + v[kAboveLeft] - dxx - dyy);
        const float determinant = (dxx + FLT_EPSILON) * (dyy + FLT_EPSILON) - dxy * dxy;
        if (determinant == 0)
            return {};
        return {(dxy * dy - (dyy + FLT_EPSILON) * dx) / determinant,
                (dxy * dx - (dxx + FLT_EPSILON) * dy) / determinant};
    }

private:
    __device__ float at(int x, int y) const
    {
        return loadValue(cellOf(cells_, plane_, x, y), cells_.depth);
    }

    /// The whole warp must call this. The Gaussian is ViTPose's.
    __device__ float blurred(int x, int y) const
    {
        constexpr int kRadius = 5;
        constexpr int kSide = 2 * kRadius + 1;
        constexpr float kSigma = 0.8F;
        float sum = 0;
        float weights = 0;
        for (int tap = threadX(); tap < kSide * kSide; tap += kWarpLanes) {
            const int across = tap % kSide - kRadius;
            const int down = tap / kSide - kRadius;
            const float weight = expf(static_cast<float>(across * across + down * down) *
                                      (-0.5F / (kSigma * kSigma)));
            sum += weight * at(borderIndex(Border::Reflect, x + across, cells_.cols),
                               borderIndex(Border::Reflect, y + down, cells_.rows));
            weights += weight;
        }
        return sumOfLanes(sum) / sumOfLanes(weights);
    }

    const Cells& cells_;
    PeakMemory& memory_;
    const uint8_t* plane_;
};

__global__ void __launch_bounds__(kPeakWarps* kWarpLanes)
    heatMapPeaksKernel(const __grid_constant__ PeaksJob job)
{
    __shared__ PeakMemory memory;
    const Cells& cells = job.cells;
    const HeatMap map(cells, memory);
    waitForPreviousKernel();
    const Peak peak = map.peak();
    const int x = peak.cell % cells.cols;
    const int y = peak.cell / cells.cols;
    ToImage::Point step{};
    if (job.refinement == Refinement::Dark)
        step = map.newtonStep(x, y);
    if (threadInBlock() != 0)
        return;
    if (job.refinement == Refinement::Quarter)
        step = map.quarterStep(x, y);

    const ToImage toImage(job.transforms, blockIdx.y, false);
    const ToImage::Point size{static_cast<float>(cells.cols), static_cast<float>(cells.rows)};
    const ToImage::Point blob = toImage.blobSize(size);
    const float ends = job.alignCorners ? 1 : 0;
    // A transform has pixel centres at half-integers.
    const auto inBlob = [&](int cell, int axis) {
        return (static_cast<float>(cell) + step[axis]) * (blob[axis] - ends) /
                   fmaxf(size[axis] - ends, 1.F) +
               0.5F;
    };
    const ToImage::Point at = toImage.point(inBlob(x, 0), inBlob(y, 1));
    storeAt(job.keypoints.row(blockIdx.y), blockIdx.x,
            toImage.isOfPadding() ? Keypoint{} : Keypoint{at[0] - 0.5F, at[1] - 0.5F, peak.value});
}

} // namespace

cudaError_t launchHeatMapPeaks(const PeaksJob& job, cudaStream_t stream)
{
    return launch<heatMapPeaksKernel>(
        {dim3(job.cells.planes, job.cells.images), dim3(kWarpLanes, kPeakWarps), 0}, stream, job);
}

} // namespace cv::warpcv::detail
