// SPDX-License-Identifier: Apache-2.0
#pragma once

#include <opencv2/core.hpp>
#include <vector>

namespace cv::warpcv::detail {

/// A greedy minimum-distance test: admits a point only if no point admitted earlier is too close.
class Spacing {
public:
    /// Points must lie within `extent`. The `expected` count only sets the search grid's cell size.
    Spacing(double minDistance, Size extent, int expected);

    bool admit(Point2f point);

private:
    struct Admitted {
        Point2f point;
        int earlierInCell;
    };

    double minDistanceSquared_;
    double cellSide_;
    Mat_<int> latestInCell_; ///< Each cell's list head, with a border of empty cells.
    std::vector<Admitted> admitted_;
};

} // namespace cv::warpcv::detail
