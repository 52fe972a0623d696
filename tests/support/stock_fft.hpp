// SPDX-License-Identifier: Apache-2.0
#pragma once

#include <opencv2/cudaarithm.hpp>

namespace support {

/// Whether OpenCV was built with cuFFT, without which it has almost no template matching.
inline bool stockHasFft()
{
    static const bool has = [] {
        try {
            return !cv::cuda::createConvolution().empty();
        } catch (const cv::Exception&) {
            return false;
        }
    }();
    return has;
}

} // namespace support
