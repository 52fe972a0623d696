// SPDX-License-Identifier: Apache-2.0
// The two-tap sampler for 8-bit YUV. It converts each tap to BGR before blending, which gives the
// same result as converting the whole image first.
#pragma once

#include "device/core/registers.cuh"
#include "device/pointwise/yuv.cuh"
#include "inference/blob/kernels/byte_blend.cuh"

namespace cv::warpcv::device {

/// Paired means that U and V are adjacent and aligned, so that one load reads both. Across is the
/// number of taps for each column. Row lengths and steps must fit in 32 bits.
template <bool Paired, int Across = 2>
class YuvSampler : public ByteBlend {
public:
    static constexpr int kChannels = 3;
    static constexpr bool kHasWordLoads = false;
    static constexpr bool kFewRegisters = Across == 1;

    using Source = PlanarSource;
    using RowStepType = uint32_t;

    struct alignas(16) Column {
        uint32_t x[2];
        uint32_t weight[2];
    };

    __device__ static Column column(const Source& /*source*/, const SourceFormat& /*format*/,
                                    const Taps& taps)
    {
        return sameBits<Column>(Array<int, 4>{taps.first, taps.second,
                                              fixedPointWeight(taps.firstWeight),
                                              fixedPointWeight(taps.secondWeight)});
    }

    template <bool WordLoads, class Rows>
    class Reader {
    public:
        static constexpr bool kCostlyRows = true;

        struct Fetched {
            uint32_t luma[Across];
            uint32_t chroma[Across][Paired ? 1 : 2];
        };

        Reader() = default;

        __device__ Reader(const Rows& /*rows*/, const Source& source, const SourceFormat& format,
                          const Column& column)
            : source_(&source), yuv_(&format.yuv)
        {
#pragma unroll
            for (int k = 0; k < Across; ++k) {
                luma_[k] = column.x[k] * format.pixelBytes;
                chroma_[k] = column.x[k] / 2 * format.yuv.chromaBytes;
                weight_[k] = Across == 1 ? static_cast<uint32_t>(kFixedPointOne) : column.weight[k];
            }
        }

        __device__ Fetched fetch(const Rows& rows, int y) const
        {
            const ChromaPlanes& planes = source_->chroma;
            const size_t chromaRow = size_t{static_cast<uint32_t>(y) >> yuv_->rowShift} *
                                     static_cast<RowStepType>(planes.step);
            Fetched fetched;
#pragma unroll
            for (int k = 0; k < Across; ++k) {
                fetched.luma[k] = rows.template read<uint8_t>(source_->data + luma_[k], y, 0);
                if constexpr (Paired) {
                    const uint8_t* pairs = startsWithU() ? planes.u : planes.v;
                    fetched.chroma[k][0] = load<uint16_t>(pairs + chromaRow + chroma_[k]);
                } else {
                    fetched.chroma[k][0] = load<uint8_t>(planes.u + chromaRow + chroma_[k]);
                    fetched.chroma[k][1] = load<uint8_t>(planes.v + chromaRow + chroma_[k]);
                }
            }
            return fetched;
        }

        __device__ Pixel<3> blendAcross(const Fetched& fetched) const
        {
            Array<uint32_t, 3> sums{};
#pragma unroll
            for (int k = 0; k < Across; ++k) {
                const Array<uint32_t, 3> bgr =
                    decodeYuv(*yuv_, static_cast<int>(fetched.luma[k]),
                              chromaValue(fetched.chroma[k], 0), chromaValue(fetched.chroma[k], 1));
#pragma unroll
                for (int c = 0; c < 3; ++c)
                    sums[c] += bgr[c] * weight_[k];
            }
            return {__uint_as_float(sums[0] >> 4), __uint_as_float(sums[1] >> 4),
                    __uint_as_float(sums[2] >> 4)};
        }

        __device__ Pixel<3> blendDown(const Pixel<3>& top, const Pixel<3>& bottom,
                                      const Taps& row) const
        {
            return ByteBlend::blendDown(top, bottom, row);
        }

    private:
        __device__ bool startsWithU() const
        {
            return source_->chroma.u < source_->chroma.v;
        }

        /// Returns U if `which` is 0, and V if it is 1.
        __device__ int chromaValue(const uint32_t* samples, int which) const
        {
            if constexpr (Paired)
                return static_cast<int>(
                    permuteBytes(samples[0], 0, startsWithU() == (which == 0) ? 0x4440 : 0x4441));
            else
                return static_cast<int>(samples[which]);
        }

        const Source* source_ = nullptr;
        const YuvFormat* yuv_ = nullptr;
        uint32_t luma_[Across]{};
        uint32_t chroma_[Across]{};
        uint32_t weight_[Across]{};
    };
};

} // namespace cv::warpcv::device
