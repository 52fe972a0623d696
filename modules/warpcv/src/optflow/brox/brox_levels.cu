// SPDX-License-Identifier: Apache-2.0
// Sets up each level of Brox's flow. The second frame is warped once for a level, so what depends
// only on that is stored, and not sampled again for every update of the weights.
#include "optflow/brox/brox_args.hpp"
#include "optflow/pixels.cuh"

namespace cv::warpcv::detail {
namespace {

using namespace device;

__device__ __forceinline__ int mirrored(int index, int length)
{
    return borderIndex(Border::Reflect, index, length);
}

/// The derivative of `at` around 0, from five points.
template <class At>
__device__ __forceinline__ float derivativeOf(At at)
{
    return (at(-2) - at(2) + 8 * (at(1) - at(-1))) * (1.F / 12);
}

/// A box of twice the step, with the weights that cv::cuda gives its two ends.
struct ShrinkingBox {
    int first, last;
    float firstWeight, lastWeight;

    __device__ ShrinkingBox(int index, float step, int length)
    {
        const float begin = fmaxf(static_cast<float>(index) * step - step, 0.F);
        const float end =
            fminf(static_cast<float>(index) * step + step, static_cast<float>(length - 1));
        first = __float2int_rd(begin);
        last = min(max(-__float2int_rd(-end), first + 1), length - 1);
        firstWeight = 1 - begin + floorf(begin);
        lastWeight = ceilf(end) - end;
    }

    template <class At>
    __device__ float meanOf(At at) const
    {
        float sum = 0;
        for (int i = first; i <= last; ++i)
            sum = fmaf(at(i), i == first ? firstWeight : (i == last ? lastWeight : 1), sum);
        return __fdiv_rn(sum, last > first
                                  ? firstWeight + lastWeight + static_cast<float>(last - first - 1)
                                  : firstWeight);
    }
};

struct BroxShrink {
    FloatPlanes src, dst;
    float stepX, stepY;

    __device__ void operator()(int x, int y, int frame) const
    {
        const ShrinkingBox across(x, stepX, src.cols);
        setValue(dst, frame, x, y, ShrinkingBox(y, stepY, src.rows).meanOf([&](int row) {
            return across.meanOf([&](int column) { return valueAt(src, frame, column, row); });
        }));
    }
};

/// The second derivatives are those of the first, so their filters are nine pixels long.
struct BroxSlopes : BroxLevel {
    __device__ void operator()(int x, int y, int /*layer*/) const
    {
        int columns[9];
        int rows[9];
#pragma unroll
        for (int i = 0; i < 9; ++i) {
            columns[i] = mirrored(x + i - 4, frames.cols);
            rows[i] = mirrored(y + i - 4, frames.rows);
        }
        const auto at = [&](int dx, int dy) {
            return valueAt(frames, 1, columns[dx + 4], rows[dy + 4]);
        };
        const auto slopeX = [&](int dx, int dy) {
            return derivativeOf([&](int k) { return at(dx + k, dy); });
        };
        const auto slopeY = [&](int dx, int dy) {
            return derivativeOf([&](int k) { return at(dx, dy + k); });
        };
        const float values[kBroxSlopes] = {slopeX(0, 0), slopeY(0, 0),
                                           derivativeOf([&](int k) { return slopeX(k, 0); }),
                                           derivativeOf([&](int k) { return slopeY(k, 0); }),
                                           derivativeOf([&](int k) { return slopeY(0, k); })};
#pragma unroll
        for (int i = 0; i < kBroxSlopes; ++i)
            setValue(slopes, i, x, y, values[i]);
    }
};

struct BroxTerms : BroxLevel {
    float stepX, stepY;

    __device__ void operator()(int x, int y, int /*layer*/) const
    {
        const Motion flow = smaller.data != nullptr ? enlarged(x, y) : Motion{};
        const Between across(static_cast<float>(x) + flow[0]);
        const Between down(static_cast<float>(y) + flow[1]);
        const int columns[] = {mirrored(across.whole, frames.cols),
                               mirrored(across.whole + 1, frames.cols)};
        const int rows[] = {mirrored(down.whole, frames.rows),
                            mirrored(down.whole + 1, frames.rows)};
        const auto warped = [&](const FloatPlanes& planes, int plane) {
            const auto inRow = [&](int row) {
                return mixed(valueAt(planes, plane, columns[0], row),
                             valueAt(planes, plane, columns[1], row), across.fraction);
            };
            return mixed(inRow(rows[0]), inRow(rows[1]), down.fraction);
        };
        float values[kBroxTerms];
#pragma unroll
        for (int i = 0; i < kBroxSlopes; ++i)
            values[i] = warped(slopes, i);
        values[kChange] = warped(frames, 1) - valueAt(frames, 0, x, y);
        values[kChangeX] = values[kSlopeX] - derivativeOf([&](int k) {
                               return valueAt(frames, 0, mirrored(x + k, frames.cols), y);
                           });
        values[kChangeY] = values[kSlopeY] - derivativeOf([&](int k) {
                               return valueAt(frames, 0, x, mirrored(y + k, frames.rows));
                           });
#pragma unroll
        for (int i = 0; i < kBroxTerms; ++i)
            setValue(terms, i, x, y, values[i]);
        setValue(start, 0, x, y, flow[0]);
        setValue(start, 1, x, y, flow[1]);
    }

    /// Bicubic, over the pixels that exist.
    __device__ Motion enlarged(int x, int y) const
    {
        const Between across(static_cast<float>(x) * stepX);
        const Between down(static_cast<float>(y) * stepY);
        const Array<float, 4> weights[] = {catmullRom(across.fraction), catmullRom(down.fraction)};
        Motion sum{};
        float total = 0;
#pragma unroll
        for (int i = 0; i < 16; ++i) {
            const int column = across.whole + i % 4 - 1;
            const int row = down.whole + i / 4 - 1;
            const float weight = within(column, smaller.cols) && within(row, smaller.rows)
                                     ? weights[0][i % 4] * weights[1][i / 4]
                                     : 0;
            total += weight;
#pragma unroll
            for (int k = 0; k < 2; ++k)
                sum[k] = fmaf(valueAt(smaller, k, Replicate()(column, smaller.cols),
                                      Replicate()(row, smaller.rows)),
                              weight, sum[k]);
        }
        const float scale = growth * quickReciprocal(total);
        return {sum[0] * scale, sum[1] * scale};
    }
};

} // namespace

cudaError_t launchBroxShrink(const FloatPlanes& src, const FloatPlanes& dst, cudaStream_t stream)
{
    return launchForPixels(BroxShrink{src, dst, static_cast<float>(1.0 * src.cols / dst.cols),
                                      static_cast<float>(1.0 * src.rows / dst.rows)},
                           dst.cols, dst.rows, 2, stream);
}

cudaError_t launchBroxLevel(const BroxLevel& level, cudaStream_t stream)
{
    const FloatPlanes& frames = level.frames;
    const cudaError_t status =
        launchForPixels(BroxSlopes{level}, frames.cols, frames.rows, 1, stream);
    const BroxTerms terms{level, static_cast<float>(1.0 * level.smaller.cols / frames.cols),
                          static_cast<float>(1.0 * level.smaller.rows / frames.rows)};
    return status != cudaSuccess ? status
                                 : launchForPixels(terms, frames.cols, frames.rows, 1, stream);
}

} // namespace cv::warpcv::detail
