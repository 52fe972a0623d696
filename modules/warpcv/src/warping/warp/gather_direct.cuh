// SPDX-License-Identifier: Apache-2.0
// Computes a tile of a warp one pixel at a time, reading the source from global memory.
#pragma once

#include "device/access/staged_window.cuh"
#include "device/access/unaligned_load.cuh"
#include "device/core/dependent_launch.cuh"
#include "warping/warp/interpolation.cuh"
#include "warping/warp/position_bounds.cuh"

namespace cv::warpcv::device {

template <class T, int Channels, int Taps>
class DirectGather {
    static constexpr int kStored = Channels + (Channels == 0 ? 4 : 0);
    using Pixel = Array<T, kStored>;
    using Row = Array<Pixel, Taps>;

    /// An unaligned load reads whole words around its pixels, so it must stay this many pixels away
    /// from the ends of a row.
    static constexpr int kMargin = Channels != 0 && kCutFromWords<Row> ? 6 / sizeof(Pixel) : 0;

public:
    __device__ explicit DirectGather(const GatherJob& job)
        : job_(job), channels_(Channels != 0 ? Channels : job.channels)
    {
    }

    __device__ void run(const Window& tile) const
    {
        waitForPreviousKernel();
#pragma unroll 1
        for (int x = tile.left + threadX(); x < tile.left + tile.cols; x += kWarpLanes) {
#pragma unroll 1
            for (int y = tile.top + threadY(); y < tile.top + tile.rows; y += blockHeight())
                write(x, y, sample(positionAt(job_.positions, x, y)));
        }
    }

private:
    /// Whether all the taps that start at `first` are inside the image, and so need no border rule.
    __device__ bool isInner(uint32_t first, int length, int margin) const
    {
        constexpr int kExactBelow = 1 << 21;
        // With nearest interpolation, NPP's cut-off passes through the last row and column.
        const int cut = Taps == 1 && job_.asNpp ? 1 : 0;
        return first - margin < static_cast<uint32_t>(
                                    min(max(length - 2 * margin - Taps + 1 - cut, 0), kExactBelow));
    }

    __device__ Pixel sample(Position at) const
    {
        const uint32_t x =
            static_cast<uint32_t>(biasedFloor(at.x)) - (kFloorBias + tapsBefore(Taps));
        const uint32_t y =
            static_cast<uint32_t>(biasedFloor(at.y)) - (kFloorBias + tapsBefore(Taps));
        if (!isInner(x, job_.src.cols, kMargin) || !isInner(y, job_.src.rows, 0))
            return BorderedSampler<T, kStored, Taps>(job_, channels_).sample(at);
        const uint8_t* corner = job_.src.row(y) + x * (channels_ * uint32_t{sizeof(T)});
        return interpolate<T, kStored, Taps>(
            fractionOf(at.x), fractionOf(at.y), job_.asNpp,
            [&](int k) { return read(corner + k * job_.src.step); });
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

    __device__ void write(int x, int y, const Pixel& pixel) const
    {
        uint8_t* address = job_.dst.row(y) + x * channels_ * sizeof(T);
        if constexpr (Channels != 0) {
            storeAligned(address, pixel);
        } else {
#pragma unroll
            for (int c = 0; c < kStored; ++c) {
                if (c < channels_)
                    store(address + c * sizeof(T), pixel[c]);
            }
        }
    }

    const GatherJob& job_;
    int channels_;
};

} // namespace cv::warpcv::device
