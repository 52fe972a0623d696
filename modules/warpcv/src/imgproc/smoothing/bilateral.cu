// SPDX-License-Identifier: Apache-2.0
// The bilateral filter, whose window is a disc. A thread computes a few vertically adjacent
// results, and slides down each column of their discs so that they share each load.
#include "device/access/sliding.cuh"
#include "device/core/dependent_launch.cuh"
#include "device/core/depths.cuh"
#include "device/core/subnormal.cuh"
#include "device/core/warp_size.hpp"
#include "device/skeletons/stencil_source.cuh"
#include "imgproc/smoothing/smoothing_launch.hpp"
#include "runtime/launch.cuh"
#include "runtime/visit_sizes.hpp"

#include <cfloat>

namespace cv::warpcv::detail {
namespace {

using namespace device;

constexpr int kResults = 4;
constexpr int kWarps = 8;
constexpr int kTileRows = kResults * kWarps;
constexpr int kThreads = kWarpLanes * kWarps;
constexpr int kResidentBlocks = 3;

template <int Channels>
struct FloatTap {
    static constexpr float kUnit = 1;

    Array<float, Channels> values;

    template <class T>
    __device__ void set(int channel, T value)
    {
        values[channel] = toNumber<float>(value);
    }

    __device__ float scaledDistance(const FloatTap& other, float scale) const
    {
        float sum = fabsf(values[0] - other.values[0]);
#pragma unroll
        for (int c = 1; c < Channels; ++c)
            sum += fabsf(values[c] - other.values[c]);
        return __fmul_rn(sum, scale);
    }
};

/// Gives the same results as FloatTap, but sums all the channels' absolute differences in one
/// instruction.
template <int Channels>
struct ByteTap {
    /// The value of one 8-bit level in `values`. With it, converting a byte is one multiplication.
    static constexpr float kUnit = 0x1p-22F;

    Array<float, Channels> values;
    uint32_t bytes;

    /// Must be called exactly once for each channel.
    __device__ void set(int channel, uint8_t value)
    {
        values[channel] = scaleAndSubtract(__uint_as_float(value), 0);
        bytes += uint32_t{value} << 8 * channel;
    }

    __device__ float scaledDistance(const ByteTap& other, float scale) const
    {
        const float raised = __uint_as_float(addDifferences(bytes, other.bytes, kWholeFloatsBits));
        return __fmaf_rn(raised, scale, -kWholeFloats * scale);
    }
};

template <class Element, int Channels>
using TapOf = std::conditional_t<std::is_same_v<Element, uint8_t> && (Channels > 1),
                                 ByteTap<Channels>, FloatTap<Channels>>;

/// `read(element, c)` returns channel c, with the type of `element`.
template <class Element, int Channels, class Read>
__device__ __forceinline__ auto readTap(int depth, Read read)
{
    TapOf<Element, Channels> tap{};
    visitElement<Element>(depth, [&](auto element) {
#pragma unroll
        for (int c = 0; c < Channels; ++c)
            tap.set(c, read(element, c));
    });
    return tap;
}

/// Half the height of a disc's column.
constexpr __host__ __device__ int halfHeightAt(int radius, int dx, int guess = 0)
{
    const int maxSquare = radius * radius - dx * dx;
    while ((guess + 1) * (guess + 1) <= maxSquare)
        ++guess;
    while (guess * guess > maxSquare)
        --guess;
    return guess;
}

/// Calls `visit(dx, halfHeight)` for a disc's columns, from left to right.
template <class Visitor>
__device__ __forceinline__ void forEachColumn(int radius, Visitor visit)
{
    int halfHeight = 0;
#pragma unroll 1
    for (int dx = -radius; dx <= radius; ++dx) {
        halfHeight = halfHeightAt(radius, dx, halfHeight);
        visit(dx, halfHeight);
    }
}

/// Accumulates a thread's results. `tapAt(dx, dy)` reads a pixel relative to the first result.
///
/// A float image may have Holes, as a depth map does: pixels that are not finite. A hole has no
/// weight in any mean. As on the CPU, a NaN itself becomes the mean of the pixels around it.
template <class Tap, int Channels, bool Holes>
class Smoother {
public:
    template <class TapAt>
    __device__ Smoother(const BilateralJob& job, TapAt tapAt) : job_(job)
    {
#pragma unroll
        for (int i = 0; i < kResults; ++i)
            centres_[i] = tapAt(0, i);
    }

