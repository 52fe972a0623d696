// SPDX-License-Identifier: Apache-2.0
// What the host tells the resampling kernel.
#pragma once

#include "device/image.hpp"

#include <cuda_runtime_api.h>

#include <cstddef>
#include <cstdint>

namespace cv::warpcv::device {

constexpr int kMaxResampleThreads = 256;

/// The size of a tabulated column or row, in shared memory.
constexpr int kTapBytes = 16;

/// The unit in which a source is copied to shared memory.
constexpr int kStagingChunk = 16;

/// The room that a staged row needs, since it can start anywhere in its first chunk.
__host__ __device__ constexpr int stagingStep(int rowBytes)
{
    return (rowBytes + 2 * kStagingChunk - 2) & -kStagingChunk;
}

/// What one grey level is worth in ByteSampler's arithmetic. Being a power of two, it can be folded
/// into the mean and scale without changing how they round.
constexpr float kByteUnit = 0x1p-22F;

/// The output pixels that one thread produces in each of its rows.
constexpr int resampleRunLength(int channels, bool staged)
{
    return staged || channels == 1 ? 4 : 2;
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
    float mean[kMaxChannels];
    float scale[kMaxChannels];
    float border[kMaxChannels]; ///< Already normalised.
    float quantScale;
};

/// What one block covers, and how. See resample.cuh.
struct TileShape {
    int width, height; ///< In output pixels.
    int rowsPerThread;
    int stagingStep; ///< Bytes between source rows in shared memory.
    bool wideStores; ///< Whether every whole run is aligned well enough to be stored at once.
};

struct ResampleJob {
    TensorArgs output;
    SourceFormat format;
    TileShape tile;
};

} // namespace cv::warpcv::device
