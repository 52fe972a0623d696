// SPDX-License-Identifier: Apache-2.0
// The two-tap sampler for any depth. It matches cv::resize, and loads one element at a time.
#pragma once

#include "device/core/memory.cuh"
#include "device/core/rounding.cuh"
#include "device/sampling/taps.cuh"
#include "inference/blob/kernels/resample_args.hpp"

namespace cv::warpcv::device {

/// Multiplies and adds without FMA, as the CPU does. A single tap is copied, so that infinity times
/// 0 does not give NaN.
__device__ __forceinline__ float blendTwo(float first, float firstWeight, float second,
                                          float secondWeight)
{
    const float sum = __fadd_rn(__fmul_rn(first, firstWeight), __fmul_rn(second, secondWeight));
    return secondWeight == 0.F ? first : sum;
}

/// It has no limits on size or step. With Depth = kAnyDepth it switches on the depth at run time.
template <int Depth, int Channels>
class ElementSampler {
public:
    static constexpr int kChannels = Channels;
    static constexpr bool kHasWordLoads = false;
    static constexpr bool kFewRegisters = false;

    using Source = ResampleSource;
    using RowStepType = size_t;

    struct alignas(16) Column {
        const uint8_t* first; ///< The first tap's address in row 0.
        int gap;              ///< Bytes to the second tap.
        float secondWeight;
    };

    __device__ static Column column(const ResampleSource& source, const SourceFormat& format,
                                    const Taps& taps)
    {
        return {source.data + static_cast<size_t>(taps.first) * format.pixelBytes,
                (taps.second - taps.first) * format.pixelBytes, taps.secondWeight};
    }

    __device__ static Taps row(const Taps& taps) { return taps; }

    __device__ static float normalise(float value, float mean, float scale)
    {
        return __fmul_rn(value - mean, scale);
    }

    template <bool WordLoads, class Rows>
    class Reader {
    public:
        static constexpr bool kCostlyRows = false;

        /// Unconverted bits, so that no load has to finish before the next is issued.
        struct Fetched {
            uint32_t first[Channels];
            uint32_t second[Channels];
        };

        Reader() = default;

        __device__ Reader(const Rows& rows, const ResampleSource& source,
                          const SourceFormat& format, const Column& column)
            : first_(rows.locate(column.first)), gap_(column.gap),
              firstWeight_(1.F - column.secondWeight), secondWeight_(column.secondWeight),
              depth_(knownDepth<Depth>(format.depth))
        {
            // At exactly half size the CPU averages 2x2 blocks instead. The result is the same
            // except for ties, which round up for 16 bits, and to even for two channels or over
            // four.
            const bool halving = source.scaleX == 2.0 && source.scaleY == 2.0;
            fixedPoint_ = depth_ == DEPTH_8U && !halving;
            tieBreak_ = halfSizeTieBreak(halving && !format.hasMoreBands, Channels);
        }

        __device__ Fetched fetch(const Rows& rows, int y) const
        {
            if (depth_ == DEPTH_8U)
                return fetchAs<uint8_t>(rows, y);
            return depth_ == DEPTH_32F ? fetchAs<uint32_t>(rows, y) : fetchAs<uint16_t>(rows, y);
        }

        __device__ Pixel<Channels> blendAcross(const Fetched& fetched) const
        {
            Pixel<Channels> blended;
#pragma unroll
            for (int c = 0; c < Channels; ++c) {
                if (fixedPoint_) {
                    const uint32_t sum = fetched.first[c] * fixedPointWeight(firstWeight_) +
                                         fetched.second[c] * fixedPointWeight(secondWeight_);
                    blended.channel[c] = __uint_as_float(narrowRowSum(sum));
                } else {
                    blended.channel[c] = blendTwo(toFloat(fetched.first[c]), firstWeight_,
                                                  toFloat(fetched.second[c]), secondWeight_);
                }
            }
            return blended;
        }

        __device__ Pixel<Channels> blendDown(const Pixel<Channels>& top,
                                             const Pixel<Channels>& bottom, const Taps& row) const
        {
            Pixel<Channels> blended;
#pragma unroll
            for (int c = 0; c < Channels; ++c) {
                if (fixedPoint_) {
                    blended.channel[c] = static_cast<float>(blendRowSums(
                        __float_as_uint(top.channel[c]), fixedPointWeight(row.firstWeight),
                        __float_as_uint(bottom.channel[c]), fixedPointWeight(row.secondWeight)));
                } else {
                    const float value = blendTwo(top.channel[c], row.firstWeight, bottom.channel[c],
                                                 row.secondWeight);
                    blended.channel[c] = isInteger() ? rintf(value + tieBreak_) : value;
                }
            }
            return blended;
        }

    private:
        template <class Bits>
        __device__ Fetched fetchAs(const Rows& rows, int y) const
        {
            constexpr int kBytes = sizeof(Bits);
            Fetched fetched;
#pragma unroll
            for (int c = 0; c < Channels; ++c) {
                fetched.first[c] = rows.template read<Bits>(first_, y, c * kBytes);
                fetched.second[c] = rows.template read<Bits>(first_ + gap_, y, c * kBytes);
            }
            return fetched;
        }

        __device__ bool isInteger() const
        {
            return depth_ == DEPTH_8U || depth_ == DEPTH_16U;
        }

        __device__ float toFloat(uint32_t bits) const
        {
            if (isInteger())
                return static_cast<float>(bits);
            return depth_ == DEPTH_32F
                       ? __uint_as_float(bits)
                       : __half2float(__ushort_as_half(static_cast<uint16_t>(bits)));
        }

        typename Rows::Position first_{};
        int gap_ = 0;
        float firstWeight_ = 0;
        float secondWeight_ = 0;
        int depth_ = 0;
        bool fixedPoint_ = false;
        float tieBreak_ = 0;
    };
};

} // namespace cv::warpcv::device
