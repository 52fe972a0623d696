// SPDX-License-Identifier: Apache-2.0
#include "imgproc/smoothing/reference.hpp"

#include <algorithm>
#include <utility>

#include <numeric>

namespace support {
namespace {

using namespace cv;

/// x, y and three channels.
using Mode = Vec<int, 5>;

int squaredColourDistance(const Mode& a, const Mode& b)
{
    const Vec3i apart(a[2] - b[2], a[3] - b[3], a[4] - b[4]);
    return apart.dot(apart);
}

Mode modeAt(const Mat_<Vec4b>& src, int x, int y)
{
    const Vec4b pixel = src(std::clamp(y, 0, src.rows - 1), std::clamp(x, 0, src.cols - 1));
    return {x, y, pixel[0], pixel[1], pixel[2]};
}

Mode shifted(const Mat_<Vec4b>& src, const Mode& mode, int sp, int sr)
{
    Mode sum;
    int count = 0;
    for (int y = mode[1] - sp; y <= mode[1] + sp; ++y) {
        for (int x = mode[0] - sp; x <= mode[0] + sp; ++x) {
            if (squaredColourDistance(modeAt(src, x, y), mode) <= sr * sr) {
                sum += modeAt(src, x, y);
                ++count;
            }
        }
    }
    for (int& value : sum.val)
        value = static_cast<int>(static_cast<float>(value) *
                                 (1.F / static_cast<float>(std::max(count, 1))));
    return count > 0 ? sum : mode;
}

} // namespace

Mat referenceBilateral(const Mat& src, int radius, double colourSigma, double spaceSigma,
                       int border)
{
    const int channels = src.channels();
    Mat padded;
    src.convertTo(padded, CV_64F);
    Mat means = Mat::zeros(src.size(), padded.type());
    copyMakeBorder(padded, padded, radius, radius, radius, radius, border);
    const int side = 2 * radius + 1;
    for (int pixel = 0; pixel < src.size().area(); ++pixel) {
        const Point centre(pixel % src.cols + radius, pixel / src.cols + radius);
        const auto* own = padded.ptr<double>(centre.y, centre.x);
        double* mean = means.ptr<double>() + pixel * channels;
        double weights = 0;
        for (int tap = 0; tap < side * side; ++tap) {
            const Point offset(tap % side - radius, tap / side - radius);
            if (offset.dot(offset) > radius * radius)
                continue;
            const auto* other = padded.ptr<double>(centre.y + offset.y, centre.x + offset.x);
            const auto isHole = [&](const double* values) {
                return std::isnan(std::accumulate(values, values + channels, 0.0));
            };
            if (isHole(other))
                continue;
            const double apart =
                isHole(own) ? 0 : normL1<double, double>(own, other, channels) / colourSigma;
            const double weight =
                std::exp(-(apart * apart + offset.dot(offset) / spaceSigma / spaceSigma) / 2);
            weights += weight;
            for (int c = 0; c < channels; ++c)
                mean[c] += (other[c] - mean[c]) * (weights > 0 ? weight / weights : 0);
        }
    }
    means.convertTo(means, src.depth());
    return means;
}

ShiftedModes referenceMeanShift(const Mat_<Vec4b>& src, int sp, int sr, int iterations,
                                float epsilon)
{
    ShiftedModes modes{src.clone(), Mat_<Vec2s>(src.size())};
    for (int pixel = 0; pixel < src.size().area(); ++pixel) {
        const Point at(pixel % src.cols, pixel / src.cols);
        Mode mode = modeAt(src, at.x, at.y);
        for (int i = 0; i < iterations; ++i) {
            const Mode earlier = std::exchange(mode, shifted(src, mode, sp, sr));
            const int moved = std::abs(mode[0] - earlier[0]) + std::abs(mode[1] - earlier[1]);
            if (moved == 0 ||
                static_cast<float>(moved + squaredColourDistance(mode, earlier)) <= epsilon)
                break;
        }
        modes.colours(at) = Vec4b(mode[2], mode[3], mode[4], src(at)[3]);
        modes.places(at) = Vec2s(mode[0], mode[1]);
    }
    return modes;
}

} // namespace support
