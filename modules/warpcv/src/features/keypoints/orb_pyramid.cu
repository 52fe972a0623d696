// SPDX-License-Identifier: Apache-2.0
// Makes a level of ORB's pyramid and of its mask. One level of difference in a pixel can change a
// corner or a descriptor's bit, so this rounds exactly as cv::cuda's resize does.
#include "device/core/dependent_launch.cuh"
#include "device/core/memory.cuh"
#include "device/core/rounding.cuh"
#include "device/core/threads.cuh"
#include "features/keypoints/orb_args.hpp"
#include "runtime/launch.cuh"

namespace cv::warpcv::detail {
namespace {

using namespace device;

constexpr int kLevelThreads = 128;
constexpr int kLevelRun = 4;

struct LevelTaps {
    int first, second;
    float firstWeight, secondWeight;

    __device__ LevelTaps(int index, float scale, int length)
    {
        const auto at = static_cast<float>(index);
        const float whole = floorf(__fmul_rn(at, scale));
        first = min(__float2int_rz(whole), length - 1);
        second = min(first + 1, length - 1);
        firstWeight = fmaf(-at, scale, whole + 1);
        secondWeight = fmaf(at, scale, -whole);
    }
};

template <class Value>
__device__ uint32_t resized(const Plane& src, const LevelTaps& across, const LevelTaps& down,
                            Value valueOf)
{
    const auto term = [&](int x, int y, float a, float b, float sum) {
        return fmaf(valueOf(load<uint8_t>(src.row(y) + x)), __fmul_rn(a, b), sum);
    };
    float sum = term(across.first, down.first, across.firstWeight, down.firstWeight, 0);
    sum = term(across.second, down.first, across.secondWeight, down.firstWeight, sum);
    sum = term(across.first, down.second, across.firstWeight, down.secondWeight, sum);
    return roundTo<uint8_t>(
        term(across.second, down.second, across.secondWeight, down.secondWeight, sum));
}

/// The output's rows are padded to whole words.
__global__ void __launch_bounds__(kLevelThreads)
    orbLevelKernel(const __grid_constant__ OrbLevelJob job)
{
    const int x = (static_cast<int>(blockIdx.x) * blockWidth() + threadX()) * kLevelRun;
    const int y = static_cast<int>(tileY()) * blockHeight() + threadY();
    if (x >= job.dst.cols || y >= job.dst.rows)
        return;
    const LevelTaps down(y, job.scaleY, job.src.rows);
    const auto resizeRun = [&](const Plane& src, const Plane& dst, auto valueOf, auto finish) {
        uint32_t word = 0;
#pragma unroll
        for (int i = 0; i < kLevelRun; ++i)
            word |= finish(resized(src, LevelTaps(x + i, job.scaleX, job.src.cols), down, valueOf))
                    << 8 * i;
        store(dst.row(y) + x, word);
    };
    waitForPreviousKernel();
    resizeRun(
        job.src, job.dst, [](uint32_t byte) { return wholeToFloat(byte); },
        [](uint32_t level) { return level; });
    if (job.srcMask.data != nullptr)
        resizeRun(
            job.srcMask, job.dstMask, [](uint32_t byte) { return byte != 0 ? 255.F : 0.F; },
            [&](uint32_t level) { return job.erodesMask && level < UINT8_MAX ? 0U : level; });
}

} // namespace

cudaError_t launchOrbLevel(const OrbLevelJob& job, cudaStream_t stream)
{
    return launch<orbLevelKernel>(
        shapeForRuns(divideUp(job.dst.cols, kLevelRun), job.dst.rows, kLevelThreads), stream, job);
}

} // namespace cv::warpcv::detail
