// SPDX-License-Identifier: Apache-2.0
// Scores ORB's corners by Harris's measure, with a warp for each, and writes their sort keys.
#include "device/collective/warp_sums.cuh"
#include "device/core/borders.cuh"
#include "device/core/dependent_launch.cuh"
#include "device/core/memory.cuh"
#include "features/keypoints/orb_keys.cuh"
#include "runtime/launch.cuh"

namespace cv::warpcv::detail {
namespace {

using namespace device;

constexpr int kRankingWarps = 8;

/// A whole warp must call this. Each lane takes two neighbouring pixels of the 7x7 window.
__device__ float harrisResponse(const Image& image, int x, int y)
{
    constexpr int kSide = 7;
    const int row = min(threadX() / 4, kSide - 1);
    const int column = threadX() % 4 * 2;
    int pixels[3][4];
#pragma unroll
    for (int j = 0; j < 3; ++j) {
        const uint8_t* line = image.row(Reflect101()(y + row + j - 4, image.rows));
#pragma unroll
        for (int i = 0; i < 4; ++i)
            pixels[j][i] = load<uint8_t>(line + Reflect101()(x + column + i - 4, image.cols));
    }
    int sums[3] = {};
#pragma unroll
    for (int i = 0; i < 2; ++i) {
        const int dx = pixels[0][i + 2] - pixels[0][i] + 2 * (pixels[1][i + 2] - pixels[1][i]) +
                       pixels[2][i + 2] - pixels[2][i];
        const int dy = pixels[2][i] - pixels[0][i] + 2 * (pixels[2][i + 1] - pixels[0][i + 1]) +
                       pixels[2][i + 2] - pixels[0][i + 2];
        if (threadX() / 4 < kSide && column + i < kSide) {
            sums[0] += dx * dx;
            sums[1] += dy * dy;
            sums[2] += dx * dy;
        }
    }
    const auto xx = static_cast<float>(sumOfLanes(sums[0]));
    const auto yy = static_cast<float>(sumOfLanes(sums[1]));
    const auto xy = static_cast<float>(sumOfLanes(sums[2]));
    constexpr float kUnit = 1.F / (4 * kSide * 255);
    constexpr float kHarrisK = 0.04F;
    const float determinant = fmaf(xx, yy, -__fmul_rn(xy, xy));
    return fmaf(-__fmul_rn(kHarrisK, xx + yy), xx + yy, determinant) *
           (kUnit * kUnit * kUnit * kUnit);
}

__global__ void __launch_bounds__(kRankingWarps* kWarpLanes)
    orbKeysKernel(const __grid_constant__ OrbKeysJob job)
{
    const CornerSearch& search = job.search;
    const int place = static_cast<int>(blockIdx.x) * kRankingWarps + threadY();
    if (place >= job.places)
        return;
    int level = 0;
    while (place >= search.levels[level].firstPlace + search.levels[level].wanted)
        ++level;
    waitForPreviousKernel();
    float response = -INFINITY;
    if (place - search.levels[level].firstPlace < loadAt<int>(search.counts, level)) {
        const auto at = static_cast<int>(loadAt<uint32_t>(search.places, place));
        response = job.byHarris ? harrisResponse(search.levels[level].image, at & 0xFFFF, at >> 16)
                                : loadAt<float>(search.scores, place);
    }
    if (threadX() == 0)
        storeAt(job.keys, place, OrbKey(level, response, place).bits());
}

} // namespace

cudaError_t launchOrbKeys(const OrbKeysJob& job, cudaStream_t stream)
{
    return launch<orbKeysKernel>(
        {dim3(divideUp(job.places, kRankingWarps)), dim3(kWarpLanes, kRankingWarps), 0}, stream,
        job);
}

} // namespace cv::warpcv::detail
