// SPDX-License-Identifier: Apache-2.0
// The arguments of the kernel for a batch in which each image has its own affine matrix.
#pragma once

#include "inference/blob/kernels/region_args.hpp"

namespace cv::warpcv::device {

constexpr int kAffineImagesPerLaunch = 32;
constexpr int kMaxSupersampling = 16;

struct AffineImage {
    const uint8_t* data;
    size_t step;
    ChromaPlanes chroma;
    int cols, rows;
    double toImage[6];
};

struct AffineJob {
    ResampleJob resample; ///< `rounds` is false: only a pixel's mean is rounded, not its samples.
    Outside outside;
    float highest;     ///< The maximum to which a rounded mean is clamped, or 0 for no rounding.
    bool readsByWords; ///< Use 32-bit loads. Only for linear interpolation of 8UC3 to 3 channels.
    uint8_t supersampling[kAffineImagesPerLaunch];
    AffineImage images[kAffineImagesPerLaunch];
};

} // namespace cv::warpcv::device
