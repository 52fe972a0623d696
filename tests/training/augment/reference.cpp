// SPDX-License-Identifier: Apache-2.0
#include "training/augment/reference.hpp"

#include "filters/reference.hpp"
#include "support/images.hpp"

#include <opencv2/imgproc.hpp>

#include <algorithm>

namespace support {
namespace {

using namespace cv;

/// Applies `change(value, channel, place)` to each element. The result has the image's type.
template <class Change>
Mat changed(const Mat& image, Change change)
{
    Mat values = withDepth(image, CV_64F);
    for (int y = 0; y < image.rows; ++y) {
        auto* element = values.ptr<double>(y);
        for (int x = 0; x < image.cols; ++x) {
            for (int c = 0; c < image.channels(); ++c, ++element)
                *element = change(*element, c, Point(x, y));
        }
    }
    return withDepth(values, image.depth());
}

double logistic(double v)
{
    return 1 / (1 + std::exp(-12.558 * (v - 0.5)));
}

double contrastCurve(double v, bool inverse)
{
    const double span = logistic(1) - logistic(0);
    if (!inverse)
        return (logistic(v) - logistic(0)) / span;
    return v == 0 ? 0 : 0.5 - std::log(1 / (v * span + logistic(0)) - 1) / 12.558;
}

} // namespace

Mat referenceWarp(const Mat& image, const warpcv::AffineWarp& warp, Size size, int interpolation,
                  int border, const Scalar& background)
{
    const Mat values = withDepth(image, CV_64F);
    const auto at = [&](int x, int y, int c) {
        x = borderInterpolate(x, image.cols, border);
        y = borderInterpolate(y, image.rows, border);
        return x < 0 || y < 0 ? background[c] : values.ptr<double>(y, x)[c];
    };
    const auto sample = [&](const Vec2d& place, int c) {
        if (interpolation == INTER_NEAREST)
            return at(cvFloor(place[0] + 0.5), cvFloor(place[1] + 0.5), c);
        const int x = cvFloor(place[0]);
        const int y = cvFloor(place[1]);
        const auto across = [&](int row) {
            return at(x, row, c) + (at(x + 1, row, c) - at(x, row, c)) * (place[0] - x);
        };
        return across(y) + (across(y + 1) - across(y)) * (place[1] - y);
    };
    const int side = warp.supersampling;
    return changed(Mat::zeros(size, image.type()), [&](double sum, int c, Point pixel) {
        for (int j = 0; j < side; ++j) {
            for (int i = 0; i < side; ++i)
                sum += sample(warp.inverse * Vec3d(pixel.x + (i + 0.5) / side - 0.5,
                                                   pixel.y + (j + 0.5) / side - 0.5, 1),
                              c);
        }
        return sum / side / side;
    });
}

Mat referenceLighting(const Mat& image, const warpcv::Lighting& lighting,
                      const warpcv::ValueRange& range)
{
    return changed(image, [&](double value, int c, Point /*pixel*/) {
        const double span = range.white[c] - range.black[c];
        double v = std::clamp((value - range.black[c]) / span, 0.0, 1.0);
        v += std::abs(lighting.contrast) * (contrastCurve(v, lighting.contrast < 0) - v);
        return range.black[c] + span * std::pow(v, lighting.gamma * lighting.channelGamma[c]);
    });
}

Mat referenceBlur(const Mat& image, double sigma, int maxSize, int border)
{
    if (sigma <= 0)
        return image.clone();
    const int size = std::min(std::max(3, static_cast<int>(6.6 * sigma - 2.3) | 1), maxSize);
    const Mat kernel = getGaussianKernel(size, sigma, CV_64F);
    return withDepth(correlatedSeparably(image, kernel, kernel, border), image.depth());
}

std::array<uint32_t, 4> philox(std::array<uint32_t, 4> counter, uint64_t key)
{
    const auto low = [](uint64_t wide) { return static_cast<uint32_t>(wide); };
    for (uint32_t round = 0; round < 10; ++round) {
        const uint64_t first = uint64_t{0xD2511F53} * counter[0];
        const uint64_t second = uint64_t{0xCD9E8D57} * counter[2];
        counter = {low(second >> 32) ^ counter[1] ^ (low(key) + round * 0x9E3779B9), low(second),
                   low(first >> 32) ^ counter[3] ^ (low(key >> 32) + round * 0xBB67AE85),
                   low(first)};
    }
    return counter;
}

Mat referenceNoise(Size size, int channels, const warpcv::Noise& noise, const NoiseSource& source)
{
    return changed(Mat::zeros(size, CV_64FC(channels)), [&](double /*zero*/, int c, Point pixel) {
        const uint32_t element = source.planar ? pixel.x : pixel.x * channels + c;
        const uint32_t plane = source.planar ? c : 0;
        const auto bits =
            philox({element / 4, static_cast<uint32_t>(pixel.y), plane, source.image}, source.seed);
        const auto fraction = [&](uint32_t i) { return std::ldexp(bits[i] >> 8, -24); };
        if (noise.distribution == RNG::UNIFORM)
            return noise.a[c] + (noise.b[c] - noise.a[c]) * fraction(element % 4);
        const double radius = std::sqrt(-2 * std::log(1 - fraction(element & 2)));
        const double angle = 2 * CV_PI * fraction((element & 2) + 1);
        return noise.a[c] +
               noise.b[c] * radius * (element % 2 == 0 ? std::cos(angle) : std::sin(angle));
    });
}

Mat withNoise(const Mat& image, const warpcv::Noise& noise, const NoiseSource& source)
{
    return withDepth(withDepth(image, CV_64F) +
                         referenceNoise(image.size(), image.channels(), noise, source),
                     image.depth());
}

} // namespace support
