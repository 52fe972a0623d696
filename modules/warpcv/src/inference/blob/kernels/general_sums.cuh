// SPDX-License-Identifier: Apache-2.0
// The arithmetic of general_resize.cuh. Floats are added in the CPU's order, one tap at a time.
#pragma once

#include "inference/blob/kernels/general_plan.cuh"

namespace cv::warpcv::device {

/// A packet of source pixels: a quad of an 8-bit image, or one pixel of any other as floats. The
/// same type holds a pixel's sums or four weights, as the bits of ints or floats.
struct alignas(kPacketBytes) Packet : PixelBits {};

__device__ __forceinline__ uint32_t addProduct(uint32_t sum, uint32_t value, uint32_t weight)
{
    return __float_as_uint(
        multiplyThenAdd(__uint_as_float(value), __uint_as_float(weight), __uint_as_float(sum)));
}

/// The first pass's sums of one output column, in each of Rows source rows.
template <int Rows>
class RowSums {
public:
    using Packets = Array<PixelBits, Rows>;

    __device__ RowSums(const GeneralPlan& plan, int channels) : plan_(plan), channels_(channels) {}

    /// Takes up sums that store() has left, or starts again if `from` is null.
    __device__ void resume(const Packet* from, int stride)
    {
        sums_ = {};
        if (from == nullptr)
            return;
#pragma unroll
        for (int j = 0; j < Rows; ++j)
            sums_[j] = Packet(from[j * stride]);
    }

    __device__ void addFloats(const Packets& pixels, const uint32_t* weights)
    {
        forEach(pixels, [weight = *weights](uint32_t sum, uint32_t value) {
            return addProduct(sum, value, weight);
        });
    }

    /// `weights` must be aligned for a packet.
    __device__ void addQuads(const Packets& packets, const uint32_t* weights)
    {
        const Packet four = *reinterpret_cast<const Packet*>(weights);
        if (plan_.arithmetic == Arithmetic::TwoByteTaps) {
            forEach(packets, [pair = four[0] | four[1] << 16](uint32_t /*sum*/, uint32_t bytes) {
                return narrowRowSum(__dp2a_lo(pair, bytes, 0U));
            });
        } else if (plan_.arithmetic == Arithmetic::Pillow) {
            forEach(packets, [&](uint32_t sum, uint32_t bytes) {
#pragma unroll
                for (int k = 0; k < kQuad; ++k)
                    sum += byteOf(bytes, k) * four[k];
                return sum;
            });
        } else {
            forEach(packets,
                    [&](uint32_t sum, uint32_t bytes) { return addBytes(sum, bytes, four); });
        }
    }

    /// Must follow the last tap.
    __device__ void round()
    {
        if (plan_.arithmetic == Arithmetic::Pillow) {
            forEach(sums_, [](uint32_t sum, uint32_t /*same*/) {
                return static_cast<uint32_t>(pillowByte(static_cast<int>(sum) + kPillowHalf));
            });
        }
    }

    /// Stores the sums `stride` packets apart.
    __device__ void store(Packet* to, int stride) const
    {
#pragma unroll
        for (int j = 0; j < Rows; ++j)
            to[j * stride] = {sums_[j]};
    }

private:
    template <class Update>
    __device__ void forEach(const Packets& packets, Update update)
    {
        const auto updateChannel = [&](int c) {
#pragma unroll
            for (int j = 0; j < Rows; ++j)
                sums_[j][c] = update(sums_[j][c], packets[j][c]);
        };
        updateChannel(0);
        if (channels_ == 1)
            return;
        updateChannel(1);
        updateChannel(2);
        if (channels_ == kMaxChannels)
            updateChannel(3);
    }

