// SPDX-License-Identifier: Apache-2.0
// What the host tells the kernel for a batch of images with a matrix each.
#pragma once

#include "device/region_args.hpp"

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
    ResampleJob resample; ///< It does not round: that is for a pixel's mean, not for its samples.
    Outside outside;
    float highest;     ///< What the mean is clamped to, if it is rounded. Otherwise 0.
    bool readsByWords; ///< Only for linear samples of 8UC3 that keep their channels.
    uint8_t supersampling[kAffineImagesPerLaunch];
    AffineImage images[kAffineImagesPerLaunch];
};

} // namespace cv::warpcv::device
