// SPDX-License-Identifier: Apache-2.0
// Computes a tile of a warp one pixel at a time, reading the source from global memory.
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
        for (int x = tile.left + threadX(); x < tile.left + tile.cols; x += kWarpLanes) {
#pragma unroll 1
            for (int y = tile.top + threadY(); y < tile.top + tile.rows; y += blockHeight())
                write(x, y, Sampler(job_).sample(positionAt(job_.positions, x, y)));
        }
    }

private:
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
