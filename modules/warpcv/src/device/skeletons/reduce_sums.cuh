// SPDX-License-Identifier: Apache-2.0
// Sums, sums of squares and counts. An element that is not selected becomes 0, which adds nothing.
#pragma once

#include "device/skeletons/reduce.cuh"

namespace cv::warpcv::device {

template <class Run>
__device__ Words<Run::kLength> selectedBytes(const Run& run)
{
    const auto words = run.template as<FourBytes>();
    return run.selected() == kWholeRun<Run::kLength>
               ? words
               : blend<uint8_t, Run::kLength>(run.selected(), words, {});
}

/// Element i of a row adds to accumulator i % Accumulators. Two channels use four.
template <class Element, int Accumulators, bool Paired>
struct MomentSums {
    using Run = ReduceRun<Element, Paired>;
    static constexpr bool kOfBytes = sizeof(Element) == 1;
    using Total =
        std::conditional_t<kIsAnyElement<Element>, double,
                           std::conditional_t<std::is_unsigned_v<Element>, uint64_t, int64_t>>;

    struct State {
        Array<Total, Accumulators> sums, squares;
        uint64_t elements;
    };

    Moment moment;
    int channels;
    Report report;

    __device__ static State start() { return {}; }

    template <class AnyRun>
    __device__ void add(State& state, const AnyRun& run) const
    {
        state.elements += __popcll(run.selected());
        if constexpr (kOfBytes)
            addBytes(state, sameBits<Array<uint8_t, AnyRun::kLength>>(selectedBytes(run)));
        else if constexpr (kIsAnyElement<Element>)
            addNumbers(state, run);
        else
            addWords(state, run);
    }

    __device__ static void merge(State& state, const State& other)
    {
#pragma unroll
        for (int slot = 0; slot < Accumulators; ++slot) {
            state.sums[slot] += other.sums[slot];
            state.squares[slot] += other.squares[slot];
        }
        state.elements += other.elements;
    }

    template <class AnyRun>
    __device__ void finish(const State& state, const ReduceInput& /*input*/) const
    {
#pragma unroll 1
        for (int c = 0; c < channels; ++c) {
            const double sum = ofChannel(state.sums, c);
            const double squares = ofChannel(state.squares, c);
            double value = wantsSquares() ? squares : sum;
            if (moment == Moment::MeanAndDeviation) {
                const double pixels = fmax(static_cast<double>(state.elements) / channels, 1.0);
                value = sum / pixels;
                const double variance = squares / pixels - __dmul_rn(value, value);
                storeElement(report.values, 0, channels + c, variance < 0 ? 0 : sqrt(variance));
            }
            reportNorm(report, c, moment == Moment::RootOfSquareSum ? sqrt(value) : value);
        }
    }

private:
    __device__ bool wantsSquares() const
    {
        return moment >= Moment::SquareSum;
    }

    __device__ double ofChannel(const Array<Total, Accumulators>& totals, int channel) const
    {
        Total total = 0;
#pragma unroll
        for (int slot = 0; slot < Accumulators; ++slot)
            total += (Accumulators == 4 && channels == 2 ? slot % 2 : slot) == channel
                         ? totals[slot]
                         : 0;
        return static_cast<double>(total);
    }

    template <int Length>
    __device__ static void addBytes(State& state, const Array<uint8_t, Length>& bytes)
    {
#pragma unroll
        for (int slot = 0; slot < Accumulators; ++slot) {
            uint32_t sum = 0;
            uint32_t squares = 0;
#pragma unroll
            for (int i = slot; i < Length; i += 4 * Accumulators) {
                Array<uint8_t, 4> ofSlot{};
#pragma unroll
                for (int k = 0; k < 4 && i + k * Accumulators < Length; ++k)
                    ofSlot[k] = bytes[i + k * Accumulators];
                const auto four = sameBits<uint32_t>(ofSlot);
                sum = __dp4a(four, 0x01010101U, sum);
                squares = __dp4a(four, four, squares);
            }
            state.sums[slot] += sum;
            state.squares[slot] += squares;
        }
    }

    /// The squares of up to 2^31 elements of 16 bits fit the totals.
    template <class AnyRun>
    __device__ void addWords(State& state, const AnyRun& run) const
    {
        const auto numbers = run.template as<int>();
        Array<int, Accumulators> sums{};
#pragma unroll
        for (int i = 0; i < AnyRun::kLength; ++i) {
            const int number = (run.selected() >> i & 1U) != 0 ? numbers[i] : 0;
            sums[i % Accumulators] += moment == Moment::AbsoluteSum ? abs(number) : number;
            state.squares[i % Accumulators] += int64_t{number} * number;
        }
#pragma unroll
        for (int slot = 0; slot < Accumulators; ++slot)
            state.sums[slot] += sums[slot];
    }

    /// Double precision is slow on most GPUs, so only the requested sums are computed.
    template <class AnyRun>
    __device__ void addNumbers(State& state, const AnyRun& run) const
    {
        auto numbers = run.template as<double>();
        if (run.selected() != kWholeRun<AnyRun::kLength>) {
#pragma unroll
            for (int i = 0; i < AnyRun::kLength; ++i)
                numbers[i] = (run.selected() >> i & 1U) != 0 ? numbers[i] : 0;
        }
        const auto addEach = [&](Array<Total, Accumulators>& totals, auto plus) {
#pragma unroll
            for (int i = 0; i < AnyRun::kLength; ++i)
                totals[i % Accumulators] = plus(totals[i % Accumulators], numbers[i]);
        };
        if (wantsSquares())
            addEach(state.squares, [](double total, double x) { return fma(x, x, total); });
        if (moment == Moment::AbsoluteSum)
            addEach(state.sums, [](double total, double x) { return total + fabs(x); });
        else if (moment == Moment::Sum || moment == Moment::MeanAndDeviation)
            addEach(state.sums, [](double total, double x) { return total + x; });
    }
};

template <class Element>
struct CountNonZero {
    using Run = ReduceRun<Element, false>;
    using State = uint64_t;

    Report report;

    __device__ static State start() { return 0; }

    template <class AnyRun>
    __device__ static void add(State& count, const AnyRun& run)
    {
        uint32_t found = 0;
        if constexpr (sizeof(Element) == 1) {
            for (const FourBytes bytes : run.template as<FourBytes>().items)
                found = __dp4a(nonZeroBytes(bytes) >> 7, 0x01010101U, found);
        } else {
            for (const auto number : run.template as<decltype(Element::storage)>().items)
                found += number != 0 ? 1 : 0;
        }
        count += found;
    }

    __device__ static void merge(State& count, const State& other) { count += other; }

    template <class AnyRun>
    __device__ void finish(State count, const ReduceInput& /*input*/) const
    {
        storeElement(report.values, 0, 0, static_cast<double>(count));
    }
};

} // namespace cv::warpcv::device