    /// Adds `count` taps of column `dx`, from row `first` down. `tapInRow(0)` is the first of them.
    template <class TapInRow>
    __device__ __forceinline__ void addColumn(int dx, int first, int count, TapInRow tapInRow)
    {
        const auto across = static_cast<float>(dx * dx);
        auto dy = static_cast<float>(first);
        slideDown<kResults>(
            count, [&](int row) { return neighbourOf(tapInRow(row)); },
            [&](int /*tap*/) {
                const float exponent = exponentAt(__fmaf_rn(dy, dy, across));
                dy += 1;
                return [&, exponent](int i, const Neighbour& other) { add(i, other, exponent); };
            });
    }

    template <class TapAt>
    __device__ __forceinline__ void addAnyDisc(TapAt tapAt)
    {
        forEachColumn(job_.radius, [&](int dx, int halfHeight) {
            addColumn(dx, -halfHeight, 2 * halfHeight + 1,
                      [&](int row) { return tapAt(dx, row - halfHeight); });
        });
    }

    /// An unrolled addAnyDisc(), from column Dx on. A small disc's columns are too short to be
    /// worth a loop.
    template <int Radius, int Dx = -Radius, class TapAt>
    __device__ __forceinline__ void addDisc(TapAt tapAt)
    {
        constexpr int kHalfHeight = halfHeightAt(Radius, Dx);
#pragma unroll
        for (int row = -kHalfHeight; row < kHalfHeight + kResults; ++row) {
            const Neighbour other = neighbourOf(tapAt(Dx, row));
#pragma unroll
            for (int i = 0; i < kResults; ++i) {
                const int dy = row - i;
                if (dy >= -kHalfHeight && dy <= kHalfHeight)
                    add(i, other, exponentAt(static_cast<float>(Dx * Dx + dy * dy)));
            }
        }
        if constexpr (Dx < Radius)
            addDisc<Radius, Dx + 1>(tapAt);
    }

    template <class Element>
    __device__ __forceinline__ void store(int x, int y) const
    {
        visitElement<Element>(job_.depth, [&](auto element) {
#pragma unroll
            for (int i = 0; i < kResults; ++i) {
                // The centre weighs 1 unless it is a hole. A hole is kept if its neighbours' total
                // weight is too small.
                const bool stays = Holes && !(weights_[i] >= FLT_MIN);
                const float share = quickReciprocal(weights_[i]) * (1 / Tap::kUnit);
#pragma unroll
                for (int c = 0; c < Channels; ++c) {
                    if (y + i < job_.dst.rows)
                        storeAt(job_.dst.row(y + i), x * Channels + c,
                                roundTo<decltype(element)>(stays ? centres_[i].values[c]
                                                                 : __fmul_rn(sums_[i][c], share)));
                }
            }
        });
    }

private:
    struct Neighbour {
        Tap tap;
        float offset; ///< Added to the weight's exponent: 0, or minus infinity for a hole.
    };

    __device__ __forceinline__ static Neighbour neighbourOf(const Tap& tap)
    {
        bool finite = true;
#pragma unroll
        for (int c = 0; Holes && c < Channels; ++c)
            finite = finite && fabsf(tap.values[c]) <= FLT_MAX;
        return finite ? Neighbour{tap, 0} : Neighbour{{}, -INFINITY};
    }

    __device__ float exponentAt(float squaredDistance) const
    {
        return __fmul_rn(squaredDistance, -job_.spaceScale * job_.spaceScale);
    }

