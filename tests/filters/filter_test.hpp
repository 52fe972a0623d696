// SPDX-License-Identifier: Apache-2.0
#pragma once

#include "filters/reference.hpp"
#include "support/checks.hpp"
#include "support/images.hpp"
#include "support/kernel_choice.hpp"

#include <gtest/gtest.h>
#include <opencv2/warpcv.hpp>

namespace support {

class FilterTest : public testing::Test {
protected:
    cv::Mat applied(const cv::Ptr<cv::cuda::Filter>& filter, const cv::Mat& src)
    {
        cv::cuda::GpuMat dst;
        filter->apply(uploadAsRoi(random, src), dst);
        return cv::Mat(dst);
    }

    int randomType()
    {
        const int depth =
            pick(random, {CV_8U, CV_8U, CV_8S, CV_16U, CV_16S, CV_32S, CV_16F, CV_32F, CV_64F});
        return CV_MAKETYPE(depth, random.uniform(1, 5));
    }

    int randomBorder() { return random.uniform(0, cv::BORDER_REFLECT_101 + 1); }

    Surroundings randomSurroundings(cv::Size kernel)
    {
        const int border = randomBorder();
        return {{random.uniform(-1, kernel.width), random.uniform(-1, kernel.height)},
                border,
                border,
                {9, 80, 120, 31}};
    }

    /// Weights whose absolute values add up to 1, which keeps a result in its source's range.
    cv::Mat randomKernel(cv::Size size)
    {
        cv::Mat kernel(size, CV_32F);
        random.fill(kernel, cv::RNG::UNIFORM, -0.3, 1);
        return kernel / cv::norm(kernel, cv::NORM_L1);
    }

    static std::string describe(const cv::Mat& src, cv::Size kernel)
    {
        return cv::format("%dx%d %s under %dx%d", src.cols, src.rows,
                          cv::typeToString(src.type()).c_str(), kernel.width, kernel.height);
    }

    cv::RNG random{6};
};

} // namespace support
