// SPDX-License-Identifier: Apache-2.0
#include "inference/blob/reference.hpp"
#include "support/checks.hpp"

namespace {

using cv::Mat;
using cv::cuda::GpuMat;
using namespace cv::warpcv;
using namespace support;

/// The luma and the chroma pairs of a BGR image from 0 to 1, unrounded, by the standards' formulas.
std::pair<Mat, Mat> encoded(const cv::Mat3d& image, const ImageView& surface)
{
    const double red = std::array{0.299, 0.2126, 0.2627}.at(surface.matrix);
    const double blue = std::array{0.114, 0.0722, 0.0593}.at(surface.matrix);
    const double level = surface.format == PIXEL_P010 ? 4 : 1;
    const double top = 256 * level - 1;
    const bool full = surface.range == YUV_FULL;
    const cv::Vec3d shares(blue, 1 - red - blue, red);
    cv::Mat1d luma(image.size());
    cv::Mat2d chroma((image.rows + 1) / 2, (image.cols + 1) / 2);
    luma.forEach([&](double& y, const int* at) {
        y = full ? top * shares.dot(image(at)) : level * (16 + 219 * shares.dot(image(at)));
    });
    chroma.forEach([&](cv::Vec2d& pair, const int* at) {
        const cv::Scalar mean =
            cv::mean(image(cv::Rect(2 * at[1], 2 * at[0], 2, 2) & cv::Rect({}, image.size())));
        const double y = shares.dot({mean[0], mean[1], mean[2]});
        const auto sample = [&](double difference) {
            return std::min(128 * level + difference * (full ? top : 224 * level), top);
        };
        pair = {sample((mean[0] - y) / (2 - 2 * blue)), sample((mean[2] - y) / (2 - 2 * red))};
        if (surface.format == PIXEL_NV21)
            std::swap(pair[0], pair[1]);
    });
    return {luma, chroma};
}

template <class Check>
void forEveryStandard(Check check)
{
    cv::RNG random(1);
    for (const int format : {PIXEL_NV12, PIXEL_NV21, PIXEL_P010}) {
        for (const int matrix : {YUV_BT601, YUV_BT709, YUV_BT2020}) {
            for (const int range : {YUV_LIMITED, YUV_FULL}) {
                for (const int type : {CV_8UC3, CV_8UC4, CV_16UC3, CV_16UC4}) {
                    const YuvFrame frame(random, format, randomSize(random, 70), matrix, range);
                    SCOPED_TRACE(cv::format("%d %d %d %s", format, matrix, range,
                                            cv::typeToString(type).c_str()));
                    check(random, frame, type, random.uniform(0, 2) != 0);
                }
            }
        }
    }
}

/// The image's first three channels as BGR, from 0 to 1.
Mat inUnitBgr(const Mat& image, bool isRgb)
{
    Mat bgr;
    cv::cvtColor(image, bgr, isRgb ? cv::COLOR_RGBA2BGR : cv::COLOR_BGRA2BGR);
    bgr.convertTo(bgr, CV_64F, image.depth() == CV_8U ? 1 / 255.0 : 1 / 65535.0);
    return bgr;
}

TEST(Surfaces, AreDecodedByTheirOwnStandard)
{
    forEveryStandard([](cv::RNG& /*random*/, const YuvFrame& frame, int type, bool isRgb) {
        Mat image;
        convertFromYuv(frame.view(), image, type, isRgb);
        // cv::cvtColor's weights, which serve 8-bit BT.601, are slightly off the standard's.
        const ImageView& view = frame.view();
        const bool isCvtColors =
            view.matrix == YUV_BT601 && view.range == YUV_LIMITED && view.format != PIXEL_P010;
        const double tolerance =
            (CV_MAT_DEPTH(type) == CV_8U ? 0.501 : 0.004) + (isCvtColors ? 0.25 : 0);
        EXPECT_TRUE(within(inUnitBgr(image, isRgb) * 255, frame.bgr(CV_64F), tolerance));
        if (image.channels() == 4) {
            EXPECT_DOUBLE_EQ(cv::mean(image)[3], image.depth() == CV_8U ? 255 : 65535);
        }
    });
}

TEST(Surfaces, AreEncodedByTheirOwnStandard)
{
    forEveryStandard([](cv::RNG& random, const YuvFrame& frame, int type, bool isRgb) {
        const ImageView& view = frame.view();
        Mat image = randomImage(random, {view.cols, view.rows}, type);
        image(cv::Rect(0, 0, 2, 2) & cv::Rect({}, image.size())) = cv::Scalar(65535, 0, 0);
        convertToYuv(GuardedImage(image).view(), view, isRgb);
        const auto [luma, chroma] = encoded(inUnitBgr(image, isRgb), view);
        const double unit = view.format == PIXEL_P010 ? 64 : 1;
        EXPECT_TRUE(within(withDepth(frame.plane(0), CV_64F) / unit, luma, 0.501));
        EXPECT_TRUE(within(withDepth(frame.plane(1), CV_64F) / unit, chroma, 0.501));
    });
}

TEST(Surfaces, Bt709ColoursComeBack)
{
    Mat image;
    cv::resize(randomImage(cv::theRNG(), {40, 30}, CV_8UC3), image, {}, 2, 2, cv::INTER_NEAREST);
    const GpuMat luma(image.size(), CV_8UC1);
    const GpuMat chroma(image.size() / 2, CV_8UC2);
    const ImageView surface = yuvView(PIXEL_NV12, luma, chroma, YUV_BT709);
    convertToYuv(image, surface);
    Mat back;
    convertFromYuv(surface, back);
    EXPECT_TRUE(within(back, image, 2));
}

TEST(Surfaces, ThatDoNotFitAreRefused)
{
    const GpuMat luma(6, 8, CV_8UC1);
    const GpuMat chroma(3, 8, CV_8UC1);
    const ImageView surface = yuvView(PIXEL_NV12, luma, chroma);
    GpuMat dst;
    EXPECT_TRUE(refuses([&] { yuvView(PIXEL_NV12, luma, luma); }, "4x3 pairs"));
    EXPECT_TRUE(refuses([&] { yuvView(PIXEL_P010, luma, chroma); }, "CV_16U"));
    EXPECT_TRUE(refuses([&] { yuvView(PIXEL_I420, luma, chroma); }, "two planes"));
    EXPECT_TRUE(refuses([&] { convertFromYuv(surface, dst, CV_32FC3); }, "dtype"));
    EXPECT_TRUE(refuses([&] { convertFromYuv(yuvView(PIXEL_YUY2, GpuMat(4, 4, CV_8UC2)), dst); },
                        "PIXEL_NV12"));
    EXPECT_TRUE(refuses([&] { convertToYuv(GpuMat(6, 6, CV_8UC3), surface); }, "must be 6x6"));
    EXPECT_TRUE(refuses(
        [&] {
            convertToYuv(GpuMat(6, 8, CV_8UC3), yuvView(PIXEL_NV12, luma, luma.rowRange(1, 4)));
        },
        "overlaps"));
    EXPECT_TRUE(dst.empty());
}

} // namespace
