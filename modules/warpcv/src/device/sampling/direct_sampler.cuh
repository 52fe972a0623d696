// SPDX-License-Identifier: Apache-2.0
// Samples a warp's source at any position, reading it from global memory.
#pragma once

#include "device/access/unaligned_load.cuh"
#include "device/sampling/warp_interpolation.cuh"

namespace cv::warpcv::device {

/// If Channels is 0, the image may have 1 to 4 channels and any alignment.
template <class T, int Channels, int Taps>
class DirectSampler {
public:
    static constexpr int kStored = Channels + (Channels == 0 ? 4 : 0);
    using Pixel = Array<T, kStored>;
    using Bordered = BorderedSampler<T, kStored, Taps, Channels != 0>;

    __device__ explicit DirectSampler(const GatherJob& job)
        : job_(job), channels_(Channels != 0 ? Channels : job.channels)
    {
    }

    __device__ Pixel sample(Position at) const
    {
        return isInner(at) ? sampleInner(at) : bordered().sample(bordered().locate(at));
    }

    __device__ bool isInner(Position at) const
    {
        return isInner(firstTap(at.x), job_.src.cols, kMargin) &&
               isInner(firstTap(at.y), job_.src.rows, 0);
    }

    __device__ Pixel sampleInner(Position at) const
    {
        const uint8_t* corner =
            job_.src.row(firstTap(at.y)) + firstTap(at.x) * (channels_ * uint32_t{sizeof(T)});
        return interpolate<T, kStored, Taps>(
            fractionOf(at.x), fractionOf(at.y), job_.asNpp,
            [&](int k) { return read(corner + k * job_.src.step); });
    }

    __device__ Bordered bordered() const { return {job_, channels_}; }

private:
    using Row = Array<Pixel, Taps>;

    /// An unaligned load reads whole words around its pixels, so it must stay this many pixels away
    /// from the ends of a row.
    static constexpr int kMargin = Channels != 0 && kCutFromWords<Row> ? 6 / sizeof(Pixel) : 0;

    __device__ static uint32_t firstTap(float position)
    {
        return static_cast<uint32_t>(biasedFloor(position)) - (kFloorBias + tapsBefore(Taps));
    }

    /// Whether all the taps that start at `first` are inside the image, and so need no border rule.
    __device__ bool isInner(uint32_t first, int length, int margin) const
    {
        constexpr int kExactBelow = 1 << 21;
        // With nearest interpolation, NPP's cut-off passes through the last row and column.
        const int cut = Taps == 1 && job_.asNpp ? 1 : 0;
        return first - margin < static_cast<uint32_t>(
                                    min(max(length - 2 * margin - Taps + 1 - cut, 0), kExactBelow));
    }

    __device__ Row read(const uint8_t* address) const
    {
        if constexpr (Channels == 0) {
            Row row{};
#pragma unroll
            for (int i = 0; i < Taps * kStored; ++i) {
                if (i % kStored < channels_)
                    row[i / kStored][i % kStored] =
                        load<T>(address + (i / kStored * channels_ + i % kStored) * sizeof(T));
            }
            return row;
        } else if constexpr (kCutFromWords<Row>) {
            return loadUnaligned<Row>(address);
        } else {
            return loadAligned<Row, accessWidth(sizeof(Pixel))>(address);
        }
    }

    const GatherJob& job_;
    int channels_;
};

} // namespace cv::warpcv::device
