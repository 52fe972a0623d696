// SPDX-License-Identifier: Apache-2.0
// cv::resize's 8-bit interpolation, exact and tuned. For 11-bit weights a (across) and b (down):
//
//     h     = (a0 * p0 + a1 * p1) >> 4                              for each of the two rows
//     value = ((b0 * h0 >> 16) + (b1 * h1 >> 16) + 2) >> 2
//
// The second line runs on the float pipes, which are twice as wide as the integer ones and leave
// the result a float. Between 2^23 and 2^24 floats are whole numbers, so there a multiply-add that
// rounds down is an exact multiply, shift and add.
#pragma once

#include "device/elements.cuh"
#include "device/memory.cuh"
#include "device/registers.cuh"
#include "device/resample_args.hpp"
#include "device/taps.cuh"

namespace cv::warpcv::device {

/// Needs images at least two pixels wide, whose step and row length fit in 32 bits.
template <int SourceChannels, int Channels>
class ByteSampler {
    /// h is carried as this float plus h. Its last place is worth 1/16, so an integer sum added to
    /// its bits arrives divided by 16.
    static constexpr float kRowBias = 0x1p19F;
    static constexpr uint32_t kRowBiasBits = 0x49000000;
    static constexpr float kWholeBias = 0x1.8p23F;

    /// 3-channel pairs that start this far into a word reach a third word.
    static constexpr uint32_t kLastByte = 3;

public:
    static constexpr int kChannels = Channels;
    static constexpr bool kHasWideReader = SourceChannels >= 3;

    /// A pair of neighbouring pixels.
    struct alignas(8) Column {
        uint32_t offset;
        uint32_t weights; ///< a0 in the low half, a1 in the high half.
    };

    __device__ static Column column(const ResampleSource& source, const Taps& taps)
    {
        const uint32_t first = fixedPointWeight(taps.firstWeight);
        const uint32_t second = fixedPointWeight(taps.secondWeight);
        const uint32_t offset = static_cast<uint32_t>(taps.first) * SourceChannels;
        // The last pixel has no right neighbour, so it becomes the second of its pair.
        if (taps.first == source.cols - 1)
            return {offset - SourceChannels, first << 16};
        return {offset, first | second << 16};
    }

    /// Whether, in every row, the aligned words around the pair lie inside the row.
    __device__ static bool allowsWideReads(const ResampleSource& source, const Column& column)
    {
        const uint32_t lead = misalignment(source.data + column.offset, 4);
        if (source.step % 4 != 0)
            return false;
        if constexpr (SourceChannels == 4)
            return lead == 0;
        const uint32_t reach = (lead == kLastByte ? 12 : 8) - lead;
        const uint32_t rowBytes = static_cast<uint32_t>(source.cols) * SourceChannels;
        return lead <= column.offset && reach <= rowBytes - column.offset;
    }

    __device__ static Taps row(Taps taps)
    {
        taps.firstWeight = rintf(taps.firstWeight * kFixedPointOne) * 0x1p-16F;
        taps.secondWeight = rintf(taps.secondWeight * kFixedPointOne) * 0x1p-16F;
        return taps;
    }

    template <bool Wide>
    class Reader {
    public:
        struct Fetched {
            uint32_t part[Wide ? 3 : 2 * Channels];
        };

        Reader() = default;

        __device__ Reader(const ResampleSource& source, const SourceFormat& /*format*/,
                          const Column& column)
            : pair_(source.data + column.offset), step_(static_cast<uint32_t>(source.step)),
              weights_(column.weights)
        {
            if constexpr (Wide && SourceChannels == 3) {
                const uint32_t lead = misalignment(pair_, 4);
                pair_ -= lead;
                threeWords_ = lead == kLastByte;
                lowSelector_ = pinned(0x4130 + 0x1111 * lead);
                // Byte 8 wraps round to byte 0, where the third word stands in for the first.
                highSelector_ = pinned((0x52 + 0x11 * lead) & 0x77);
            }
            pair_ = pinned(pair_);
        }

        __device__ Fetched fetch(int y) const
        {
            const uint8_t* pair = pair_ + static_cast<size_t>(static_cast<uint32_t>(y)) * step_;
            Fetched fetched{};
            if constexpr (Wide) {
                fetched.part[0] = load<uint32_t>(pair);
                fetched.part[1] = load<uint32_t>(pair + 4);
                if (threeWords_)
                    fetched.part[2] = load<uint32_t>(pair + 8);
            } else {
#pragma unroll
                for (int c = 0; c < Channels; ++c) {
                    fetched.part[c] = load<uint8_t>(pair + c);
                    fetched.part[Channels + c] = load<uint8_t>(pair + SourceChannels + c);
                }
            }
            return fetched;
        }

        __device__ Pixel<Channels> blendAcross(const Fetched& fetched) const
        {
            Pixel<Channels> blended;
#pragma unroll
            for (int c = 0; c < Channels; ++c)
                blended.channel[c] = __uint_as_float(biasedSum(fetched.part, c) & ~15U);
            return blended;
        }

        __device__ Pixel<Channels> blendDown(const Pixel<Channels>& top,
                                             const Pixel<Channels>& bottom, const Taps& row) const
        {
            // kRowBias times a weight is a whole number, so it cancels without touching the floors.
            const float start =
                __fmaf_rn(row.firstWeight + row.secondWeight, -kRowBias, kWholeBias + 2.F);
            Pixel<Channels> blended;
#pragma unroll
            for (int c = 0; c < Channels; ++c) {
                float sum = __fmaf_rd(top.channel[c], row.firstWeight, start);
                sum = __fmaf_rd(bottom.channel[c], row.secondWeight, sum);
                blended.channel[c] = __fmaf_rd(sum, 0.25F, 0.75F * kWholeBias) - kWholeBias;
            }
            return blended;
        }

    private:
        /// a0 * p0 + a1 * p1 for channel c, added to the bits of kRowBias.
        __device__ uint32_t biasedSum(const uint32_t* part, int c) const
        {
            if constexpr (Wide) {
                const uint32_t pairs = c < 2 ? lowChannelPairs(part) : highChannelPairs(part);
                return c % 2 == 0 ? __dp2a_lo(weights_, pairs, kRowBiasBits)
                                  : __dp2a_hi(weights_, pairs, kRowBiasBits);
            } else {
                return part[c] * (weights_ & 0xFFFF) +
                       (part[Channels + c] * (weights_ >> 16) + kRowBiasBits);
            }
        }

        /// Both pixels' channel 0, then both pixels' channel 1.
        __device__ uint32_t lowChannelPairs(const uint32_t* words) const
        {
            return permuteBytes(words[0], words[1], lowSelector_);
        }

        /// Both pixels' channel 2, then their channel 3 if they have one.
        __device__ uint32_t highChannelPairs(const uint32_t* words) const
        {
            return permuteBytes(threeWords_ ? words[2] : words[0], words[1], highSelector_);
        }

        const uint8_t* pair_ = nullptr;
        uint32_t step_ = 0;
        uint32_t weights_ = 0;
        uint32_t lowSelector_ = 0x5140; // The defaults are for four channels.
        uint32_t highSelector_ = 0x7362;
        bool threeWords_ = false;
    };
};

} // namespace cv::warpcv::device
