// SPDX-License-Identifier: Apache-2.0
#include "arithm/elementwise/reference.hpp"

#include "support/images.hpp"

#include <opencv2/imgproc.hpp>

#include <climits>

namespace support {

using cv::Mat;

Mat inDoubles(const Mat& image)
{
    return withDepth(image, CV_64F);
}

Mat inDepth(const Mat& doubles, int depth)
{
    Mat values = doubles.clone();
    if (depth <= CV_32S) {
        for (double& value : cv::Mat_<double>(values.reshape(1)))
            value = std::isnan(value) ? 0 : std::clamp<double>(value, INT_MIN, INT_MAX);
    }
    values.convertTo(values, depth);
    return values;
}

Mat evaluate(const Formula& formula, const Mat& a, const Mat& b, int depth)
{
    Mat result = inDoubles(a);
    const Mat second = inDoubles(b);
    auto* first = result.ptr<double>();
    std::transform(first, first + result.total() * result.channels(), second.ptr<double>(), first,
                   formula);
    return inDepth(result, depth);
}

Mat evaluate(const Formula& formula, const Mat& a)
{
    return evaluate(formula, a, Mat::zeros(a.size(), a.type()), a.depth());
}

Mat filledLike(const Mat& like, const cv::Scalar& value)
{
    return {like.size(), CV_64FC(like.channels()), value};
}

testing::AssertionResult nearlyExact(const Mat& actual, const Mat& expected, double magnitude)
{
    if (expected.empty() || actual.size != expected.size || actual.type() != expected.type())
        return testing::AssertionFailure()
               << "got " << actual.size << " " << cv::typeToString(actual.type());
    const int depth = expected.depth();
    const double relative = depth == CV_64F ? 1e-14 : depth == CV_16F ? 1e-3 : 5e-7;
    const double level = depth <= CV_32S ? 1 : depth == CV_16F ? 1e-7 : 1e-44;
    const Mat got = inDoubles(actual);
    const Mat wanted = inDoubles(expected);
    for (size_t i = 0; i < got.total() * got.channels(); ++i) {
        const double value = got.ptr<double>()[i];
        const double exact = wanted.ptr<double>()[i];
        const double tolerance = std::max(level, relative * std::max(std::abs(exact), magnitude));
        const bool same = value == exact || (std::isnan(value) && std::isnan(exact));
        if (!same && !(std::isfinite(exact) && std::abs(value - exact) <= tolerance))
            return testing::AssertionFailure()
                   << "element " << i << " is " << value << ", not " << exact;
    }
    return testing::AssertionSuccess();
}

Formula formulas::relation(int cmpop)
{
    return [cmpop](double a, double b) {
        const bool holds[] = {a == b, a > b, a >= b, a < b, a <= b, a != b};
        return holds[cmpop] ? 255 : 0;
    };
}

Formula formulas::thresholded(int type, double maxval)
{
    return [=](double a, double threshold) {
        const double above[] = {maxval, 0, threshold, a, 0};
        const double rest[] = {0, maxval, a, 0, a};
        return a > threshold ? above[type] : rest[type];
    };
}

} // namespace support