    __device__ static uint32_t addBytes(uint32_t sum, uint32_t bytes, const Packet& weights)
    {
        float total = __uint_as_float(sum);
#pragma unroll
        for (int k = 0; k < kQuad; ++k) {
            // The multiply-add removes kWholeFloats exactly, and so rounds as the bare product.
            const float weight = __uint_as_float(weights[k]);
            const float raised = __uint_as_float(permuteBytes(bytes, kWholeFloatsBits, 0x7440 + k));
            total = __fadd_rn(total, __fmaf_rn(raised, weight, weight * -kWholeFloats));
        }
        return __float_as_uint(total);
    }

    const GeneralPlan& plan_;
    int channels_;
    Packets sums_{};
};

/// The second pass's sums of one output pixel.
class PixelSums {
public:
    __device__ explicit PixelSums(const Packet& soFar) : sums_(soFar) {}

    __device__ const Packet& soFar() const { return sums_; }

    /// Adds `count` rows whose sums are `stride` packets apart.
    __device__ void add(Arithmetic arithmetic, const Packet* rows, int stride,
                        const uint32_t* weights, int count)
    {
        const auto addRows = [&](auto update) {
            const auto addRow = [&] {
                const Packet row = *rows;
#pragma unroll
                for (int c = 0; c < kMaxChannels; ++c)
                    sums_[c] = update(sums_[c], row[c], *weights);
                rows += stride;
                ++weights;
            };
#pragma unroll 1
            for (; count >= 4; count -= 4) {
#pragma unroll
                for (int i = 0; i < 4; ++i)
                    addRow();
            }
#pragma unroll 1
            for (; count > 0; --count)
                addRow();
        };
        if (arithmetic >= Arithmetic::FloatsFromBytes)
            return addRows([](uint32_t sum, uint32_t row, uint32_t weight) {
                return addProduct(sum, row, weight);
            });
        // See byte_blend.cuh for the formula with two taps.
        const int dropped = arithmetic == Arithmetic::TwoByteTaps ? 16 : 0;
        addRows([=](uint32_t sum, uint32_t row, uint32_t weight) {
            return sum + (row * weight >> dropped);
        });
    }

    /// The pixel in the source's units, given the windows that made it.
    __device__ Pixel<kMaxChannels> finish(const ResampleJob& job, const GeneralPlan& plan,
                                          const ResizeTaps& column, const ResizeTaps& row) const
    {
        if (plan.arithmetic == Arithmetic::TwoByteTaps)
            return each([](uint32_t sum) { return wholeToFloat((sum + 2) >> 2); });
        if (plan.arithmetic == Arithmetic::Pillow) {
            return each([](uint32_t sum) {
                return wholeToFloat(pillowByte(static_cast<int>(sum) + kPillowHalf));
            });
        }
        auto pixel = sameBits<Pixel<kMaxChannels>>(sums_);
        if (plan.down.taps.method == ResizeMethod::BlockMean)
            pixel = blockMean(job, plan, column, row);
        if (!job.rounds)
            return pixel;
#pragma unroll
        for (float& value : pixel.channel)
            value = inSourceDepth(job, value);
        return pixel;
    }

private:
    __device__ Pixel<kMaxChannels> blockMean(const ResampleJob& job, const GeneralPlan& plan,
                                             const ResizeTaps& column, const ResizeTaps& row) const
    {
        const float across = plan.across.scale;
        const float down = plan.down.scale;
        const float tieBreak =
            halfSizeTieBreak(job.rounds && across == 2 && down == 2 && !job.format.hasMoreBands,
                             job.output.channels);
        const float count = static_cast<float>(column.count()) * static_cast<float>(row.count());
        if (count != across * down)
            return each([=](uint32_t sum) { return __fdiv_rn(__uint_as_float(sum), count); });
        return each([=, reciprocal = __frcp_rn(count)](uint32_t sum) {
            return multiplyThenAdd(__uint_as_float(sum), reciprocal, tieBreak);
        });
    }

    template <class Finish>
    __device__ Pixel<kMaxChannels> each(Finish finish) const
    {
        return {finish(sums_[0]), finish(sums_[1]), finish(sums_[2]), finish(sums_[3])};
    }

    Packet sums_;
};

} // namespace cv::warpcv::device
