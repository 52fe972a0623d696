// SPDX-License-Identifier: Apache-2.0
// The minimum and the maximum element, and where each first occurs. NaNs are ignored.
#include "arithm/reduce/reductions_launch.hpp"
#include "runtime/launch_reduce.cuh"

#include <climits>

namespace cv::warpcv::detail {
namespace {

using namespace device;

template <class Element>
struct ComparedAs {
    using Number = int;
    static constexpr int kHighest = 255;
    /// As a minimum, or negated as a maximum, this loses to every element.
    static constexpr int kNothing = INT_MAX;
};

template <class Widest>
struct ComparedAs<AnyElement<Widest>> {
    using Number = Widest;
    static constexpr Number kHighest = INFINITY;
    static constexpr Number kNothing = NAN;
};

/// A min/max reduction. It records only the run that holds each extreme, and finish() reads that
/// run again to find the exact position.
template <class Element, bool Paired>
struct Extremes {
    using Run = ReduceRun<Element, Paired>;
    using Traits = ComparedAs<Element>;
    using Number = typename Traits::Number;
    static constexpr unsigned kNoRun = UINT_MAX;

    /// A minimum and its first run. The maximum is kept as the minimum of the negated elements.
    struct Lowest {
        Number value;
        unsigned run;

        __device__ void merge(const Lowest& other)
        {
            if (other.value < value || (other.value == value && other.run < run))
                *this = other;
        }
    };

    struct State {
        Lowest minValue, negatedMax;
    };

    bool magnitudeOnly;
    Report report;

    __device__ static State start()
    {
        return {{Traits::kHighest, kNoRun}, {Traits::kHighest, kNoRun}};
    }

    template <class AnyRun>
    __device__ static void add(State& state, const AnyRun& run)
    {
        const auto numbers = run.template as<Number>();
        Number minValue = Traits::kNothing;
        Number maxValue = -Traits::kNothing;
        forEachSelected<AnyRun::kLength>(run.selected(), [&](int i) {
            minValue = Minimum()(minValue, numbers[i]);
            maxValue = Maximum()(maxValue, numbers[i]);
        });
        merge(state, {{minValue, run.index()}, {-maxValue, run.index()}});
    }

    __device__ static void merge(State& state, const State& other)
    {
        state.minValue.merge(other.minValue);
        state.negatedMax.merge(other.negatedMax);
    }

    template <class AnyRun>
    __device__ void finish(const State& state, const ReduceInput& input) const
    {
        const bool found = state.minValue.run != kNoRun;
        const double minValue = found ? state.minValue.value : report.emptyMinimum;
        const double maxValue = found ? -state.negatedMax.value : -report.emptyMinimum;
        if (magnitudeOnly)
            return reportNorm(report, 0, found ? fmax(fabs(minValue), fabs(maxValue)) : 0);
        if (report.coefficients != nullptr) {
            const double range = maxValue - minValue;
            const double scale = range > DBL_EPSILON ? (report.high - report.low) / range : 0;
            return reportCoefficients(report, scale, report.low - minValue * scale);
        }
#pragma unroll 1
        for (int side = 0; side < 2; ++side) {
            const double value = side == 0 ? minValue : maxValue;
            storeElement(report.values, 0, side, value);
            const unsigned run = side == 0 ? state.minValue.run : state.negatedMax.run;
            if (!Paired && report.locations.data != nullptr)
                storeElement(report.locations, 0, side,
                             found ? locate<AnyRun>(input, run, static_cast<Number>(value)) : -1);
        }
    }

private:
    template <class AnyRun>
    __device__ static double locate(const ReduceInput& input, unsigned index, Number value)
    {
        const AnyRun run(input, index);
        const auto numbers = run.template as<Number>();
        int first = 0;
#pragma unroll
        for (int i = AnyRun::kLength - 1; i >= 0; --i)
            first = (run.selected() >> i & 1U) != 0 && numbers[i] == value ? i : first;
        const uint64_t y = index / input.runsPerRow;
        return static_cast<double>(y * input.count + index % input.runsPerRow * AnyRun::kLength +
                                   first);
    }
};

cudaError_t launchExtremes(const ReduceLaunch& launch, bool magnitudeOnly)
{
    return visitReduced(launch, true, [&](auto element) {
        using Element = decltype(element);
        if (launch.input.second.data != nullptr)
            return launchReduction(launch, Extremes<Element, true>{magnitudeOnly, launch.report});
        return launchReduction(launch, Extremes<Element, false>{magnitudeOnly, launch.report});
    });
}

} // namespace

cudaError_t launchRange(const ReduceLaunch& launch)
{
    return launchExtremes(launch, false);
}

cudaError_t launchLargestMagnitude(const ReduceLaunch& launch)
{
    return launchExtremes(launch, true);
}

} // namespace cv::warpcv::detail
