// SPDX-License-Identifier: Apache-2.0
// A thread makes a few results, one below the other, and slides down each column of their discs.
#include "device/dependent_launch.cuh"
#include "device/numbers.cuh"
#include "device/sliding.cuh"
#include "device/stencil_source.cuh"
#include "device/warp_size.hpp"
#include "runtime/launch.cuh"
#include "runtime/visit_sizes.hpp"
#include "smoothing/kernels.hpp"

namespace cv::warpcv::detail {
namespace {

using namespace device;

constexpr int kResults = 4;
constexpr int kWarps = 8;
constexpr int kTileRows = kResults * kWarps;

template <int Channels>
struct FloatTap {
    Array<float, Channels> values;

    __device__ float scaledDistance(const FloatTap& other, float scale) const
    {
        float sum = fabsf(values[0] - other.values[0]);
#pragma unroll
        for (int c = 1; c < Channels; ++c)
            sum += fabsf(values[c] - other.values[c]);
        return __fmul_rn(sum, scale);
    }
};

/// Gives the same numbers, with one instruction for the differences of all channels.
template <int Channels>
struct ByteTap {
    Array<float, Channels> values;
    uint32_t bytes;

    __device__ float scaledDistance(const ByteTap& other, float scale) const
    {
        const float raised = __uint_as_float(addDifferences(bytes, other.bytes, kWholeFloatsBits));
        return __fmaf_rn(raised, scale, -kWholeFloats * scale);
    }
};

/// `read(element, c)` gives channel c, as that type.
template <class Element, int Channels, class Read>
__device__ __forceinline__ auto readTap(int depth, Read read)
{
    constexpr bool kPacks = std::is_same_v<Element, uint8_t> && Channels > 1;
    std::conditional_t<kPacks, ByteTap<Channels>, FloatTap<Channels>> tap{};
    visitElement<Element>(depth, [&](auto element) {
#pragma unroll
        for (int c = 0; c < Channels; ++c) {
            const auto value = read(element, c);
            tap.values[c] = toNumber<float>(value);
            if constexpr (kPacks)
                tap.bytes += uint32_t{value} << 8 * c;
        }
    });
    return tap;
}

/// `tapAt(dx, dy)` is relative to (x, y), the place of the first result.
template <class Element, int Channels, class TapAt>
__device__ __forceinline__ void smoothColumn(const BilateralJob& job, int x, int y, TapAt tapAt)
{
    using Tap = decltype(tapAt(0, 0));
    Array<Tap, kResults> centres;
#pragma unroll
    for (int i = 0; i < kResults; ++i)
        centres[i] = tapAt(0, i);
    Array<Array<float, Channels>, kResults> sums{};
    Array<float, kResults> weights{};

    const float falloff = -job.spaceScale * job.spaceScale;
    int reach = 0;
#pragma unroll 1
    for (int dx = -job.radius; dx <= job.radius; ++dx) {
        const int room = job.radius * job.radius - dx * dx;
        while ((reach + 1) * (reach + 1) <= room)
            ++reach;
        while (reach * reach > room)
            --reach;
        const auto across = static_cast<float>(dx * dx);
        auto dy = static_cast<float>(-reach);
        slideDown<kResults>(
            2 * reach + 1, [&](int row) { return tapAt(dx, row - reach); },
            [&](int /*tap*/) {
                const float power = __fmul_rn(__fmaf_rn(dy, dy, across), falloff);
                dy += 1;
                return [&, power](int i, const Tap& tap) {
                    const float distance = tap.scaledDistance(centres[i], job.colourScale);
                    const float weight = quickExp2(__fmaf_rn(-distance, distance, power));
                    weights[i] += weight;
#pragma unroll
                    for (int c = 0; c < Channels; ++c)
                        sums[i][c] = __fmaf_rn(weight, tap.values[c], sums[i][c]);
                };
            });
    }

    visitElement<Element>(job.depth, [&](auto element) {
#pragma unroll
        for (int i = 0; i < kResults; ++i) {
            // The centre weighs 1, so this is never small.
            const float share = quickReciprocal(weights[i]);
#pragma unroll
            for (int c = 0; c < Channels; ++c) {
                if (y + i < job.dst.rows)
                    storeAt(job.dst.row(y + i), x * Channels + c,
                            roundTo<decltype(element)>(__fmul_rn(sums[i][c], share)));
            }
        }
    });
}

__host__ __device__ int tileStep(const BilateralJob& job)
{
    return stagingStep((kWarpLanes + 2 * job.radius) * job.channels << sizeShift(job.depth));
}

template <class Element, int Channels>
__global__ void __launch_bounds__(kWarpLanes* kWarps)
    stagedBilateralKernel(const __grid_constant__ BilateralJob job)
{
    const int left = static_cast<int>(blockIdx.x) * kWarpLanes;
    const int top = static_cast<int>(tileY()) * kTileRows;
    const int pixelBytes =
        kIsAnyElement<Element> ? Channels << sizeShift(job.depth) : Channels * sizeof(Element);
    const Window window{left - job.radius, top - job.radius, kWarpLanes + 2 * job.radius,
                        kTileRows + 2 * job.radius};
    const StagedWindow staged(window, pixelBytes, 0, tileStep(job));
    waitForPreviousKernel();
    if (top >= job.src.rows)
        return;
    stageWithBorder(staged, window, job.src, job.border);
    const int x = left + threadX();
    const int y = top + threadY() * kResults;
    if (x >= job.src.cols || y >= job.src.rows)
        return;
    const int origin = staged.offsetOf(x * pixelBytes, y);
    smoothColumn<Element, Channels>(job, x, y, [&](int dx, int dy) {
        return readTap<Element, Channels>(job.depth, [&](auto element, int c) {
            return sharedArray<decltype(element)>(origin + dx * pixelBytes + dy * staged.step())[c];
        });
    });
}

/// For a disc that no tile can hold.
template <int Channels>
__global__ void __launch_bounds__(kWarpLanes* kWarps)
    directBilateralKernel(const __grid_constant__ BilateralJob job)
{
    const int x = static_cast<int>(blockIdx.x) * kWarpLanes + threadX();
    const int y = static_cast<int>(tileY()) * kTileRows + threadY() * kResults;
    waitForPreviousKernel();
    if (x >= job.src.cols || y >= job.src.rows)
        return;
    smoothColumn<AnyElement<float>, Channels>(job, x, y, [&](int dx, int dy) {
        const int column = borderIndex(job.border, x + dx, job.src.cols);
        const int row = borderIndex(job.border, y + dy, job.src.rows);
        if (min(column, row) < 0)
            return FloatTap<Channels>{};
        return readTap<AnyElement<float>, Channels>(job.depth, [&](auto element, int c) {
            return loadAt<decltype(element)>(job.src.row(row), column * Channels + c);
        });
    });
}

} // namespace

cudaError_t launchBilateral(const BilateralJob& job, cudaStream_t stream)
{
    LaunchShape shape{gridOf(divideUp(job.src.cols, kWarpLanes), divideUp(job.src.rows, kTileRows)),
                      dim3(kWarpLanes, kWarps), 0};
    const size_t tileBytes = static_cast<size_t>(tileStep(job)) * (kTileRows + 2 * job.radius);
    return visitConstant<1, 2, 3, 4>(job.channels, [&](auto channels) {
        if (tileBytes > kMaxSharedBytes || !job.mayStage)
            return launch<directBilateralKernel<channels()>>(shape, stream, job);
        shape.sharedBytes = tileBytes;
        if (job.depth == DEPTH_8U && !job.generic)
            return launch<stagedBilateralKernel<uint8_t, channels()>>(shape, stream, job);
        if (job.depth == DEPTH_32F && !job.generic)
            return launch<stagedBilateralKernel<float, channels()>>(shape, stream, job);
        return launch<stagedBilateralKernel<AnyElement<float>, channels()>>(shape, stream, job);
    });
}

} // namespace cv::warpcv::detail
