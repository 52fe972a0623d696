// SPDX-License-Identifier: Apache-2.0
// 3x3 and 5x5 maxima, minima and medians of 8U, two bytes at a time. A minimum is computed as the
// maximum of the inverted bytes.
#include "filters/launch_bytes.cuh"
#include "filters/median_network.cuh"

namespace cv::warpcv::detail {
namespace {

using namespace device;

struct PairOrder {
    __device__ static uint32_t minimum(uint32_t a, uint32_t b) { return __vminu2(a, b); }
    __device__ static uint32_t maximum(uint32_t a, uint32_t b) { return __vmaxu2(a, b); }
};

template <int Side>
struct MaximumRule {
    static constexpr int kSide = Side;
    using Packing = BytePairPacking<8>;
    using State = uint32_t;

    __device__ static uint32_t finish(const ByteStencilJob& /*job*/, uint32_t result)
    {
        return result;
    }
};

template <int Side, class...>
struct RectangleRule : MaximumRule<Side> {
    __device__ static uint32_t across(const ByteStencilJob& /*job*/,
                                      const Array<uint32_t, Side>& taps)
    {
        uint32_t result = taps[0];
#pragma unroll
        for (int i = 1; i < Side; ++i)
            result = PairOrder::maximum(result, taps[i]);
        return result;
    }

    __device__ static void add(const ByteStencilJob& /*job*/, uint32_t& result, uint32_t row,
                               int index)
    {
        result = index == 0 ? row : PairOrder::maximum(result, row);
    }
};

/// Taps are masked by multiplying by 0 or 1. That runs in parallel with the comparisons, where a
/// test would compete with them for the same pipe.
template <int Side, class...>
struct MaskRule : MaximumRule<Side> {
    using Taps = Array<uint32_t, Side>;

    __device__ static Taps across(const ByteStencilJob& /*job*/, const Taps& taps) { return taps; }

    __device__ static void add(const ByteStencilJob& job, uint32_t& result, const Taps& row,
                               int index)
    {
#pragma unroll
        for (int i = 0; i < Side; ++i)
            result = PairOrder::maximum(result, row[i] * job.taken[index * Side + i]);
    }
};

template <int Side, class...>
struct MedianRule {
    static constexpr int kSide = Side;
    using Packing = BytePairPacking<Side == 3 ? 8 : 4>;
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
