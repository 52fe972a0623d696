// SPDX-License-Identifier: Apache-2.0
// Makes a level of both frames, and fits a quadratic around each of its pixels.
#include "optflow/farneback/fives.cuh"

namespace cv::warpcv::detail {
namespace {

using namespace device;

/// Blurring and then interpolating is one filter with one more tap, so only the pixels that the
/// resize needs are blurred.
struct BlurredResize : BlurredResizeJob {
    float scale;

    __device__ void operator()(int x, int y, int frame) const
    {
        const int length = isVertical ? src.rows : src.cols;
        const Between at(static_cast<float>(isVertical ? y : x) * scale);
        const float share = at.whole + 1 < length ? at.fraction : 0;
        const uint8_t* line = src.at(frame, isVertical ? x : src.indexOf(0, y));
        const unsigned stride = isVertical ? src.pitch() : 1;
        const int end = share != 0 ? radius + 1 : radius;
        const auto sumWith = [&](auto indexOf) {
            float sum = 0;
            float previous = 0;
#pragma unroll 4
            for (int k = -radius; k <= end; ++k) {
                const float weight =
                    k <= radius ? quickExp2(-falloff * static_cast<float>(k * k)) : 0;
                sum = fmaf(loadAt<float>(line, indexOf(at.whole + k) * stride),
                           mixed(weight, previous, share), sum);
                previous = weight;
            }
            return sum * gain;
        };
        setValue(dst, frame, x, y,
                 at.whole >= radius && at.whole + end < length
                     ? sumWith([](int i) { return i; })
                     : sumWith([&](int i) { return Reflect101()(i, length); }));
    }
};

constexpr int kExpansionThreads = 128;
constexpr int kExpansionRows = 8;

/// A thread takes the moments of a column, for several rows. The block then combines those across.
template <int Radius>
__global__ void __launch_bounds__(kExpansionThreads)
    expansionKernel(const __grid_constant__ ExpansionJob job)
{
    __shared__ float moments[kExpansionRows][3][kExpansionThreads];
    constexpr int kWidth = kExpansionThreads - 2 * Radius;
    const FloatPlanes& frames = job.frames;
    const unsigned across = (frames.cols + kWidth - 1) / kWidth;
    const int x = static_cast<int>(blockIdx.x % across) * kWidth + threadX() - Radius;
    const int top = static_cast<int>(blockIdx.x / across) * kExpansionRows;
    const auto weight = [&](int k, int power) {
        return job.weights[abs(k)] * static_cast<float>(power == 0 ? 1 : (power == 1 ? k : k * k));
    };
    waitForPreviousKernel();
    float column[kExpansionRows + 2 * Radius];
#pragma unroll
    for (int i = 0; i < kExpansionRows + 2 * Radius; ++i)
        column[i] = valueAt(frames, static_cast<int>(blockIdx.y), Replicate()(x, frames.cols),
                            Replicate()(top + i - Radius, frames.rows));
    // The moments of the orders 0 to 2 of `at`, which is symmetric about 0.
    const auto momentsOf = [&](auto at) {
        Array<float, 3> sums{at(0) * weight(0, 0), 0, 0};
#pragma unroll
        for (int k = 1; k <= Radius; ++k)
            sums = {fmaf(at(k) + at(-k), weight(k, 0), sums[0]),
                    fmaf(at(k) - at(-k), weight(k, 1), sums[1]),
                    fmaf(at(k) + at(-k), weight(k, 2), sums[2])};
        return sums;
    };
#pragma unroll
    for (int row = 0; row < kExpansionRows; ++row) {
        const Array<float, 3> down = momentsOf([&](int k) { return column[row + Radius + k]; });
#pragma unroll
        for (int order = 0; order < 3; ++order)
            moments[row][order][threadX()] = down[order];
    }
    __syncthreads();
    if (!within(threadX() - Radius, kWidth) || x >= frames.cols)
        return;
#pragma unroll 2
    for (int row = 0; row < min(frames.rows - top, int{kExpansionRows}); ++row) {
        const auto ofOrder = [&](int order) {
            return momentsOf([&](int k) { return moments[row][order][threadX() + k]; });
        };
        const Array<float, 3> sums[] = {ofOrder(0), ofOrder(1), ofOrder(2)};
        const float mean = sums[0][0] * job.ofMean;
        // The coefficients of y, x, y^2, x^2 and xy.
        setFive(job.polynomials[blockIdx.y], frames.indexOf(x, top + row),
                {{{sums[1][0] * job.ofLinear, sums[0][1] * job.ofLinear,
                   fmaf(sums[2][0], job.ofSquare, mean), fmaf(sums[0][2], job.ofSquare, mean)}},
                 sums[1][1] * job.ofProduct});
    }
}

template <int Radius>
cudaError_t launchExpansionOf(const ExpansionJob& job, cudaStream_t stream)
{
    const unsigned tiles = tileCount(divideUp(job.frames.cols, kExpansionThreads - 2 * Radius),
                                     divideUp(job.frames.rows, kExpansionRows));
    return launch<expansionKernel<Radius>>({dim3(tiles, 2), dim3(kExpansionThreads), 0}, stream,
                                           job);
}

} // namespace

cudaError_t launchBlurredResize(const BlurredResizeJob& job, cudaStream_t stream)
{
    const double scale =
        job.isVertical ? 1.0 * job.src.rows / job.dst.rows : 1.0 * job.src.cols / job.dst.cols;
    return launchForPixels(BlurredResize{job, static_cast<float>(scale)}, job.dst.cols,
                           job.dst.rows, 2, stream);
}

cudaError_t launchExpansion(const ExpansionJob& job, int radius, cudaStream_t stream)
{
    return radius <= 5 ? launchExpansionOf<5>(job, stream)
                       : launchExpansionOf<kMaxPolyRadius>(job, stream);
}

} // namespace cv::warpcv::detail
