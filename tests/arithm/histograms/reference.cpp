// SPDX-License-Identifier: Apache-2.0
#include "arithm/histograms/reference.hpp"

#include <algorithm>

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
    // The range is distributed round-robin, so the first gaps get the remainder.
    const int64_t units = int64_t{highest} - lowest;
    std::vector<double> levels(gaps + 1, lowest);
    for (int gap = 0; gap < gaps; ++gap) {
        const int64_t dealt = (units + gaps - 1 - gap) / gaps;
        levels[gap + 1] = levels[gap] + static_cast<double>(dealt);
    }
    return levels;
}

} // namespace support
