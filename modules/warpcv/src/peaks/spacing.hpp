// SPDX-License-Identifier: Apache-2.0
#pragma once

#include <opencv2/core.hpp>
#include <vector>

namespace cv::warpcv::detail {

/// Admits points one by one, so long as they keep their distance from those admitted before.
class Spacing {
public:
    /// Points are within `extent`. `expected` only chooses how fine a grid they are sorted into.
    Spacing(double leastDistance, Size extent, int expected);

    bool admit(Point2f point);

private:
    struct Admitted {
        Point2f point;
        int earlierInCell;
    };

    double leastSquared_;
    double cellSide_;
    Mat_<int> latestInCell_; ///< With a rim of empty cells.
    std::vector<Admitted> admitted_;
};

} // namespace cv::warpcv::detail
