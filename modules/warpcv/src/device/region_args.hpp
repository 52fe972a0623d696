// SPDX-License-Identifier: Apache-2.0
// What the host tells the kernels for regions of one image.
#pragma once

#include "device/placement.hpp"
#include "device/resample_args.hpp"

namespace cv::warpcv::device {

/// How much of a list on the host travels in one launch's argument.
constexpr int kRegionNumbersPerLaunch = 384;

/// What stands in for a pixel outside the image.
struct Outside {
    Border border;
    float value[kMaxChannels]; ///< In the image's units.
};

/// A list in device memory, or none if `data` is null.
struct RegionList {
    const uint8_t* data;
    size_t step;
    const uint8_t* count;
    uint8_t* transforms;
};

struct RegionJob {
    ResampleJob resample;
    PlanarSource source; ///< Its placement is not used.
    Fitting fitting;
    Outside outside;
    RegionList list;
    int firstSlot; ///< Of the list in device memory.
    int numbersPerRegion;
    bool mapsToImage;
    double numbers[kRegionNumbersPerLaunch];
};

} // namespace cv::warpcv::device