    __device__ __forceinline__ void add(int i, const Neighbour& other, float exponent)
    {
        const Tap& tap = other.tap;
        float distance = tap.scaledDistance(centres_[i], job_.colourScale);
        if constexpr (Holes) {
            // The distance from a NaN centre is NaN, which fmaxf replaces with 0.
            distance = fmaxf(distance, 0);
            exponent += other.offset;
        }
        const float weight = quickExp2(__fmaf_rn(-distance, distance, exponent));
        weights_[i] += weight;
#pragma unroll
        for (int c = 0; c < Channels; ++c)
            sums_[i][c] = __fmaf_rn(weight, tap.values[c], sums_[i][c]);
    }

    const BilateralJob& job_;
    Array<Tap, kResults> centres_;
    Array<Array<float, Channels>, kResults> sums_{};
    Array<float, kResults> weights_{};
};

/// Radius is the disc's radius if that is known at compile time, and otherwise 0.
template <class Element, int Channels, int Radius, class TapAt>
__device__ __forceinline__ void smoothColumn(const BilateralJob& job, int x, int y, TapAt tapAt)
{
    Smoother<decltype(tapAt(0, 0)), Channels, !std::is_integral_v<Element>> smoother(job, tapAt);
    if constexpr (Radius == 0)
        smoother.addAnyDisc(tapAt);
    else
        smoother.template addDisc<Radius>(tapAt);
    smoother.template store<Element>(x, y);
}

constexpr __host__ __device__ int tileStep(int radius, int pixelBytes)
{
    return stagingStep((kWarpLanes + 2 * radius) * pixelBytes);
}

template <class Element, int Channels, int Radius = 0>
__global__ void __launch_bounds__(kThreads, kResidentBlocks)
    stagedBilateralKernel(const __grid_constant__ BilateralJob job)
{
    const int left = static_cast<int>(blockIdx.x) * kWarpLanes;
    const int top = static_cast<int>(tileY()) * kTileRows;
    const int radius = Radius != 0 ? Radius : job.radius;
    const int pixelBytes =
        kIsAnyElement<Element> ? Channels << sizeShift(job.depth) : Channels * sizeof(Element);
    const Window window{left - radius, top - radius, kWarpLanes + 2 * radius,
                        kTileRows + 2 * radius};
    const StagedWindow staged(window, pixelBytes, 0, tileStep(radius, pixelBytes));
    waitForPreviousKernel();
    if (top >= job.src.rows)
        return;
    stageWithBorder(staged, window, job.src, job.border);
    const int x = left + threadX();
    const int y = top + threadY() * kResults;
    if (x >= job.src.cols || y >= job.src.rows)
        return;
    const int origin = pinned(staged.offsetOf(x * pixelBytes, y));
    smoothColumn<Element, Channels, Radius>(job, x, y, [&](int dx, int dy) {
        return readTap<Element, Channels>(job.depth, [&](auto element, int c) {
            return sharedArray<decltype(element)>(origin + dx * pixelBytes + dy * staged.step())[c];
        });
    });
}

/// The taps under a piece of a disc's column, for all the results of a block. Each word of a tap
/// has a plane of its own in shared memory, so that a warp's lanes use different banks.
template <class Tap>
struct StagedPiece {
    static constexpr int kWords = sizeof(Tap) / sizeof(uint32_t);
    static constexpr int kRows = std::min<int>(kMaxSharedBytes / (kWarpLanes * sizeof(Tap)), 192);
    static constexpr int kBytes = kRows * kWarpLanes * sizeof(Tap);
    static constexpr int kTaps = kRows - kTileRows + 1;

    __device__ static uint32_t& word(int index, int row)
    {
        return sharedArray<uint32_t>()[(index * kRows + row) * kWarpLanes + threadX()];
    }

    __device__ static void set(int row, const Tap& tap)
    {
        const auto words = sameBits<Array<uint32_t, kWords>>(tap);
#pragma unroll
        for (int i = 0; i < kWords; ++i)
            word(i, row) = words[i];
    }

