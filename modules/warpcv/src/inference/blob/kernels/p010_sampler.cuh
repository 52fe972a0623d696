// SPDX-License-Identifier: Apache-2.0
// The two-tap sampler for P010. It converts each tap to floats, and so keeps all ten bits.
#pragma once

#include "device/pointwise/yuv.cuh"
#include "inference/blob/kernels/element_sampler.cuh"

namespace cv::warpcv::device {

class P010Sampler : public ElementSampler<DEPTH_32F, 3> {
public:
    using Source = PlanarSource;
    using Column = Taps;

    __device__ static Column column(const Source& /*source*/, const SourceFormat& /*format*/,
                                    const Taps& taps)
    {
        return taps;
    }

    template <bool WordLoads, class Rows>
    class Reader {
    public:
        static constexpr bool kCostlyRows = true;

        struct Fetched {
            Array<uint16_t, 3> taps[2];
        };

        Reader() = default;

        __device__ Reader(const Rows& /*rows*/, const Source& source, const SourceFormat& format,
                          const Column& column)
            : source_(&source), yuv_(&format.yuv), column_(column)
        {
        }

        __device__ Fetched fetch(const Rows& /*rows*/, int y) const
        {
            const uint8_t* luma = source_->data + static_cast<uint32_t>(y) * source_->step;
            const uint8_t* chroma =
                source_->chroma.u + static_cast<uint32_t>(y) / 2 * source_->chroma.step;
            const auto tap = [&](uint32_t x) {
                return Array<uint16_t, 3>{loadAt<uint16_t>(luma, x),
                                          loadAt<uint16_t>(chroma, x & ~1U),
                                          loadAt<uint16_t>(chroma, x | 1U)};
            };
            return {{tap(column_.first), tap(column_.second)}};
        }

        __device__ Pixel<3> blendAcross(const Fetched& fetched) const
        {
            const auto decoded = [&](const Array<uint16_t, 3>& tap) {
                return sameBits<Pixel<3>>(decodeYuvFinely(
                    *yuv_, tap[0] >> kP010Shift, tap[1] >> kP010Shift, tap[2] >> kP010Shift));
            };
            return blendDown(decoded(fetched.taps[0]), decoded(fetched.taps[1]), column_);
        }

        __device__ static Pixel<3> blendDown(const Pixel<3>& top, const Pixel<3>& bottom,
                                             const Taps& row)
        {
            Pixel<3> blended;
#pragma unroll
            for (int c = 0; c < 3; ++c)
                blended.channel[c] =
                    blendTwo(top.channel[c], row.firstWeight, bottom.channel[c], row.secondWeight);
            return blended;
        }

    private:
        const Source* source_ = nullptr;
        const YuvFormat* yuv_ = nullptr;
        Taps column_{};
    };
};

} // namespace cv::warpcv::device
