// SPDX-License-Identifier: Apache-2.0
// Both subtractors on the CPU, one pixel at a time, with cv::cuda's conventions and roundings.
#pragma once

#include <opencv2/warpcv/background_model.hpp>

#include <vector>

namespace support {

class ReferenceSubtractor {
public:
    explicit ReferenceSubtractor(const cv::warpcv::detail::MogSettings& settings)
        : mog(settings), isSecond_(false)
    {
    }
    explicit ReferenceSubtractor(const cv::warpcv::detail::Mog2Settings& settings)
        : mog2(settings), isSecond_(true)
    {
    }

    /// Every frame has the same size and type. The rate is under 1, and is not 0.
    cv::Mat apply(const cv::Mat& frame, double rate = -1);

    cv::Mat background() const;

    cv::warpcv::detail::MogSettings mog;
    cv::warpcv::detail::Mog2Settings mog2;

    struct Mode {
        float weight = 0, key = 0;
        cv::Vec4f mean;
        cv::Vec3f variance;
    };
    using Modes = std::vector<Mode>;

private:
    bool isSecond_;
    std::vector<Modes> pixels_;
    cv::Size size_;
    int type_ = 0;
    int frames_ = 0;
};

} // namespace support
