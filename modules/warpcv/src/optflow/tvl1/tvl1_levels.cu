// SPDX-License-Identifier: Apache-2.0
// The steps of TV-L1 between its solves.
#include "optflow/tvl1/unknowns.cuh"

namespace cv::warpcv::detail {
namespace {

using namespace device;

__device__ float sampleOf(const FloatPlanes& planes, int plane, float x, float y)
{
    return linearSample(planes.cols, planes.rows, x, y,
                        [&](int column, int row) { return valueAt(planes, plane, column, row); });
}

__device__ Motion flowAt(const Unknowns& state, int x, int y)
{
    const FloatPlanes& set = state.sets[currentSet(state)];
    return {valueAt(set, 0, x, y), valueAt(set, kPlanesPerUnknown, x, y)};
}

struct Tvl1Shrink : Tvl1ShrinkJob {
    __device__ void operator()(int x, int y, int frame) const
    {
        setValue(dst, frame, x, y,
                 sampleOf(src, frame, static_cast<float>(x) * step, static_cast<float>(y) * step));
    }
};

struct Tvl1Start : Tvl1StartJob {
    float stepX, stepY;

    __device__ void operator()(int x, int y, int unknown) const
    {
        const unsigned current = currentSet(smaller);
        const Motion at{static_cast<float>(x) * stepX, static_cast<float>(y) * stepY};
        float value = 0;
        if (smaller.control != nullptr)
            value = sampleOf(smaller.sets[current], kPlanesPerUnknown * unknown, at[0], at[1]);
        else if (guess.data != nullptr && unknown < 2)
            value = linearSample(guess.cols, guess.rows, at[0], at[1], [&](int column, int row) {
                const Motion motion = guessAt(guess, column, row);
                return unknown == 0 ? motion[0] : motion[1];
            });
#pragma unroll
        for (int i = 0; i < kPlanesPerUnknown; ++i)
            setValue(sets[current ^ 1], kPlanesPerUnknown * unknown + i, x, y,
                     i != 0 ? 0 : (unknown < 2 ? value * scale : value));
    }
};

/// A bicubic sample of central differences is a filter of six taps, so no derivative is stored.
struct Tvl1Warp : Tvl1WarpJob {
    __device__ void operator()(int x, int y, int /*layer*/) const
    {
        const Motion flow = flowAt(state, x, y);
        const Between across(static_cast<float>(x) + flow[0]);
        const Between down(static_cast<float>(y) + flow[1]);
        const Array<float, 4> weights[] = {catmullRom(across.fraction), catmullRom(down.fraction)};
        const auto ofValue = [&](int axis, int tap) {
            return within(tap - 1, 4) ? weights[axis][tap - 1] : 0.F;
        };
        const auto ofSlope = [&](int axis, int tap) {
            return 0.5F * (ofValue(axis, tap - 1) - ofValue(axis, tap + 1));
        };
        float value = 0;
        Motion slope{};
#pragma unroll
        for (int j = 0; j < 6; ++j) {
            const uint8_t* row =
                frames.at(1, frames.indexOf(0, Replicate()(down.whole + j - 2, frames.rows)));
            const bool isOuter = j == 0 || j == 5;
            float ofRow = 0;
            float slopeOfRow = 0;
#pragma unroll
            for (int i = isOuter ? 1 : 0; i < (isOuter ? 5 : 6); ++i) {
                const auto pixel = loadAt<float>(
                    row, static_cast<unsigned>(Replicate()(across.whole + i - 2, frames.cols)));
                ofRow = within(i - 1, 4) ? fmaf(pixel, ofValue(0, i), ofRow) : ofRow;
                slopeOfRow = fmaf(pixel, ofSlope(0, i), slopeOfRow);
            }
            slope[1] = fmaf(ofRow, ofSlope(1, j), slope[1]);
            if (!isOuter) {
                value = fmaf(ofRow, ofValue(1, j), value);
                slope[0] = fmaf(slopeOfRow, ofValue(1, j), slope[0]);
            }
        }
        const float first = valueAt(frames, 0, x, y);
        setValue(terms, 0, x, y, slope[0]);
        setValue(terms, 1, x, y, slope[1]);
        setValue(terms, 2, x, y, value - slope[0] * flow[0] - slope[1] * flow[1] - first);
    }
};

struct Tvl1Result {
    Unknowns state;
    FlowField flow;

    __device__ void operator()(int x, int y, int /*layer*/) const
    {
        setMotion(flow, x, y, flowAt(state, x, y));
    }
};

} // namespace

cudaError_t launchTvl1Shrink(const Tvl1ShrinkJob& job, cudaStream_t stream)
{
    return launchForPixels(Tvl1Shrink{job}, job.dst.cols, job.dst.rows, 2, stream);
}

cudaError_t launchTvl1Start(const Tvl1StartJob& job, cudaStream_t stream)
{
    const FloatPlanes& level = job.sets[0];
    const bool hasSmaller = job.smaller.control != nullptr;
    const double cols = hasSmaller ? job.smaller.sets[0].cols : job.guess.cols;
    const double rows = hasSmaller ? job.smaller.sets[0].rows : job.guess.rows;
    return launchForPixels(Tvl1Start{job, static_cast<float>(cols / level.cols),
                                     static_cast<float>(rows / level.rows)},
                           level.cols, level.rows, job.unknowns, stream);
}

cudaError_t launchTvl1Warp(const Tvl1WarpJob& job, cudaStream_t stream)
{
    return launchForPixels(Tvl1Warp{job}, job.frames.cols, job.frames.rows, 1, stream);
}

cudaError_t launchTvl1Result(const Unknowns& state, const FlowField& flow, cudaStream_t stream)
{
    return launchForPixels(Tvl1Result{state, flow}, flow.cols, flow.rows, 1, stream);
}

} // namespace cv::warpcv::detail
