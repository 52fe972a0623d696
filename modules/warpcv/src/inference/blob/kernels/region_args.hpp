// SPDX-License-Identifier: Apache-2.0
// The arguments of the kernels for regions of one image.
#pragma once

#include "inference/blob/kernels/resample_args.hpp"
#include "inference/placement.hpp"

namespace cv::warpcv::device {

/// How many numbers of a host-side list of regions fit in one kernel's argument.
constexpr int kRegionNumbersPerLaunch = 384;

/// The border mode and value for pixels outside the image.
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
    int firstSlot; ///< The index of this launch's first region in `list`.
    int numbersPerRegion;
    bool mapsToImage;
    double numbers[kRegionNumbersPerLaunch];
};

} // namespace cv::warpcv::device
