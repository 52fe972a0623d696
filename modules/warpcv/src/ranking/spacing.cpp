// SPDX-License-Identifier: Apache-2.0
#include "ranking/spacing.hpp"

namespace cv::warpcv::detail {

Spacing::Spacing(double minDistance, Size extent, int expected)
    : minDistanceSquared_(minDistance * minDistance),
      cellSide_(
          std::max({minDistance, 1.0, std::sqrt(Size2d(extent).area() / (4.0 * expected + 1))})),
      latestInCell_(cvFloor(extent.height / cellSide_) + 3, cvFloor(extent.width / cellSide_) + 3,
                    -1)
{
}

bool Spacing::admit(Point2f point)
{
    const Point cell(std::min(cvFloor(point.x / cellSide_) + 1, latestInCell_.cols - 2),
                     std::min(cvFloor(point.y / cellSide_) + 1, latestInCell_.rows - 2));
    for (int near = 0; near < 9; ++near) {
        for (int i = latestInCell_(cell + Point(near % 3 - 1, near / 3 - 1)); i >= 0;
             i = admitted_[i].earlierInCell) {
            const Point2f apart = point - admitted_[i].point;
            if (apart.ddot(apart) < minDistanceSquared_)
                return false;
        }
    }
    admitted_.push_back({point, latestInCell_(cell)});
    latestInCell_(cell) = static_cast<int>(admitted_.size()) - 1;
    return true;
}

} // namespace cv::warpcv::detail
