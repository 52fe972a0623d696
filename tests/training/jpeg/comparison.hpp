// SPDX-License-Identifier: Apache-2.0
#pragma once

#include "support/backend.hpp"
#include "support/checks.hpp"
#include "training/jpeg/files.hpp"

#include <opencv2/imgcodecs.hpp>
#include <opencv2/warpcv/jpeg.hpp>

namespace support {

/// On the emulator cv::imdecode stands in for nvJPEG, so only a GPU tests the bound on its pixels.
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

constexpr int kJpegEngines[] = {cv::warpcv::JPEG_ENGINE_KERNELS, cv::warpcv::JPEG_ENGINE_HARDWARE};

inline std::string nameOfJpegEngine(const testing::TestParamInfo<int>& engine)
{
    return engine.param == cv::warpcv::JPEG_ENGINE_KERNELS ? "Kernels" : "Hardware";
}

class WithJpegEngine : public testing::TestWithParam<int> {
protected:
    const cv::warpcv::JpegDecoder decoder{size_t{1} << 28, GetParam()};
};

} // namespace support
