// SPDX-License-Identifier: Apache-2.0
#include "stereo/reference.hpp"

#include <opencv2/imgproc.hpp>

namespace support {
namespace {

using namespace cv;
using warpcv::detail::BlockSettings;

Mat1d filtered(const Mat1d& image, const Mat& kernel)
{
    Mat1d result;
    filter2D(image, result, -1, kernel, {-1, -1}, 0, BORDER_REPLICATE);
    return result;
}

Mat1d windowSums(const Mat1d& image, int side)
{
    Mat1d sums;
    boxFilter(image, sums, -1, {side, side}, {-1, -1}, false, BORDER_REPLICATE);
    return sums;
}

Mat1d prefiltered(const BlockSettings& settings, const Mat1d& image)
{
    Mat1d response;
    if (settings.preFilterType == BlockSettings::kXSobel) {
        response = filtered(image, Mat1d({3, 3}, {-1, 0, 1, -2, 0, 2, -1, 0, 1}));
    } else if (settings.preFilterType == BlockSettings::kNormalizedResponse) {
        const int ratio = settings.preFilterSize * settings.preFilterSize / 8;
        const int weight = (1024 + ratio) / (2 * ratio);
        response = filtered(image, Mat1d({3, 3}, {0, 1, 0, 1, 4, 1, 0, 1, 0})) * ratio -
                   windowSums(image, settings.preFilterSize | 1);
        for (double& value : response)
            value = std::floor(value * weight / 1024);
    } else {
        return image;
    }
    const double cap = settings.preFilterCap;
    for (double& value : response)
        value = std::min(std::clamp(value, -cap, cap) + cap, 255.0);
    return response;
}

int winnerAmong(const std::vector<double>& sums, int uniquenessRatio)
{
    int best = 0;
    for (int d = 1; d < static_cast<int>(sums.size()); ++d) {
        if (sums[d] < sums[best] || (sums[d] == sums[best] && d / 8 == best / 8))
            best = d;
    }
    const float limit =
        (1 + static_cast<float>(uniquenessRatio) / 100) * static_cast<float>(sums[best]);
    for (int d = 0; uniquenessRatio > 0 && d < static_cast<int>(sums.size()); ++d) {
        if (std::abs(d - best) > 1 && static_cast<float>(sums[d]) <= limit)
            return 0;
    }
    return best;
}

} // namespace

Mat referenceMatch(const BlockSettings& settings, const Mat& left, const Mat& right)
{
    const Mat1d first = prefiltered(settings, left);
    const Mat1d second = prefiltered(settings, right);
    const int side = settings.blockSize;
    std::vector<Mat1d> planes;
    for (int d = 0; d < settings.numDisparities; ++d) {
        Mat1d shifted;
        copyMakeBorder(second, shifted, 0, 0, d, 0, BORDER_CONSTANT);
        const Mat1d difference = first - shifted.colRange(0, first.cols);
        planes.push_back(windowSums(difference.mul(difference), side));
    }
    const Mat1d slopes =
        abs(filtered(first, Mat1d({4, 1}, {1, 3, 3, 1}) * Mat1d({1, 4}, {-1, -1, 1, 1})));
    const Mat1d texture = windowSums(slopes, side) / 4;

    Mat1b disparity(left.size(), 0);
    std::vector<double> sums(planes.size());
    for (int y = side / 2; y < left.rows - side / 2; ++y) {
        for (int x = settings.numDisparities + side / 2; x < left.cols - side / 2; ++x) {
            for (size_t d = 0; d < sums.size(); ++d)
                sums[d] = planes[d](y, x);
            if (texture(y, x) >= 1.0 * settings.textureThreshold * side * side)
                disparity(y, x) = winnerAmong(sums, settings.uniquenessRatio);
        }
    }
    return disparity;
}

} // namespace support
