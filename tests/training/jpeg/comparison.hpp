// SPDX-License-Identifier: Apache-2.0
#pragma once

#include "support/backend.hpp"
#include "support/checks.hpp"
#include "training/jpeg/files.hpp"

#include <opencv2/imgcodecs.hpp>

namespace support {

/// On the emulator cv::imdecode stands in for nvJPEG, so only a GPU tests the bound on pixels.
inline testing::AssertionResult isAsFromImread(const cv::cuda::GpuMat& image, const File& file,
                                               int flags = cv::IMREAD_COLOR)
{
    const cv::Mat actual(image);
    const cv::Mat expected = cv::imdecode(file, flags);
    if (backend::isEmulator())
        return identical(actual, expected);
    if (auto close = within(actual, expected, kJpegTolerance); !close)
        return close;
    const double mean =
        cv::norm(actual, expected, cv::NORM_L1) / expected.size().area() / expected.channels();
    return testing::AssertionResult(mean <= 0.25) << "the mean difference is " << mean;
}

} // namespace support
