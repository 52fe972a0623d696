// SPDX-License-Identifier: Apache-2.0
// Small maxima, minima and medians of 8U, two bytes at a time.
#include "device/median_network.cuh"
#include "filters/launch_bytes.cuh"

namespace cv::warpcv::detail {
namespace {

using namespace device;

struct PairOrder {
    __device__ static uint32_t least(uint32_t a, uint32_t b) { return __vminu2(a, b); }
    __device__ static uint32_t greatest(uint32_t a, uint32_t b) { return __vmaxu2(a, b); }
};

template <int Side>
struct GreatestRule {
    static constexpr int kSide = Side;
    using Lanes = PairLanes<8>;
    using State = uint32_t;

    __device__ static uint32_t finish(const ByteStencilJob& /*job*/, uint32_t most) { return most; }
};

template <int Side, class...>
struct RectangleRule : GreatestRule<Side> {
    __device__ static uint32_t across(const ByteStencilJob& /*job*/,
                                      const Array<uint32_t, Side>& taps)
    {
        uint32_t most = taps[0];
#pragma unroll
        for (int i = 1; i < Side; ++i)
            most = PairOrder::greatest(most, taps[i]);
        return most;
    }

    __device__ static void add(const ByteStencilJob& /*job*/, uint32_t& most, uint32_t row,
                               int index)
    {
        most = index == 0 ? row : PairOrder::greatest(most, row);
    }
};

/// Multiplying by 0 or 1 runs beside the comparisons, where a test would queue with them.
template <int Side, class...>
struct MaskRule : GreatestRule<Side> {
    using Taps = Array<uint32_t, Side>;

    __device__ static Taps across(const ByteStencilJob& /*job*/, const Taps& taps) { return taps; }

    __device__ static void add(const ByteStencilJob& job, uint32_t& most, const Taps& row,
                               int index)
    {
#pragma unroll
        for (int i = 0; i < Side; ++i)
            most = PairOrder::greatest(most, row[i] * job.taken[index * Side + i]);
    }
};

template <int Side, class...>
struct MedianRule {
    static constexpr int kSide = Side;
    using Lanes = PairLanes<Side == 3 ? 8 : 4>;
    using Taps = Array<uint32_t, Side>;
    using State = Array<Taps, Side>;

    __device__ __forceinline__ static Taps across(const ByteStencilJob& /*job*/, const Taps& taps)
    {
        return sorted<PairOrder>(taps);
    }

    __device__ static void add(const ByteStencilJob& /*job*/, State& rows, const Taps& row,
                               int index)
    {
        rows[index] = row;
    }

    __device__ __forceinline__ static uint32_t finish(const ByteStencilJob& /*job*/,
                                                      const State& rows)
    {
        return medianOfSortedRows<PairOrder>(rows);
    }
};

} // namespace

cudaError_t launchOrderedBytes(const ByteStencilJob& job, ByteRule rule, int blockHeight,
                               cudaStream_t stream)
{
    if (rule == ByteRule::Median)
        return launchByteRule<MedianRule>(job, blockHeight, stream);
    return rule == ByteRule::Mask ? launchByteRule<MaskRule>(job, blockHeight, stream)
                                  : launchByteRule<RectangleRule>(job, blockHeight, stream);
}

} // namespace cv::warpcv::detail
