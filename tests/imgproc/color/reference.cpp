// SPDX-License-Identifier: Apache-2.0
#include "imgproc/color/reference.hpp"

#include "support/checks.hpp"
#include "support/images.hpp"

#include <opencv2/warpcv/color.hpp>

#include <map>

namespace support {
namespace {

using namespace cv;

bool between(int code, int first, int last)
{
    return code >= first && code <= last;
}

/// The forward conversion that `code` inverts, if its results are not in [0, 1]. Otherwise -1.
int forwardCodeOf(int code)
{
    const std::map<int, int> firstOfPair = {
        {COLOR_HSV2BGR, COLOR_BGR2HSV}, {COLOR_HSV2BGR_FULL, COLOR_BGR2HSV},
        {COLOR_HLS2BGR, COLOR_BGR2HLS}, {COLOR_HLS2BGR_FULL, COLOR_BGR2HLS},
        {COLOR_Lab2BGR, COLOR_BGR2Lab}, {COLOR_Lab2LBGR, COLOR_BGR2Lab},
        {COLOR_Luv2BGR, COLOR_BGR2Luv}, {COLOR_Luv2LBGR, COLOR_BGR2Luv}};
    const auto found = firstOfPair.find(code & ~1);
    return found == firstOfPair.end() ? -1 : found->second;
}

/// The hue's period, or 0 if the code makes no hue.
double fullTurnOf(int code, int depth)
{
    const bool full = between(code, COLOR_BGR2HSV_FULL, COLOR_RGB2HLS_FULL);
    if (!full && (code & ~1) != COLOR_BGR2HSV && (code & ~1) != COLOR_BGR2HLS)
        return 0;
    if (depth == CV_32F)
        return 360;
    return full ? 256 : 180;
}

double fullCoverage(int depth)
{
    return std::map<int, double>{{CV_8U, 255}, {CV_16U, 65535}, {CV_32S, INT_MAX}, {CV_32F, 1}}.at(
        depth);
}

/// Porter and Duff's table: the fractions of the upper and of the lower image.
Vec2d fractionsOf(int op, double upperAlpha, double lowerAlpha)
{
    if (op == warpcv::ALPHA_PREMUL)
        return {1, 0};
    switch (op % warpcv::ALPHA_OVER_PREMUL) {
    case warpcv::ALPHA_OVER:
        return {1, 1 - upperAlpha};
    case warpcv::ALPHA_IN:
        return {lowerAlpha, 0};
    case warpcv::ALPHA_OUT:
        return {1 - lowerAlpha, 0};
    case warpcv::ALPHA_ATOP:
        return {lowerAlpha, 1 - upperAlpha};
    case warpcv::ALPHA_XOR:
        return {1 - lowerAlpha, 1 - upperAlpha};
    default:
        return {1, 1};
    }
}

} // namespace

bool isBayer(int code)
{
    return between(code, COLOR_BayerBG2BGR, COLOR_BayerGR2BGR) ||
           between(code, COLOR_BayerBG2GRAY, COLOR_BayerGR2GRAY) ||
           between(code, COLOR_BayerBG2BGRA, COLOR_BayerGR2BGRA);
}

bool isCie(int code)
{
    return (code & ~1) == COLOR_BGR2Lab || (code & ~1) == COLOR_BGR2Luv ||
           between(code, COLOR_Lab2BGR, COLOR_Luv2RGB) ||
           between(code, COLOR_LBGR2Lab, COLOR_Luv2LRGB);
}

Mat sourceFor(RNG& random, int code, Size size, int type)
{
    Mat source = randomImage(random, size, type);
    if (source.depth() == CV_32F)
        random.fill(source, RNG::UNIFORM, 0, 1);
    if (forwardCodeOf(code) >= 0 && source.channels() >= 3 && source.depth() != CV_16U) {
        Mat colors;
        cv::cvtColor(source, colors, forwardCodeOf(code));
        cv::mixChannels(colors, source, {0, 0, 1, 1, 2, 2});
    }
    return source;
}

testing::AssertionResult colorsWithin(const Mat& actual, const Mat& expected, int code,
                                      double tolerance)
{
    const double turn = fullTurnOf(code, expected.depth());
    if (turn == 0 || actual.size() != expected.size() || actual.type() != expected.type())
        return within(actual, expected, tolerance);
    Mat_<Vec3f> got = actual.clone();
    const Mat_<Vec3f> wanted = expected;
    got.forEach([&](Vec3f& color, const int* at) {
        color[0] -=
            static_cast<float>(turn * std::round((color[0] - wanted(at[0], at[1])[0]) / turn));
    });
    return within(got, wanted, tolerance);
}

Mat referenceColor(const Mat& src, int code)
{
    Mat result;
    if (code < warpcv::COLOR_RGB2YUV_NV12) {
        cv::cvtColor(src, result, code);
        return result;
    }
    const int firstPlanar =
        code < warpcv::COLOR_RGB2YUV_NV21 ? COLOR_RGB2YUV_I420 : COLOR_RGB2YUV_YV12;
    cv::cvtColor(src, result, firstPlanar + code % 2);
    const Mat chroma = result.rowRange(src.rows, result.rows);
    Mat(chroma.reshape(1, 2).t()).reshape(1, chroma.rows).copyTo(chroma);
    return result;
}

Mat referenceMalvar(const Mat& mosaic, int pattern)
{
    // Figure 2 of the paper, in eighths.
    const Matx<double, 5, 5> green{0, 0,  -1, 0, 0, 0, 0, 2, 0, 0,  -1, 2, 4,
                                   2, -1, 0,  0, 2, 0, 0, 0, 0, -1, 0,  0};
    const Matx<double, 5, 5> inRow{0, 0,  0.5, 0,  0, 0,  -1, 0, -1, 0,   -1, 4, 5,
                                   4, -1, 0,   -1, 0, -1, 0,  0, 0,  0.5, 0,  0};
    const Matx<double, 5, 5> opposite{0, 0,    -1.5, 0, 0, 0, 2, 0, 2, 0,    -1.5, 0, 6,
                                      0, -1.5, 0,    2, 0, 2, 0, 0, 0, -1.5, 0,    0};
    const Mat_<double> own = mosaic;
    const auto filtered = [&](const Matx<double, 5, 5>& kernel) {
        Mat_<double> result;
        cv::filter2D(own, result, -1, kernel / 8.0, {-1, -1}, 0, BORDER_REPLICATE);
        return result;
    };
    const Mat_<double> greens = filtered(green);
    // Indexed by the parity of the row and column offsets from a colour's own sites.
    const Mat_<double> estimates[2][2] = {{own, filtered(inRow)},
                                          {filtered(inRow.t()), filtered(opposite)}};
    const Point blue = std::array<Point, 4>{{{0, 0}, {1, 0}, {1, 1}, {0, 1}}}.at(pattern);

    Mat_<Vec3d> result(mosaic.size(), Vec3d());
    for (int y = 1; y < mosaic.rows - 1; ++y) {
        for (int x = 1; x < mosaic.cols - 1; ++x) {
            const int down = (y + blue.y) % 2;
            const int across = (x + blue.x) % 2;
            result(y, x) = {estimates[down][across](y, x), (down == across ? greens : own)(y, x),
                            estimates[1 - down][1 - across](y, x)};
        }
    }
    Mat rounded;
    result.convertTo(rounded, mosaic.depth());
    if (std::min(mosaic.cols, mosaic.rows) >= 3)
        cv::copyMakeBorder(rounded({1, 1, mosaic.cols - 2, mosaic.rows - 2}).clone(), rounded, 1, 1,
                           1, 1, BORDER_REPLICATE);
    return rounded;
}

Mat referenceGamma(const Mat& src, bool forward)
{
    Mat table(1, 256, src.type());
    for (int i = 0; i < 256; ++i) {
        const double v = i / 255.0;
        const double encoded = v < 0.018 ? 4.5 * v : 1.099 * std::pow(v, 0.45) - 0.099;
        const double decoded = v < 0.081 ? v / 4.5 : std::pow((v + 0.099) / 1.099, 1 / 0.45);
        const double level = std::floor(255 * (forward ? encoded : decoded));
        table.col(i) = Scalar(level, level, level, i);
    }
    Mat result;
    cv::LUT(src, table, result);
    return result;
}

Mat randomLayer(RNG& random, Size size, int depth)
{
    Mat_<Vec4d> values(size);
    random.fill(values, RNG::UNIFORM, -0.1, 1.1);
    Mat layer;
    Mat(cv::min(cv::max(values.reshape(1), 0.0), 1.0))
        .reshape(4)
        .convertTo(layer, depth, fullCoverage(depth));
    return layer;
}

Mat referenceAlphaComp(const Mat& upper, const Mat& lower, int op)
{
    const double full = fullCoverage(upper.depth());
    const bool premultiplied = between(op, warpcv::ALPHA_OVER_PREMUL, warpcv::ALPHA_PLUS_PREMUL);
    Mat_<Vec4d> result = upper;
    const Mat_<Vec4d> below = lower;
    result.forEach([&](Vec4d& a, const int* at) {
        const Vec4d& b = below(at[0], at[1]);
        const Vec2d f = fractionsOf(op, a[3] / full, b[3] / full);
        const double alpha = std::min(a[3] * f[0] + b[3] * f[1], full);
        a = premultiplied ? a * f[0] + b * f[1]
                          : a * (f[0] * a[3] / full) + b * (f[1] * b[3] / full);
        for (int c = 0; c < 3 && upper.depth() != CV_32F; ++c)
            a[c] = std::min(a[c], full);
        a[3] = alpha;
    });
    Mat rounded;
    result.convertTo(rounded, upper.depth());
    return rounded;
}

} // namespace support
