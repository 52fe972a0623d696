// SPDX-License-Identifier: Apache-2.0
#include "warping/exact_turns.hpp"

#include <algorithm>
#include <cmath>

namespace cv::warpcv::detail {

std::optional<Matx33d> exactAxisAlignedForm(const Matx33d& toSource, Size size)
{
    // Multiples of this are what shifts by half a pixel and zooms by powers of two give.
    constexpr double kQuantum = 1.0 / 16;
    // Enough for an angle from six digits of pi, and less than the CPU's own steps of 1/32 pixel.
    constexpr double kRelativeNoise = 1e-5;
    constexpr double kMostNoise = 1.0 / 64;

    Matx33d exact = toSource * (1 / toSource(2, 2));
    const Vec3d extent(size.width, size.height, 1);
    double reach = 0;
    for (int i = 0; i < 6; ++i)
        reach = std::max(reach, std::abs(exact.val[i]) * extent[i % 3]);
    const double noise = std::min(kRelativeNoise * reach, kMostNoise);
    for (int row = 0; row < 3; ++row) {
        for (int column = 0; column < 3; ++column) {
            // How far a unit of this entry moves a position.
            const double leverage = extent[column] * (row == 2 ? reach : 1);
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
