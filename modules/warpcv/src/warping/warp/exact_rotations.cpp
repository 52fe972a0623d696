// SPDX-License-Identifier: Apache-2.0
#include "warping/warp/exact_rotations.hpp"

#include <algorithm>
#include <cmath>

namespace cv::warpcv::detail {

std::optional<Matx33d> exactAxisAlignedForm(const Matx33d& toSource, Size size)
{
    // Half-pixel shifts and power-of-two zooms give entries that are multiples of this.
    constexpr double kQuantum = 1.0 / 16;
    // These allow for an angle computed from six digits of pi, yet stay below the 1/32 pixel to
    // which the CPU rounds positions.
    constexpr double kRelativeNoise = 1e-5;
    constexpr double kMaxNoise = 1.0 / 64;

    Matx33d exact = toSource * (1 / toSource(2, 2));
    const Vec3d extent(size.width, size.height, 1);
    double maxTerm = 0;
    for (int i = 0; i < 6; ++i)
        maxTerm = std::max(maxTerm, std::abs(exact.val[i]) * extent[i % 3]);
    const double noise = std::min(kRelativeNoise * maxTerm, kMaxNoise);
    for (int row = 0; row < 3; ++row) {
        for (int column = 0; column < 3; ++column) {
            // How far a position moves if this entry changes by 1.
            const double leverage = extent[column] * (row == 2 ? maxTerm : 1);
            const double meant = std::round(exact(row, column) / kQuantum) * kQuantum;
            if (std::abs(exact(row, column) - meant) * leverage <= noise)
                exact(row, column) = meant;
        }
    }
    const bool upright = exact(0, 1) == 0 && exact(1, 0) == 0;
    const bool sideways = exact(0, 0) == 0 && exact(1, 1) == 0;
    if ((upright || sideways) && exact(2, 0) == 0 && exact(2, 1) == 0 && exact(2, 2) == 1)
        return exact;
    return std::nullopt;
}

} // namespace cv::warpcv::detail
