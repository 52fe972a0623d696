// SPDX-License-Identifier: Apache-2.0
// The two-tap sampler for interleaved 8-bit images. It uses 32-bit loads where it can.
#pragma once

#include "device/core/memory.cuh"
#include "device/core/registers.cuh"
#include "inference/blob/kernels/byte_blend.cuh"
#include "inference/blob/kernels/resample_args.hpp"

namespace cv::warpcv::device {

/// Images must be at least two pixels wide, and their step and row length must fit in 32 bits. A
/// single source channel is replicated.
template <int SourceChannels, int Channels>
class ByteSampler : public ByteBlend {
    /// A pair of 3-channel pixels that starts at this byte of a word spans three words.
    static constexpr uint32_t kLastByte = 3;

public:
    static constexpr int kChannels = Channels;
    static constexpr bool kHasWordLoads = SourceChannels >= 3;
    static constexpr bool kFewRegisters = kHasWordLoads && Channels == 3;

    using Source = ResampleSource;
    using RowStepType = uint32_t;

    /// A pair of neighbouring pixels.
    struct alignas(16) Column {
        const uint8_t* first; ///< The first pixel's address in row 0.
        uint32_t weights;     ///< a0 in the low half, a1 in the high half.
        uint32_t selectors;   ///< Low half for lowChannelPairs(), high half for highChannelPairs().
    };

    __device__ static Column column(const ResampleSource& source, const SourceFormat& /*format*/,
                                    const Taps& taps)
    {
        // The last pixel has no right neighbour, so it becomes the second of its pair.
        const bool last = taps.first == source.cols - 1;
        const uint8_t* pair =
            source.data + static_cast<uint32_t>(taps.first - (last ? 1 : 0)) * SourceChannels;
        const uint32_t first = fixedPointWeight(taps.firstWeight);
        const uint32_t second = fixedPointWeight(taps.secondWeight);
        // Selector 8 wraps round to 0, because highChannelPairs() then passes the third word in
        // place of the first.
        const uint32_t selectors = (0x524130 + 0x111111 * misalignment(pair, 4)) & 0x777777;
        return {pair, last ? first << 16 : first | second << 16,
                SourceChannels == 4 ? 0x73625140 : selectors};
    }

    /// Whether, in every row, the aligned words around the pair lie inside the row.
    __device__ static bool allowsWordLoads(const ResampleSource& source, const Column& column)
    {
        const uint32_t byteInWord = misalignment(column.first, 4);
        const auto offset = static_cast<uint32_t>(column.first - source.data);
        const uint32_t bytesToEnd = (byteInWord == kLastByte ? 12 : 8) - byteInWord;
        const uint32_t rowBytes = static_cast<uint32_t>(source.cols) * SourceChannels;
        const bool inside = SourceChannels == 4
                                ? byteInWord == 0
                                : byteInWord <= offset && bytesToEnd <= rowBytes - offset;
        return inside && source.step % 4 == 0;
    }

    template <bool WordLoads, class Rows>
    class Reader {
        static constexpr bool kMayNeedThirdWord = WordLoads && SourceChannels == 3;

    public:
        static constexpr bool kCostlyRows = false;

        struct Fetched {
            uint32_t part[WordLoads ? 3 : 2 * Channels];
        };

        Reader() = default;

        __device__ Reader(const Rows& rows, const ResampleSource& /*source*/,
                          const SourceFormat& /*format*/, const Column& column)
            : weights_(column.weights), selectors_(column.selectors)
        {
            const uint32_t byteInWord = kMayNeedThirdWord ? misalignment(column.first, 4) : 0;
            start_ = rows.locate(column.first - byteInWord);
            thirdWord_ = byteInWord == kLastByte ? 8 : 0;
        }

        __device__ Fetched fetch(const Rows& rows, int y) const
        {
            Fetched fetched{};
            if constexpr (WordLoads) {
                fetched.part[0] = rows.template read<uint32_t>(start_, y, 0);
                fetched.part[1] = rows.template read<uint32_t>(start_, y, 4);
                // In shared memory, reading the first word again is cheaper than a conditional
                // load.
                if (kMayNeedThirdWord && Rows::kShared)
                    fetched.part[2] = rows.template read<uint32_t>(start_ + thirdWord_, y, 0);
                else if (thirdWord_ != 0)
                    fetched.part[2] = rows.template read<uint32_t>(start_, y, 8);
            } else {
#pragma unroll
                for (int c = 0; c < Channels; ++c) {
                    const int offset = c % SourceChannels;
                    fetched.part[c] = rows.template read<uint8_t>(start_, y, offset);
                    fetched.part[Channels + c] =
                        rows.template read<uint8_t>(start_, y, SourceChannels + offset);
                }
            }
            return fetched;
        }

        __device__ Pixel<Channels> blendAcross(const Fetched& fetched) const
        {
            Pixel<Channels> blended;
#pragma unroll
            for (int c = 0; c < Channels; ++c)
                blended.channel[c] = __uint_as_float(weightedSum(fetched.part, c) >> 4);
            return blended;
        }

        __device__ Pixel<Channels> blendDown(const Pixel<Channels>& top,
                                             const Pixel<Channels>& bottom, const Taps& row) const
        {
            return ByteBlend::blendDown(top, bottom, row);
        }

    private:
        /// a0 * p0 + a1 * p1 for channel c.
        __device__ uint32_t weightedSum(const uint32_t* part, int c) const
        {
            if constexpr (WordLoads) {
                const uint32_t pairs = c < 2 ? lowChannelPairs(part) : highChannelPairs(part);
                return c % 2 == 0 ? __dp2a_lo(weights_, pairs, 0U) : __dp2a_hi(weights_, pairs, 0U);
            } else {
                return part[c] * (weights_ & 0xFFFF) + part[Channels + c] * (weights_ >> 16);
            }
        }

        /// Both pixels' channel 0, then both pixels' channel 1.
        __device__ uint32_t lowChannelPairs(const uint32_t* words) const
        {
            return permuteBytes(words[0], words[1], selectors_);
        }

        /// Both pixels' channel 2, then their channel 3 if they have one.
        __device__ uint32_t highChannelPairs(const uint32_t* words) const
        {
            const bool third = kMayNeedThirdWord && (Rows::kShared || thirdWord_ != 0);
            return permuteBytes(third ? words[2] : words[0], words[1], selectors_ >> 16);
        }

        typename Rows::Position start_{};
        uint32_t weights_ = 0;
        uint32_t selectors_ = 0;
        uint32_t thirdWord_ = 0; ///< The third word's byte offset, or 0 if the pair needs none.
    };
};

} // namespace cv::warpcv::device
