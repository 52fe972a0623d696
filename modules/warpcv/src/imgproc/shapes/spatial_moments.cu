// SPDX-License-Identifier: Apache-2.0
// Spatial moments, as a reduction. For each run, a thread sums value * x^p for p from 0 to 3, with
// x counted from the run's start. Only those four sums are then shifted to the image's origin, in
// double precision.
#include "imgproc/shapes/shapes_launch.hpp"
#include "runtime/launch_reduce.cuh"

namespace cv::warpcv::detail {
namespace {

using namespace device;

constexpr int kPowers = 4;

constexpr __host__ __device__ unsigned raised(unsigned base, int power)
{
    return (power > 0 ? base : 1) * (power > 1 ? base : 1) * (power > 2 ? base : 1);
}

/// Packs byte `digit` of position^power for four consecutive positions, as weights for __dp4a.
constexpr __host__ __device__ uint32_t digitsOf(unsigned firstPosition, int power, int digit)
{
    uint32_t digits = 0;
    for (unsigned i = 0; i < 4; ++i)
        digits |= (raised(firstPosition + i, power) >> 8 * digit & 0xFF) << 8 * i;
    return digits;
}

/// Updates the sums as if `offset` had been added to every position. This is the binomial theorem,
/// applied as repeated multiplication by (position + offset).
template <class Number>
__device__ __forceinline__ void shiftOrigin(Array<Number, kPowers>& sums, Number offset)
{
#pragma unroll
    for (int done = 1; done < kPowers; ++done) {
#pragma unroll
        for (int power = kPowers - 1; power >= done; --power)
            sums[power] += offset * sums[power - 1];
    }
}

/// Sums groups of 16 bytes, from the last group to the first. Within a group, a position's square
/// fits in one byte and its cube in two.
template <class Run>
__device__ Array<double, kPowers> sumsOfBytes(const Run& run, bool binary)
{
    constexpr int kGroup = 16;
    const auto words = run.template as<FourBytes>();
    Array<uint32_t, kPowers> sums{};
#pragma unroll
    for (int first = Run::kLength - kGroup; first >= 0; first -= kGroup) {
        shiftOrigin<uint32_t>(sums, kGroup);
        uint32_t carried = 0;
#pragma unroll
        for (int position = 0; position < kGroup; position += 4) {
            const uint32_t word = words[(first + position) / 4];
            const uint32_t bytes = binary ? nonZeroBytes(word) >> 7 : word;
#pragma unroll
            for (int power = 0; power < kPowers; ++power)
                sums[power] = __dp4a(bytes, digitsOf(position, power, 0), sums[power]);
            carried = __dp4a(bytes, digitsOf(position, kPowers - 1, 1), carried);
        }
        sums[kPowers - 1] += carried << 8;
    }
    Array<double, kPowers> converted;
#pragma unroll
    for (int power = 0; power < kPowers; ++power)
        converted[power] = sums[power];
    return converted;
}

template <class Number, class Run>
__device__ Array<double, kPowers> sumsOfNumbers(const Run& run, bool binary)
{
    const auto values = run.template as<Number>();
    Array<Number, kPowers> sums{};
#pragma unroll
    for (int i = 0; i < Run::kLength; ++i) {
        const Number value = binary && values[i] != 0 ? 1 : values[i];
#pragma unroll
        for (int power = 0; power < kPowers; ++power)
            sums[power] += value * static_cast<Number>(raised(i, power));
    }
    return {{sums[0], sums[1], sums[2], sums[3]}};
}

/// Number is the type in which a run is summed, unless its elements are bytes.
template <class Element, class Number>
struct SpatialMoments {
    using Run = ReduceRun<Element, false>;
    using State = Array<double, kMaxMoments>;

    unsigned runsPerRow;
    bool binary;
    int wanted, length;
    Elements values;

    __device__ static State start() { return {}; }

    __device__ void add(State& state, const Run& run) const
    {
        Array<double, kPowers> sums;
        if constexpr (sizeof(Element) == 1)
            sums = sumsOfBytes(run, binary);
        else
            sums = sumsOfNumbers<Number>(run, binary);
        const unsigned row = run.index() / runsPerRow;
        const double x = (run.index() - row * runsPerRow) * Run::kLength;
        const double y = row;
        shiftOrigin(sums, x);
        const double down[] = {1, y, y * y, y * y * y};
#pragma unroll
        for (int order = 0; order < kPowers; ++order) {
#pragma unroll
            for (int ofY = 0; ofY <= order; ++ofY)
                state[order * (order + 1) / 2 + ofY] += sums[order - ofY] * down[ofY];
        }
    }

    __device__ static void merge(State& state, const State& other)
    {
#pragma unroll
        for (int i = 0; i < kMaxMoments; ++i)
            state[i] += other[i];
    }

    template <class AnyRun>
    __device__ void finish(const State& state, const ReduceInput& /*input*/) const
    {
#pragma unroll
        for (int i = 0; i < kMaxMoments; ++i) {
            if (i < wanted)
                report(i, state[i]);
        }
#pragma unroll 1
        for (int i = wanted; i < length; ++i)
            report(i, 0);
    }

private:
    __device__ void report(int index, double value) const
    {
        if (values.depth == kDepth64F)
            store(values.row(index), value);
        else
            store(values.row(index), static_cast<float>(value));
    }
};

} // namespace

cudaError_t launchSpatialMoments(const ReduceLaunch& launch, bool binary, int wanted, int length)
{
    return visitReduced(launch, true, [&](auto element) {
        using Element = decltype(element);
        const auto summedIn = [&](auto number) {
            return launchWithRuns<ReduceRun<Element, false>>(
                launch,
                SpatialMoments<Element, decltype(number)>{
                    static_cast<unsigned>(divideUp(launch.input.count, kReduceRun<Element>)),
                    binary, wanted, length, launch.report.values});
        };
        if constexpr (sizeof(Element) == sizeof(float)) {
            if (launch.report.values.depth == DEPTH_32F)
                return summedIn(float{});
        }
        return summedIn(double{});
    });
}

} // namespace cv::warpcv::detail
