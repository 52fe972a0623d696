// SPDX-License-Identifier: Apache-2.0
// Host functions that make regions: overlapping tiles, and face alignment.
#include "opencv2/warpcv/blob_regions.hpp"
#include "runtime/scalar_checks.hpp"

#include <algorithm>
#include <cmath>
#include <complex>

namespace cv::warpcv {
namespace {

/// The tiles along one side of an image.
class TileSpans {
public:
    TileSpans(int length, int tile, double overlap)
        : side_(std::min(tile, length)), lastStart_(length - side_),
          stride_(tile - static_cast<int>(overlap * tile))
    {
    }

    int64_t count() const { return (int64_t{lastStart_} + stride_ - 1) / stride_ + 1; }
    int side() const { return side_; }
    int start(int64_t index) const
    {
        return static_cast<int>(std::min<int64_t>(index * stride_, lastStart_));
    }

private:
    int side_, lastStart_, stride_;
};

} // namespace

std::vector<Rect> tileImage(const Size& imageSize, const Size& tileSize, double overlap)
{
    const detail::Caller caller("warpcv::tileImage");
    if (imageSize.empty() || tileSize.empty() || !(overlap >= 0 && overlap < 1))
        caller.fail(Error::StsOutOfRange,
                    cv::format("the image is %dx%d, a tile %dx%d and the overlap %g; sizes must be "
                               "positive, and the overlap at least 0 and below 1",
                               imageSize.width, imageSize.height, tileSize.width, tileSize.height,
                               overlap));
    const TileSpans across(imageSize.width, tileSize.width, overlap);
    const TileSpans down(imageSize.height, tileSize.height, overlap);
    constexpr int kMaxTiles = 1 << 24;
    detail::requireWithin(caller, static_cast<double>(across.count() * down.count()), 1, kMaxTiles,
                          "the number of tiles");
    std::vector<Rect> tiles;
    tiles.reserve(across.count() * down.count());
    for (int64_t row = 0; row < down.count(); ++row) {
        for (int64_t column = 0; column < across.count(); ++column)
            tiles.emplace_back(across.start(column), down.start(row), across.side(), down.side());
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
    const bool usesTemplate128 = side % 112 != 0;
    const auto to = [=](int i) {
        return usesTemplate128 ? (kTemplate[i] + 8.0) * (side / 128.0)
                               : kTemplate[i] * (side / 112.0);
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
