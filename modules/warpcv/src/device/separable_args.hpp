// SPDX-License-Identifier: Apache-2.0
// What the host tells the separable resampling kernel.
#pragma once

#include "device/image.hpp"
#include "device/warp_size.hpp"

namespace cv::warpcv::device {

constexpr int kMaxSeparableThreads = 256;

/// How many elements of a row one thread makes.
constexpr int separableRunLength(int taps, int elementBytes)
{
    if (taps > 5)
        return elementBytes == 1 ? 4 : 2;
    return taps == 2 && elementBytes == 1 ? 8 : 4;
}

/// The room for one output row's taps in shared memory. Area filters have 0 taps.
constexpr int rowTapsBytes(int taps)
{
    return taps == 0 ? 32 : (taps + 4) / 4 * 16;
}

/// How one axis of the output lies over the source. Each filter reads the form that it needs.
struct ResizeAxis {
    double scale;   ///< Source pixels for each output pixel.
    double inverse; ///< As the caller gave it.
    float step;     ///< The scale as cv::cuda holds it.
    int length;     ///< Of the source.
    int outputs;
};

struct SeparableJob {
    Image src, dst;
    ResizeAxis across, down;
    int channels;
    int rowsPerThread;
    int stagingStep;
    bool packed; ///< A thread's elements lie side by side, and are aligned to be stored at once.
};

} // namespace cv::warpcv::device
