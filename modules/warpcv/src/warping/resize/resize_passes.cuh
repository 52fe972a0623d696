// SPDX-License-Identifier: Apache-2.0
// The horizontal and vertical passes of one thread of resize_tile.cuh, an output row at a time.
#pragma once

#include "device/core/array.cuh"

#include "device/sampling/tap_shapes.cuh"
#include <climits>

namespace cv::warpcv::device {

/// Does the horizontal pass once per source row, and keeps the last kTaps results in registers for
/// the vertical pass. If Unrolled, those are a ring buffer indexed by an unrolled loop, which saves
/// register moves at the cost of code size.
template <class Interpolation, class Source, int Run, bool Unrolled>
class RollingPasses {
    using T = typename Interpolation::Element;
    using Taps = typename Interpolation::Taps;
    static constexpr int kTaps = Interpolation::kTaps;

public:
    __device__ RollingPasses(const Interpolation& interpolation, const Source& source)
        : interpolation_(interpolation), source_(source)
    {
    }

    __device__ void setColumn(int i, int x, int channel)
    {
        taps_[i] = interpolation_.column(x, channel);
        columns_[i] = source_.locate(taps_[i].first, channel);
    }

    /// Calls `write` with the run of each of `count` output rows. `count` must be at least 1.
    template <class Write>
    __device__ void makeRows(const Taps* rows, int count, Write write)
    {
        Taps row = *rows;
        int taken = INT_MIN;
#pragma unroll 1
        while (true) {
#pragma unroll
            for (int newest = Unrolled ? 0 : kTaps - 1; newest < kTaps; ++newest) {
                taken = max(taken + 1, row.first);
                takeRow(taken, newest);
#pragma unroll 1
                for (; row.last() <= taken; row = *++rows) {
                    write(makeRow(row, newest));
                    if (--count == 0)
                        return;
                }
            }
        }
    }

private:
    __device__ void takeRow(int y, int slot)
    {
        const auto row = source_.row(y);
        T elements[Run][kTaps];
#pragma unroll
        for (int i = 0; i < Run; ++i) {
#pragma unroll
            for (int k = 0; k < kTaps; ++k)
                elements[i][k] = source_.read(row, columns_[i], k);
        }
#pragma unroll
        for (int i = 0; i < Run; ++i) {
#pragma unroll
            for (int k = 1; k < (Unrolled ? 1 : kTaps); ++k)
                sums_[i][k - 1] = sums_[i][k];
            sums_[i][slot] = interpolation_.across(elements[i], taps_[i]);
        }
    }

    __device__ Array<T, Run> makeRow(const Taps& row, int newest) const
    {
        Array<T, Run> made;
#pragma unroll
        for (int i = 0; i < Run; ++i) {
            typename Interpolation::Sum inOrder[kTaps];
#pragma unroll
            for (int k = 0; k < kTaps; ++k)
                inOrder[k] = sums_[i][(newest + 1 + k) % kTaps];
            made[i] = interpolation_.down(inOrder, row, taps_[i]);
        }
        return made;
    }

    const Interpolation& interpolation_;
    const Source& source_;
    decltype(std::declval<Interpolation>().column(0, 0)) taps_[Run]{};
    typename Source::Column columns_[Run]{};
    typename Interpolation::Sum sums_[Run][kTaps]{};
};

/// The passes of area interpolation. Consecutive output rows share at most one source row, whose
/// horizontal sums are kept.
template <class Interpolation, class Source, int Run>
class AreaPasses {
    using T = typename Interpolation::Element;

public:
    __device__ AreaPasses(const Interpolation& interpolation, const Source& source)
        : interpolation_(interpolation), source_(source)
    {
    }

    __device__ void setColumn(int i, int x, int channel)
    {
        taps_[i] = interpolation_.column(x, channel);
        heads_[i] = source_.locate(taps_[i].first, channel);
        tails_[i] = source_.locate(taps_[i].last(), channel);
        longest_ = max(longest_, taps_[i].count);
    }

    template <class Write>
    __device__ void makeRows(const AreaTaps* rows, int count, Write write)
    {
#pragma unroll 1
        for (int i = 0; i < count; ++i)
            write(makeRow(rows[i]));
    }

private:
    __device__ Array<T, Run> makeRow(const AreaTaps row)
    {
        float sums[Run] = {};
#pragma unroll 1
        for (int y = row.first; y <= row.last(); ++y) {
            if (y != kept_)
                takeRow(y);
            const float inner = y == row.last() ? row.tail : row.body;
            const float weight = y == row.first ? row.head : inner;
#pragma unroll
            for (int i = 0; i < Run; ++i)
                sums[i] = interpolation_.addRow(sums[i], across_[i], weight);
        }
        Array<T, Run> made;
#pragma unroll
        for (int i = 0; i < Run; ++i)
            made[i] = interpolation_.finish(sums[i], row, taps_[i]);
        return made;
    }

    __device__ void takeRow(int y)
    {
        const auto row = source_.row(y);
        kept_ = y;
#pragma unroll
        for (int i = 0; i < Run; ++i)
            across_[i] = interpolation_.add(0.F, source_.read(row, heads_[i], 0), taps_[i].head);
            // The first few are unrolled, which makes their addresses constants.
#pragma unroll
        for (int k = 1; k < kUnrolled; ++k)
            addBody(row, k);
#pragma unroll 1
        for (int k = kUnrolled; k < longest_ - 1; ++k)
            addBody(row, k);
#pragma unroll
        for (int i = 0; i < Run; ++i) {
            if (taps_[i].count > 1)
                across_[i] =
                    interpolation_.add(across_[i], source_.read(row, tails_[i], 0), taps_[i].tail);
        }
    }

    template <class Row>
    __device__ void addBody(Row row, int k)
    {
#pragma unroll
        for (int i = 0; i < Run; ++i) {
            if (k < taps_[i].count - 1)
                across_[i] =
                    interpolation_.add(across_[i], source_.read(row, heads_[i], k), taps_[i].body);
        }
    }

    static constexpr int kUnrolled = 4;

    const Interpolation& interpolation_;
    const Source& source_;
    AreaTaps taps_[Run]{};
    typename Source::Column heads_[Run]{};
    typename Source::Column tails_[Run]{};
    float across_[Run]{};
    int longest_ = 0;
    int kept_ = -1;
};

} // namespace cv::warpcv::device
