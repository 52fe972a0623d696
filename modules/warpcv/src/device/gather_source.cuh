// SPDX-License-Identifier: Apache-2.0
// The two places from which the gathering kernel reads: the image, or a copy of a tile's part.
//
// Each has a window, and read() gives neighbouring pixels of a row at coordinates within it.
#pragma once

#include "device/staged_window.cuh"

namespace cv::warpcv::device {

/// Pixels that are not whole words are cut from the words around them.
template <class Pixels>
constexpr bool kCutFromWords = sizeof(typename Pixels::Element) % 4 != 0 && sizeof(Pixels) > 3;

template <class T, int Channels>
class DirectPixels {
    static constexpr int kStored = Channels != 0 ? Channels : 4;
    static constexpr int kPixelBytes = sizeof(T) * kStored;

public:
    static constexpr bool kShared = false;

    /// The window leaves room for the words around its pixels.
    __device__ DirectPixels(const Image& image, int channels) : image_(image), channels_(channels)
    {
    }

    __device__ Window window() const
    {
        return {kMargin, 0, max(image_.cols - 2 * kMargin, 0), image_.rows};
    }

    template <int Count>
    __device__ auto read(uint32_t x, uint32_t y) const
    {
        using Pixels = Array<Array<T, kStored>, Count>;
        const uint8_t* address = image_.row(y) + (x + kMargin) * (channels_ * uint32_t{sizeof(T)});
        if constexpr (Channels == 0) {
            Pixels pixels{};
#pragma unroll
            for (int i = 0; i < Count * kStored; ++i) {
                if (i % kStored < channels_)
                    pixels[i / kStored][i % kStored] =
                        load<T>(address + (i / kStored * channels_ + i % kStored) * sizeof(T));
            }
            return pixels;
        } else if constexpr (kCutFromWords<Pixels>) {
            return loadUnaligned<Pixels>(address);
        } else {
            return loadWords<Pixels, accessWidth(kPixelBytes)>(address);
        }
    }

private:
    static constexpr int kMargin = kPixelBytes % 4 == 0 ? 0 : 6 / kPixelBytes;

    const Image& image_;
    int channels_;
};

template <class T, int Channels>
class StagedPixels {
    static constexpr int kPixelBytes = sizeof(T) * Channels;

public:
    static constexpr bool kShared = true;

    __device__ StagedPixels(const Window& window, const StagedWindow& copy)
        : window_(window), corner_(copy.offsetOf(window.left * kPixelBytes, window.top)),
          step_(copy.step())
    {
    }

    __device__ Window window() const { return window_; }

    template <int Count>
    __device__ auto read(uint32_t x, uint32_t y) const
    {
        using Pixels = Array<Array<T, Channels>, Count>;
        // The step is whole words, so every row of a column is cut at the same place.
        const uint32_t column = corner_ + x * kPixelBytes;
        if constexpr (kCutFromWords<Pixels>) {
            const uint32_t words = (column & ~3U) + y * step_;
            return readUnaligned<Pixels>(column % 4, [=](int i) { return loadShared<uint32_t>(words + 4 * i); });
        } else {
            return loadShared<Pixels, accessWidth(kPixelBytes)>(column + y * step_);
        }
    }

private:
    Window window_;
    int corner_;
    int step_;
};

} // namespace cv::warpcv::device