    __device__ static Tap at(int row)
    {
        Array<uint32_t, kWords> words;
#pragma unroll
        for (int i = 0; i < kWords; ++i)
            words[i] = word(i, row);
        return sameBits<Tap>(words);
    }
};

/// For a radius whose tile and halo do not fit in shared memory.
template <class Element, int Channels>
__global__ void __launch_bounds__(kThreads, 2)
    piecewiseBilateralKernel(const __grid_constant__ BilateralJob job)
{
    using Tap = TapOf<Element, Channels>;
    using Piece = StagedPiece<Tap>;
    const int x = static_cast<int>(blockIdx.x) * kWarpLanes + threadX();
    const int top = static_cast<int>(tileY()) * kTileRows;
    const int ownRow = threadY() * kResults;
    waitForPreviousKernel();
    if (top >= job.src.rows)
        return;
    const auto columnAt = [&](int dx) { return borderIndex(job.border, x + dx, job.src.cols); };
    const auto tapAt = [&](int column, int tileRow) {
        const int row = borderIndex(job.border, top + tileRow, job.src.rows);
        if (min(column, row) < 0)
            return Tap{};
        return readTap<Element, Channels>(job.depth, [&](auto element, int c) {
            return loadAt<decltype(element)>(job.src.row(row), column * Channels + c);
        });
    };
    Smoother<Tap, Channels, !std::is_integral_v<Element>> smoother(
        job, [&](int dx, int dy) { return tapAt(columnAt(dx), ownRow + dy); });
    forEachColumn(job.radius, [&](int dx, int halfHeight) {
        const int column = columnAt(dx);
#pragma unroll 1
        for (int first = -halfHeight; first <= halfHeight; first += Piece::kTaps) {
            const int count = min(halfHeight + 1 - first, int{Piece::kTaps});
#pragma unroll 1
            for (int row = threadY(); row < kTileRows + count - 1; row += kWarps)
                Piece::set(row, tapAt(column, first + row));
            __syncthreads();
            smoother.addColumn(dx, first, count, [&](int row) { return Piece::at(ownRow + row); });
            __syncthreads();
        }
    });
    if (x < job.src.cols)
        smoother.template store<Element>(x, top + ownRow);
}

template <class Element, int Channels>
cudaError_t launchPiecewise(const BilateralJob& job, LaunchShape shape, cudaStream_t stream)
{
    shape.sharedBytes = StagedPiece<TapOf<Element, Channels>>::kBytes;
    return launch<piecewiseBilateralKernel<Element, Channels>>(shape, stream, job);
}

template <int Channels>
cudaError_t launchForBytes(const BilateralJob& job, const LaunchShape& shape, cudaStream_t stream)
{
    const auto withRadius = [&](auto radius) {
        return launch<stagedBilateralKernel<uint8_t, Channels, radius()>>(shape, stream, job);
    };
    if constexpr (Channels == 1 || Channels == 3)
        return visitConstant<2, 3, 4, 0>(job.radius, withRadius);
    else
        return visitConstant<0>(job.radius, withRadius);
}

} // namespace

cudaError_t launchBilateral(const BilateralJob& job, cudaStream_t stream)
{
    LaunchShape shape{gridOf(divideUp(job.src.cols, kWarpLanes), divideUp(job.src.rows, kTileRows)),
                      dim3(kWarpLanes, kWarps), 0};
    const size_t tileBytes =
        static_cast<size_t>(tileStep(job.radius, job.channels << sizeShift(job.depth))) *
        (kTileRows + 2 * job.radius);
    return visitConstant<1, 2, 3, 4>(job.channels, [&](auto channels) {
        if (tileBytes > kMaxSharedBytes || !job.mayStage)
            return job.depth == DEPTH_8U && !job.generic
                       ? launchPiecewise<uint8_t, channels()>(job, shape, stream)
                       : launchPiecewise<AnyElement<float>, channels()>(job, shape, stream);
        shape.sharedBytes = tileBytes;
        if (job.depth == DEPTH_8U && !job.generic)
            return launchForBytes<channels()>(job, shape, stream);
        if (job.depth == DEPTH_32F && !job.generic)
            return launch<stagedBilateralKernel<float, channels()>>(shape, stream, job);
        return launch<stagedBilateralKernel<AnyElement<float>, channels()>>(shape, stream, job);
    });
}

} // namespace cv::warpcv::detail
