// SPDX-License-Identifier: Apache-2.0
#include "imgproc/edges/reference.hpp"

#include <opencv2/imgproc.hpp>

namespace support {
namespace {

using namespace cv;

Point directionOf(double dx, double dy)
{
    constexpr double kFlat = 13573.0 / 32768;
    if (std::abs(dy) < std::abs(dx) * kFlat)
        return {1, 0};
    if (std::abs(dy) > std::abs(dx) * (kFlat + 2))
        return {0, 1};
    return {dx * dy < 0 ? -1 : 1, 1};
}

} // namespace

Mat referenceCanny(const Mat_<double>& dx, const Mat_<double>& dy, double low, double high,
                   bool euclidean)
{
    const auto strength = [&](Point at) {
        return euclidean ? std::sqrt(dx(at) * dx(at) + dy(at) * dy(at))
                         : std::abs(dx(at)) + std::abs(dy(at));
    };
    Mat_<uchar> ridges = Mat::zeros(dx.size(), CV_8U);
    std::vector<Point> strong;
    for (Point at(1, 1); at.y < dx.rows - 1; ++at.y) {
        for (at.x = 1; at.x < dx.cols - 1; ++at.x) {
            const Point step = directionOf(dx(at), dy(at));
            if (strength(at) <= std::max(low, strength(at - step)) ||
                strength(at) < strength(at + step))
                continue;
            ridges(at) = 1;
            if (strength(at) > high)
                strong.push_back(at);
        }
    }
    for (const Point seed : strong) {
        if (ridges(seed) == 1)
            floodFill(ridges, seed, 2, nullptr, 0, 0, 8);
    }
    return ridges == 2;
}

Mat referenceCanny(const Mat& src, double low, double high, int aperture, bool euclidean)
{
    Mat dx;
    Mat dy;
    Sobel(src.clone(), dx, CV_64F, 1, 0, aperture, 1, 0, BORDER_REPLICATE);
    Sobel(src.clone(), dy, CV_64F, 0, 1, aperture, 1, 0, BORDER_REPLICATE);
    return referenceCanny(dx, dy, low, high, euclidean);
}

} // namespace support
