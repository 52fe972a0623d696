// SPDX-License-Identifier: Apache-2.0
// What the host tells the resampling kernel.
#pragma once

#include <cstddef>
#include <cstdint>

namespace cv::warpcv::device {

constexpr int kMaxChannels = 4;
constexpr int kMaxResampleThreads = 512;

/// The adjacent output pixels that one thread produces in each of its rows.
constexpr int resampleRunLength(int channels)
{
    return channels == 1 ? 4 : 2;
}

/// One image, and where its resized copy lies in the output.
struct ResampleSource {
    const uint8_t* data;
    size_t step;
    double scaleX, scaleY; ///< Source pixels for each output pixel.
    int cols, rows;
    int left, top;     ///< The resized copy's corner: positive when padded, negative when cropped.
    int width, height; ///< The resized copy's size.
};

/// What all the images of a launch share.
struct SourceFormat {
    int depth;
    int channels;
    int pixelBytes;
    bool nearest;
};

/// An output of any layout. Per-channel arrays are in the source's channel order.
struct TensorArgs {
    uint8_t* data;
    size_t imageStep;
    size_t rowStep;
    size_t channelOffset[kMaxChannels];
    int pixelStep;
    int width, height;
    int channels;
    int depth;
    bool interleaved;
    bool swapRB;
    bool aligned; ///< Whether every whole run may be stored with wide accesses.
    float mean[kMaxChannels];
    float scale[kMaxChannels];
    float border[kMaxChannels]; ///< Already normalised.
    float quantScale;
};

/// A block covers blockWidth runs across and blockHeight * rowsPerThread rows.
struct TileShape {
    int blockWidth;
    int blockHeight;
    int rowsPerThread;
};

struct ResampleJob {
    TensorArgs output;
    SourceFormat format;
    TileShape tile;
};

} // namespace cv::warpcv::device
