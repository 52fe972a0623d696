// SPDX-License-Identifier: Apache-2.0
#include "imgproc/color/reference.hpp"
#include "support/backend.hpp"
#include "support/checks.hpp"
#include "support/images.hpp"

#include <opencv2/warpcv.hpp>

#include <set>

namespace {

using namespace support;
using cv::Mat;
using cv::Scalar;
using cv::cuda::GpuMat;
namespace warpcv = cv::warpcv;

Mat converted(const Mat& src, int code, int dcn = 0)
{
    GpuMat dst;
    warpcv::cvtColor(GpuMat(src), dst, code, dcn);
    return Mat(dst);
}

Mat pixel(int type, const Scalar& value)
{
    return {1, 1, type, value};
}

/// Returns an empty image if cv::cvtColor refuses the arguments.
Mat onTheCpu(const Mat& src, int code)
{
    try {
        return referenceColor(src, code);
    } catch (const cv::Exception&) {
        return {};
    }
}

bool isUnsupported(int code)
{
    return (code >= cv::COLOR_BayerBG2BGR_VNG && code <= cv::COLOR_BayerGR2BGR_VNG) ||
           (code >= cv::COLOR_BayerBG2BGR_EA && code <= cv::COLOR_BayerGR2BGR_EA);
}

/// The tolerances that docs/compatibility.md states.
double toleranceOf(int code, int depth)
{
    using namespace cv;
    const int pair = code & ~1;
    // The CPU interpolates these from a coarse table.
    if (pair == COLOR_BGR2Lab && depth == CV_32F)
        return 1;
    if (depth == CV_32F)
        return 2e-3;
    if (isCie(code))
        return 2;
    const bool inFloat = pair == COLOR_BGR2HLS || pair == COLOR_HSV2BGR || pair == COLOR_HLS2BGR ||
                         (code >= COLOR_BGR2HLS_FULL && code <= COLOR_HLS2RGB_FULL);
    // For a mosaic, the CPU's grey weights have one bit fewer, and it does not round the colours.
    if (code >= COLOR_BayerBG2GRAY && code <= COLOR_BayerGR2GRAY)
        return depth == CV_8U ? 1 : 3;
    return inFloat ? 1 : 0;
}

std::vector<int> everyCode()
{
    std::vector<int> codes{warpcv::COLOR_RGB2YUV_NV12, warpcv::COLOR_BGR2YUV_NV12,
                           warpcv::COLOR_RGB2YUV_NV21, warpcv::COLOR_BGR2YUV_NV21};
    for (int code = 0; code < cv::COLOR_COLORCVT_MAX; ++code) {
        if (!isUnsupported(code))
            codes.push_back(code);
    }
    return codes;
}

TEST(CvtColor, AcceptsWhatTheCpuDoesAndAgreesWithIt)
{
    cv::RNG random(21);
    std::set<int> compared;
    for (const int code : everyCode()) {
        for (const int depth : {CV_8U, CV_16U, CV_32F}) {
            for (int channels = 1; channels <= 4; ++channels) {
                const Mat src = sourceFor(random, code, {134, 42}, CV_MAKETYPE(depth, channels));
                const Mat expected = onTheCpu(src, code);
                if (expected.empty())
                    continue;
                compared.insert(code);
                EXPECT_TRUE(
                    colorsWithin(converted(src, code), expected, code, toleranceOf(code, depth)))
                    << "code " << code << ", " << cv::typeToString(src.type());
            }
        }
    }
    EXPECT_EQ(compared.size(), 145U);
}

TEST(CvtColor, EveryByteColour)
{
    using namespace cv;
    const int stride = backend::isEmulator() ? 251 : 1;
    Mat_<Vec3b> colors(4096 / stride, 4096);
    colors.forEach([=](Vec3b& color, const int* at) {
        const int bits = (at[0] * 4096 + at[1]) * stride;
        color = Vec3b(bits & 255, bits >> 8 & 255, bits >> 16);
    });
    for (const int code :
         {COLOR_BGR2GRAY, COLOR_BGR2XYZ, COLOR_YCrCb2BGR, COLOR_BGR2HSV, COLOR_RGB2HSV_FULL,
          COLOR_HSV2BGR_FULL, COLOR_BGR2HLS, COLOR_HLS2BGR_FULL, COLOR_BGR2Lab, COLOR_BGR2Luv})
        EXPECT_TRUE(colorsWithin(converted(colors, code), referenceColor(colors, code), code,
                                 toleranceOf(code, CV_8U)))
            << code;
}

TEST(CvtColor, EveryLevelUnderEveryAlpha)
{
    cv::Mat_<cv::Vec4b> pixels(256, 256);
    pixels.forEach([](cv::Vec4b& value, const int* at) {
        value = cv::Vec4b(at[1], 255 - at[1], at[1], at[0]);
    });
    for (const int code : {cv::COLOR_RGBA2mRGBA, cv::COLOR_mRGBA2RGBA})
        EXPECT_TRUE(identical(converted(pixels, code), referenceColor(pixels, code)));
    EXPECT_TRUE(identical(converted(pixel(CV_16UC4, {65535, 1000, 1, 32768}), cv::COLOR_RGBA2mRGBA),
                          pixel(CV_16UC4, {32768, 500, 1, 32768})));
}

TEST(CvtColor, AFourthChannelIsCarriedOutOfBgrAndOpaqueIntoIt)
{
    EXPECT_TRUE(identical(converted(pixel(CV_8UC4, {0, 0, 255, 9}), cv::COLOR_BGR2HSV, 4),
                          pixel(CV_8UC4, {0, 255, 255, 9})));
    EXPECT_TRUE(identical(converted(pixel(CV_8UC4, {0, 255, 255, 9}), cv::COLOR_HSV2BGR, 4),
                          pixel(CV_8UC4, {0, 0, 255, 255})));
    EXPECT_TRUE(identical(converted(pixel(CV_32FC3, {0, 1, 1}), cv::COLOR_HSV2BGR, 4),
                          pixel(CV_32FC4, {0, 0, 1, 1})));
}

TEST(CvtColor, TheSameObjectMayChangeItsType)
{
    const Mat src = randomImage(cv::theRNG(), {31, 7}, CV_8UC3);
    GpuMat both(src);
    warpcv::cvtColor(both, both, cv::COLOR_BGR2GRAY);
    EXPECT_TRUE(identical(Mat(both), referenceColor(src, cv::COLOR_BGR2GRAY)));
}

TEST(CvtColor, TwoPlanesMayHaveTheirOwnPitches)
{
    cv::RNG random(22);
    const Mat luma = randomImage(random, {66, 10}, CV_8UC1);
    const Mat chroma = randomImage(random, {33, 5}, CV_8UC2);
    for (int code = cv::COLOR_YUV2RGB_NV12; code <= cv::COLOR_YUV2BGRA_NV21; ++code) {
        Mat expected;
        cv::cvtColorTwoPlane(luma, chroma, expected, code);
        Mat result;
        warpcv::cvtColorTwoPlane(uploadAsRoi(random, luma), uploadAsRoi(random, chroma), result,
                                 code);
        EXPECT_TRUE(identical(result, expected)) << code;
    }
}

TEST(CvtColor, BadArgumentsLeaveTheOutputAlone)
{
    const GuardedImage output({4, 4}, CV_8UC3);
    const auto refused = [&](cv::Size size, int type, int code, int dcn, const char* cause) {
        return refuses([&] { warpcv::cvtColor(GpuMat(size, type), output.view(), code, dcn); },
                       cause);
    };
    for (const int code :
         {-1, 42, 155, 256, int{cv::COLOR_BayerBG2BGR_VNG}, int{cv::COLOR_BayerBG2BGR_EA}})
        EXPECT_TRUE(refused({4, 4}, CV_8UC1, code, 0, "code is"));
    EXPECT_TRUE(refused({4, 4}, CV_8UC3, cv::COLOR_HSV2BGR, 2, "dcn is 2"));
    EXPECT_TRUE(refused({4, 4}, CV_16UC3, cv::COLOR_BGR2HSV, 0, "CV_16UC3"));
    EXPECT_TRUE(refused({5, 6}, CV_8UC1, cv::COLOR_YUV2BGR_NV12, 0, "even width"));
    EXPECT_TRUE(refused({4, 7}, CV_8UC1, cv::COLOR_YUV2BGR_I420, 0, "multiple of 3"));
    EXPECT_TRUE(refused({4, 3}, CV_8UC3, cv::COLOR_BGR2YUV_I420, 0, "multiple of 2"));
    EXPECT_TRUE(refused({3, 4}, CV_8UC2, cv::COLOR_YUV2BGR_YUY2, 0, "even width"));
    const GpuMat luma(4, 4, CV_8U);
    EXPECT_TRUE(refuses(
        [&] { warpcv::cvtColorTwoPlane(luma, luma, output.view(), cv::COLOR_YUV2BGR_NV12); },
        "2x2 blocks"));
    EXPECT_TRUE(refuses(
        [&] { warpcv::cvtColorTwoPlane(luma, luma, output.view(), cv::COLOR_YUV2BGR_I420); },
        "code is"));
    EXPECT_TRUE(output.untouched());
}

// Bugs that users have reported in other libraries.

// Most Luv triples are out of gamut. WarpCV clips those as cv::cuda does, not as the CPU does.
TEST(CvtColorFaults, BytesOfLabAndLuvAreWithinTheirStatedBounds)
{
    const int step = backend::isEmulator() ? 3 : 1;
    cv::Mat3b triples;
    for (int first = 0; first < 256; first += step) {
        cv::Mat3b row(1, 256 * 256);
        for (int i = 0; i < row.cols; ++i)
            row(i) = {static_cast<uchar>(first), static_cast<uchar>(i >> 8), static_cast<uchar>(i)};
        triples.push_back(row);
    }
    const auto onCpu = [](const Mat& src, int code) {
        Mat dst;
        cv::cvtColor(src, dst, code);
        return dst;
    };
    EXPECT_TRUE(
        within(converted(triples, cv::COLOR_Lab2BGR), onCpu(triples, cv::COLOR_Lab2BGR), 3));
    for (const int code : {cv::COLOR_BGR2Lab, cv::COLOR_BGR2Luv})
        EXPECT_TRUE(within(converted(triples, code), onCpu(triples, code), 2)) << code;
    // The CPU's 8-bit path clips XYZ and has coarse tables, so the reference is its float path.
    const cv::Matx34f decoding(100 / 255.F, 0, 0, 0, 0, 354 / 255.F, 0, -134, 0, 0, 262 / 255.F,
                               -140);
    Mat luv;
    cv::transform(cv::Mat3f(triples), luv, decoding);
    Mat expected;
    onCpu(luv, cv::COLOR_Luv2BGR).convertTo(expected, CV_8U, 255);
    EXPECT_TRUE(within(converted(triples, cv::COLOR_Luv2BGR), expected, 1));
}

TEST(CvtColorFaults, ADarkSaturatedLabColourIsClippedNotNan)
{
    const Mat lab = pixel(CV_32FC3, {1.1, 68.35, 64.09});
    EXPECT_TRUE(within(converted(lab, cv::COLOR_Lab2RGB), pixel(CV_32FC3, {0.333, 0, 0}), 2e-3));
}

TEST(CvtColorFaults, Nv12HasLimitedRange)
{
    const auto decoded = [](uchar y, uchar u, uchar v) {
        return converted(Mat(cv::Matx<uchar, 3, 2>(y, y, y, y, u, v)), cv::COLOR_YUV2BGR_NV12)
            .at<cv::Vec3b>(1, 1);
    };
    EXPECT_EQ(decoded(16, 128, 128), cv::Vec3b(0, 0, 0));
    EXPECT_EQ(decoded(235, 128, 128), cv::Vec3b(255, 255, 255));
    EXPECT_EQ(decoded(81, 90, 240), cv::Vec3b(0, 0, 254));
}

} // namespace
