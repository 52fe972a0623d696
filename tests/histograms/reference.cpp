// SPDX-License-Identifier: Apache-2.0
#include "histograms/reference.hpp"

#include <algorithm>
#include <numeric>

namespace support {

cv::Mat histogramOf(const cv::Mat& src, const std::vector<double>& levels, int channel,
                    const cv::Mat& mask)
{
    cv::Mat values;
    src.convertTo(values, CV_64F);
    cv::Mat_<int> counts(1, static_cast<int>(levels.size()) - 1, 0);
    for (int y = 0; y < src.rows; ++y) {
        for (int x = 0; x < src.cols; ++x) {
            const double value = values.ptr<double>(y, x)[channel];
            if (value >= levels.front() && value < levels.back() &&
                (mask.empty() || mask.at<uchar>(y, x) != 0))
                ++counts(static_cast<int>(std::upper_bound(levels.begin(), levels.end(), value) -
                                          levels.begin()) -
                         1);
        }
    }
    return counts;
}

std::vector<double> evenLevelsOf(int gaps, int lowest, int highest)
{
    std::vector<double> levels(gaps + 1);
    levels[0] = lowest;
    for (int unit = 0; unit < highest - lowest; ++unit)
        ++levels[1 + unit % gaps];
    std::partial_sum(levels.begin(), levels.end(), levels.begin());
    return levels;
}

std::vector<double> evenBinsOf(int bins, int lowest, int highest)
{
    const double width = std::max(std::floor((static_cast<double>(highest) - lowest) / bins), 1.0);
    std::vector<double> levels(bins + 1);
    for (int i = 0; i <= bins; ++i)
        levels[i] = std::min<double>(lowest + i * width, highest);
    return levels;
}

} // namespace support
