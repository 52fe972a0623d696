// SPDX-License-Identifier: Apache-2.0
#include "opencv2/warpcv/blob_regions.hpp"
#include "runtime/call.hpp"

#include <algorithm>
#include <cmath>
#include <complex>

namespace cv::warpcv {
namespace {

std::vector<Range> tileSpans(int length, int tile, double overlap)
{
    const int side = std::min(tile, length);
    const int step = tile - static_cast<int>(overlap * tile);
    std::vector<Range> spans;
    for (int64_t start = 0; start < length - side; start += step)
        spans.emplace_back(start, start + side);
    spans.emplace_back(length - side, length);
    return spans;
}

} // namespace

std::vector<Rect> tileImage(const Size& imageSize, const Size& tileSize, double overlap)
{
    if (imageSize.empty() || tileSize.empty() || !(overlap >= 0 && overlap < 1))
        detail::Caller("warpcv::tileImage")
            .fail(Error::StsOutOfRange,
                  cv::format("the image is %dx%d, a tile %dx%d and the overlap %g; sizes must be "
                             "positive, and the overlap at least 0 and below 1",
                             imageSize.width, imageSize.height, tileSize.width, tileSize.height,
                             overlap));
    const std::vector<Range> across = tileSpans(imageSize.width, tileSize.width, overlap);
    std::vector<Rect> tiles;
    for (const Range& rows : tileSpans(imageSize.height, tileSize.height, overlap)) {
        for (const Range& columns : across)
            tiles.emplace_back(columns.start, rows.start, columns.size(), rows.size());
    }
    return tiles;
}

Matx23d getFaceAlignment(const std::vector<Point2f>& landmarks, int side)
{
    using Complex = std::complex<double>;
    constexpr int kPoints = 5;
    constexpr Complex kTemplate[kPoints] = {{38.2946, 51.6963},
                                            {73.5318, 51.5014},
                                            {56.0252, 71.7366},
                                            {41.5493, 92.3655},
                                            {70.7299, 92.2041}};
    const detail::Caller caller("warpcv::getFaceAlignment");
    if (landmarks.size() != kPoints)
        caller.fail(Error::StsBadSize,
                    cv::format("there are %zu landmarks; there must be 5", landmarks.size()));
    if (side <= 0 || (side % 112 != 0 && side % 128 != 0))
        caller.fail(Error::StsBadSize,
                    cv::format("side is %d; it must be a positive multiple of 112 or 128", side));
    const bool wide = side % 112 != 0;
    const auto to = [=](int i) {
        return wide ? (kTemplate[i] + 8.0) * (side / 128.0) : kTemplate[i] * (side / 112.0);
    };
    const auto from = [&](int i) { return Complex(landmarks[i].x, landmarks[i].y); };

    // A similarity is a complex factor and a shift, so the fit is a linear regression.
    Complex fromSum;
    Complex toSum;
    for (int i = 0; i < kPoints; ++i) {
        fromSum += from(i);
        toSum += to(i);
    }
    const Complex fromMean = fromSum / 5.0;
    Complex covariance;
    double variance = 0;
    for (int i = 0; i < kPoints; ++i) {
        covariance += std::conj(from(i) - fromMean) * to(i);
        variance += std::norm(from(i) - fromMean);
    }
    if (!std::isnormal(variance))
        caller.fail(Error::StsBadArg, "the landmarks must be finite, and not all the same point");
    const Complex factor = covariance / variance;
    const Complex shift = toSum / 5.0 - factor * fromMean;
    return {factor.real(), -factor.imag(), shift.real(),
            factor.imag(), factor.real(),  shift.imag()};
}

} // namespace cv::warpcv
