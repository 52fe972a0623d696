// SPDX-License-Identifier: Apache-2.0
#include "warping/reference.hpp"

#include "support/images.hpp"

#include <cmath>
#include <vector>

namespace support {
namespace {

using cv::Mat;

struct Tap {
    int index;
    double weight;
};

using Taps = std::vector<Tap>;

double kernel(int interpolation, double distance)
{
    const double d = std::abs(distance);
    if (interpolation == cv::INTER_LINEAR)
        return 1 - d;
    if (interpolation == cv::INTER_CUBIC)
        return d <= 1 ? 1.5 * d * d * d - 2.5 * d * d + 1
                      : -0.5 * d * d * d + 2.5 * d * d - 4 * d + 2;
    return d == 0 ? 1 : 4 * std::sin(CV_PI * d) * std::sin(CV_PI * d / 4) / (CV_PI * CV_PI * d * d);
}

Taps tapsAround(double position, int interpolation)
{
    if (interpolation == cv::INTER_NEAREST)
        return {{static_cast<int>(position), 1}};
    const int radius = interpolation; // The linear, cubic and Lanczos flags equal their radii.
    Taps taps;
    for (int i = cvFloor(position) + 1 - radius; i <= cvFloor(position) + radius; ++i)
        taps.push_back({i, kernel(interpolation, position - i)});
    return taps;
}

Taps tapsOfResize(int output, float step, int length, int interpolation)
{
    const auto index = static_cast<float>(output);
    if (interpolation == cv::INTER_LANCZOS4)
        return tapsAround(std::fma(index + 0.5F, step, -0.5F), interpolation);
    const float begin = index * step;
    if (interpolation != cv::INTER_AREA)
        return tapsAround(begin, interpolation);
    const double end = std::min<double>(begin + step, length);
    Taps taps;
    for (int i = cvFloor(begin); i < end; ++i)
        taps.push_back({i, std::min(i + 1.0, end) - std::max<double>(i, begin)});
    return taps;
}

/// Lagrange interpolation through 1, 2 or 4 pixels.
Taps tapsOfRotate(double position, int interpolation)
{
    Taps taps =
        tapsAround(interpolation == cv::INTER_NEAREST ? position + 0.5 : position, interpolation);
    for (Tap& tap : taps) {
        tap.weight = 1;
        for (const Tap& other : taps)
            tap.weight *= &other == &tap ? 1 : (position - other.index) / (tap.index - other.index);
    }
    return taps;
}

/// Writes the weighted mean of a CV_64F image's pixels.
void sample(const Mat& image, const Taps& across, const Taps& down, int borderMode,
            const cv::Scalar& borderValue, double* result)
{
    cv::Scalar sum;
    double total = 0;
    for (const Tap& row : down) {
        for (const Tap& column : across) {
            const int y = cv::borderInterpolate(row.index, image.rows, borderMode);
            const int x = cv::borderInterpolate(column.index, image.cols, borderMode);
            const double* pixel = x < 0 || y < 0 ? borderValue.val : image.ptr<double>(y, x);
            for (int c = 0; c < image.channels(); ++c)
                sum[c] += pixel[c] * row.weight * column.weight;
            total += row.weight * column.weight;
        }
    }
    for (int c = 0; c < image.channels(); ++c)
        result[c] = sum[c] / total;
}

} // namespace

Mat referenceResize(const Mat& src, cv::Size size, int interpolation, double fx, double fy)
{
    if (size == src.size())
        return src.clone();
    const auto stepX =
        static_cast<float>(1 / (fx > 0 ? fx : static_cast<double>(size.width) / src.cols));
    const auto stepY =
        static_cast<float>(1 / (fy > 0 ? fy : static_cast<double>(size.height) / src.rows));
    if (interpolation == cv::INTER_AREA && (stepX <= 1 || stepY <= 1))
        interpolation = cv::INTER_LINEAR;
    const Mat image = withDepth(src, CV_64F);
    Mat result(size, image.type());
    for (int x = 0; x < size.width; ++x) {
        const Taps across = tapsOfResize(x, stepX, src.cols, interpolation);
        for (int y = 0; y < size.height; ++y)
            sample(image, across, tapsOfResize(y, stepY, src.rows, interpolation),
                   cv::BORDER_REPLICATE, {}, result.ptr<double>(y, x));
    }
    return withDepth(result, src.depth());
}

Mat referenceRemap(const Mat& src, const Mat& map, int interpolation, int borderMode,
                   const cv::Scalar& borderValue)
{
    const Mat image = withDepth(src, CV_64F);
    Mat result(map.size(), image.type());
    for (int y = 0; y < map.rows; ++y) {
        for (int x = 0; x < map.cols; ++x) {
            const auto at = map.at<cv::Point2f>(y, x);
            sample(image, tapsAround(at.x, interpolation), tapsAround(at.y, interpolation),
                   borderMode, borderValue, result.ptr<double>(y, x));
        }
    }
    return withDepth(result, src.depth());
}

Mat referenceMap(const cv::Matx33f& inverse, cv::Size size)
{
    cv::Mat_<cv::Point2f> map(size);
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            const auto times = [&](int row) {
                return std::fma(inverse(row, 0), static_cast<float>(x),
                                inverse(row, 1) * static_cast<float>(y)) +
                       inverse(row, 2);
            };
            map(y, x) = cv::Point2f(times(0), times(1)) * (1 / times(2));
        }
    }
    return std::move(map);
}

Mat referenceRotate(const Mat& src, cv::Size size, double angle, cv::Point2d shift,
                    int interpolation)
{
    const double c = std::cos(angle * CV_PI / 180);
    const double s = std::sin(angle * CV_PI / 180);
    const cv::Mat_<cv::Point2f> map = referenceMap(
        cv::Matx33d(c, -s, s * shift.y - c * shift.x, s, c, -s * shift.x - c * shift.y, 0, 0, 1),
        size);
    const Mat image = withDepth(src, CV_64F);
    Mat result = Mat::zeros(size, image.type());
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            const cv::Point2d at = map(y, x);
            if (at.x >= -0.5 && at.x <= src.cols - 1 && at.y >= -0.5 && at.y <= src.rows - 1)
                sample(image, tapsOfRotate(std::max(at.x, 0.0), interpolation),
                       tapsOfRotate(std::max(at.y, 0.0), interpolation), cv::BORDER_REPLICATE, {},
                       result.ptr<double>(y, x));
        }
    }
    return withDepth(result, src.depth());
}

Mat referencePyramid(const Mat& src, bool up)
{
    // The CPU's pyrUp has a rule of its own for a single column.
    const Mat image = withDepth(up && src.cols == 1 ? cv::repeat(src, 1, 2) : src, CV_64F);
    Mat result;
    if (up)
        cv::pyrUp(image, result);
    else
        cv::pyrDown(image, result);
    return withDepth(up ? result.colRange(0, 2 * src.cols) : result, src.depth());
}

Mat cpuResize(const Mat& src, cv::Size size, int interpolation, double fx, double fy)
{
    Mat result;
    cv::resize(src.depth() == CV_16F ? withDepth(src, CV_32F) : src, result, size, fx, fy,
               interpolation);
    return withDepth(result, src.depth());
}

} // namespace support
