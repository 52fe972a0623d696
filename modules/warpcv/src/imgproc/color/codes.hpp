// SPDX-License-Identifier: Apache-2.0
// What each colour conversion code means.
#pragma once

#include "arguments/images.hpp"
#include "imgproc/color/color_launch.hpp"

namespace cv::warpcv::detail {

/// How the output's size follows from the source's.
enum class Sampling { Full, EvenWidth, From420, To420 };

/// Conversions that share a kernel.
struct ColorFamily {
    ColorKernel* kernel;
    Choices depths;
    Choices srcChannels;
    Choices dstChannels; ///< The counts that `dcn` may ask for, or 0 if it is ignored.
    Sampling sampling = Sampling::Full;
    bool inPlace = true;
};

struct ColorCode {
    const ColorFamily* family = nullptr; ///< Null if there is no such code.
    int dstChannels = 0;
    int variant = 0;
    bool rgb = false;
};

ColorCode cvtColorCode(int code);

ColorCode demosaicingCode(int code);

} // namespace cv::warpcv::detail
