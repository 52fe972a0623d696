// SPDX-License-Identifier: Apache-2.0
// The two ways in which resize_tile.cuh reads its source: direct, or from a staged window.
//
// Both locate() an output element's first tap, and read() its k-th tap from a row().
#pragma once

#include "device/access/staged_window.cuh"
#include "device/core/registers.cuh"

namespace cv::warpcv::device {

template <class T, class BorderRule>
class DirectTaps {
public:
    struct Column {
        int x;
        int channel;
    };

    __device__ DirectTaps(const Image& image, int channels) : image_(image), channels_(channels) {}

    __device__ Column locate(int x, int channel) const { return {x, channel}; }

    __device__ const uint8_t* row(int y) const { return image_.row(BorderRule()(y, image_.rows)); }

    __device__ T read(const uint8_t* row, Column column, int k) const
    {
        const int x = BorderRule()(column.x + k, image_.cols);
        return load<T>(row + static_cast<uint32_t>((x * channels_ + column.channel) * sizeof(T)));
    }

private:
    const Image& image_;
    int channels_;
};

template <class T>
class StagedTaps {
public:
    using Column = int;

    __device__ StagedTaps(const StagedWindow& window, int channels)
        : window_(window), channels_(channels)
    {
    }

    __device__ Column locate(int x, int channel) const
    {
        return pinned(window_.offsetOf((x * channels_ + channel) * kBytes, 0));
    }

    __device__ int row(int y) const { return y * window_.step(); }

    __device__ T read(int row, Column column, int k) const
    {
        return *reinterpret_cast<const T*>(sharedBytes() + (row + column) + k * channels_ * kBytes);
    }

private:
    static constexpr int kBytes = sizeof(T);

    const StagedWindow& window_;
    int channels_;
};

} // namespace cv::warpcv::device
