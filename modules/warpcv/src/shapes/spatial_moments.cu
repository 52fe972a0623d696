// SPDX-License-Identifier: Apache-2.0
// A run sums its values times the powers of their places within it. Only those four sums are then
// moved to the image's origin, in doubles.
#include "reduce/launch_reduce.cuh"
#include "shapes/kernels.hpp"

namespace cv::warpcv::detail {
namespace {

using namespace device;

constexpr int kPowers = 4;

constexpr __host__ __device__ unsigned raised(unsigned base, int power)
{
    return (power > 0 ? base : 1) * (power > 1 ? base : 1) * (power > 2 ? base : 1);
}

/// Byte `digit` of that power of each of four places.
constexpr __host__ __device__ uint32_t digitsOf(unsigned firstPlace, int power, int digit)
{
    uint32_t digits = 0;
    for (unsigned i = 0; i < 4; ++i)
        digits |= (raised(firstPlace + i, power) >> 8 * digit & 0xFF) << 8 * i;
    return digits;
}

/// Adds `offset` to every place: the binomial theorem, as repeated multiplication by their sum.
template <class Number>
__device__ __forceinline__ void movePlaces(Array<Number, kPowers>& sums, Number offset)
{
#pragma unroll
    for (int done = 1; done < kPowers; ++done) {
#pragma unroll
        for (int power = kPowers - 1; power >= done; --power)
            sums[power] += offset * sums[power - 1];
    }
}

/// In groups from the last to the first, whose places' squares fit a byte and whose cubes fit two.
template <class Run>
__device__ Array<double, kPowers> sumsOfBytes(const Run& run, bool binary)
{
    constexpr int kGroup = 16;
    const auto words = run.template as<FourBytes>();
    Array<uint32_t, kPowers> sums{};
#pragma unroll
    for (int first = Run::kLength - kGroup; first >= 0; first -= kGroup) {
        movePlaces<uint32_t>(sums, kGroup);
        uint32_t carried = 0;
#pragma unroll
        for (int place = 0; place < kGroup; place += 4) {
            const uint32_t word = words[(first + place) / 4];
            const uint32_t bytes = binary ? nonZeroBytes(word) >> 7 : word;
#pragma unroll
            for (int power = 0; power < kPowers; ++power)
                sums[power] = __dp4a(bytes, digitsOf(place, power, 0), sums[power]);
            carried = __dp4a(bytes, digitsOf(place, kPowers - 1, 1), carried);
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

/// Number is what a run of other elements than bytes is summed in.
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
        movePlaces(sums, x);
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
            return launchReduction(launch, SpatialMoments<Element, decltype(number)>{
                                               static_cast<unsigned>(divideUp(launch.input.count,
                                                                              kReduceRun<Element>)),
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
