// SPDX-License-Identifier: Apache-2.0
// Computes a tile of a warp a few pixels at a time, reading the source from global memory.
#pragma once

#include "device/access/staged_window.cuh"
#include "device/core/dependent_launch.cuh"
#include "device/core/threads.cuh"
#include "device/sampling/direct_sampler.cuh"

namespace cv::warpcv::device {

template <class T, int Channels, int Taps>
class DirectGather {
    using Sampler = DirectSampler<T, Channels, Taps>;
    using Pixel = typename Sampler::Pixel;

public:
    __device__ explicit DirectGather(const GatherJob& job)
        : job_(job), channels_(Channels != 0 ? Channels : job.channels)
    {
    }

    __device__ void run(const Window& tile) const
    {
        waitForPreviousKernel();
#pragma unroll 1
        for (int x = threadX(); x - threadX() < tile.cols; x += kWarpLanes) {
#pragma unroll 1
            for (int y = threadY() * kRows; y < tile.rows; y += blockHeight() * kRows)
                makeColumn(tile, x, y);
        }
    }

private:
    static constexpr int kRows = directGatherRows(Taps, Channels * sizeof(T));

    /// The whole warp takes one path, so that it waits for memory only once. Lanes beyond the tile
    /// repeat its last pixels.
    __device__ __forceinline__ void makeColumn(const Window& tile, int column, int row) const
    {
        const Sampler sampler(job_);
        const int x = tile.left + min(column, tile.cols - 1);
        Array<Position, kRows> at;
        bool isInner = true;
#pragma unroll
        for (int i = 0; i < kRows; ++i)
            at[i] = positionAt(job_.positions, x, tile.top + min(row + i, tile.rows - 1));
#pragma unroll
        for (int i = 0; i < kRows; ++i)
            isInner &= sampler.isInner(at[i]);
        Array<Pixel, kRows> pixels;
        if (__ballot_sync(kEveryLane, isInner ? 0 : 1) == 0) {
#pragma unroll
            for (int i = 0; i < kRows; ++i)
                pixels[i] = sampler.sampleInner(at[i]);
        } else {
            sampleBordered(sampler.bordered(), at, pixels);
        }
#pragma unroll
        for (int i = 0; i < kRows; ++i) {
            if (column < tile.cols && row + i < tile.rows)
                write(x, tile.top + row + i, pixels[i]);
        }
    }

    __device__ __forceinline__ void sampleBordered(const typename Sampler::Bordered& sampler,
                                                   const Array<Position, kRows>& at,
                                                   Array<Pixel, kRows>& pixels) const
    {
        bool allMiss = true;
#pragma unroll
        for (int i = 0; i < kRows; ++i) {
            allMiss &= sampler.misses(at[i]);
            pixels[i] = sampler.constant();
        }
        if (allMiss)
            return;
        typename Sampler::Bordered::Place places[kRows];
#pragma unroll
        for (int i = 0; i < kRows; ++i)
            places[i] = sampler.locate(at[i]);
        if constexpr (Channels != 0 && Taps == 2) {
            if (job_.border != Border::Constant && !job_.asNpp) {
#pragma unroll
                for (int i = 0; i < kRows; ++i)
                    pixels[i] = sampler.sampleExtended(places[i]);
                return;
            }
        }
#pragma unroll
        for (int i = 0; i < kRows; ++i)
            pixels[i] = sampler.sample(places[i]);
    }

    __device__ void write(int x, int y, const Pixel& pixel) const
    {
        uint8_t* address = job_.dst.row(y) + x * channels_ * sizeof(T);
        if constexpr (Channels != 0) {
            storeAligned(address, pixel);
        } else {
#pragma unroll
            for (int c = 0; c < Sampler::kStored; ++c) {
                if (c < channels_)
                    store(address + c * sizeof(T), pixel[c]);
            }
        }
    }

    const GatherJob& job_;
    int channels_;
};

} // namespace cv::warpcv::device
