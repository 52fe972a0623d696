// SPDX-License-Identifier: Apache-2.0
// GpuMat's convertTo, copyTo, setTo and clone.
#include "support/backend.hpp"
#include "support/checks.hpp"
#include "support/images.hpp"

#include <cmath>
#include <opencv2/cudaarithm.hpp>

namespace {

using namespace cv;
using namespace support;
using cuda::GpuMat;

constexpr int kDepths[] = {CV_8U, CV_8S, CV_16U, CV_16S, CV_32S, CV_32F, CV_64F};

/// OpenCV's arithmetic, except that it loses no digits of a 32S result.
Mat converted(const Mat& src, int depth, double alpha, double beta)
{
    const bool exact =
        depth == CV_64F || (depth == CV_32S && (src.depth() == CV_32S || src.depth() == CV_64F));
    const auto [scale, shift] = std::pair<float, float>(alpha, beta);
    Mat_<double> values = withDepth(src.reshape(1), CV_64F).clone();
    for (double& value : values) {
        if (exact)
            value = std::fma(alpha, value, beta);
        else if (src.depth() == CV_64F)
            value = std::fma(double{scale}, value, double{shift});
        else
            value = std::fma(scale, static_cast<float>(value), shift);
        value = depth <= CV_32S ? std::nearbyint(value) : value;
    }
    return withDepth(values, depth).reshape(src.channels());
}

TEST(Members, ConvertBetweenAllDepthsWithOpenCvsArithmetic)
{
    RNG random(1);
    for (const int from : kDepths) {
        const Mat pixels = randomImage(random, {67, 9}, CV_MAKETYPE(from, 3));
        for (const int to : kDepths) {
            SCOPED_TRACE(cv::format("from %d to %d", from, to));
            GpuMat image = uploadAsRoi(random, pixels);
            GpuMat result;
            image.convertTo(result, to);
            EXPECT_TRUE(identical(Mat(result), converted(pixels, to, 1, 0)));
            image.convertTo(image, to, 0.37, -3.3);
            EXPECT_TRUE(identical(Mat(image), converted(pixels, to, 0.37, -3.3)));
        }
    }
}

TEST(Members, KeepEveryDigitOfLargeIntegersAndTinyScales)
{
    GpuMat result;
    GpuMat(Mat1i(1, 1, 123456789)).convertTo(result, CV_32S, 1, 2);
    EXPECT_EQ(Mat1i(Mat(result))(0), 123456791);
    GpuMat(Mat1d(1, 1, 3e200)).convertTo(result, CV_8U, 1e-199);
    EXPECT_EQ(Mat1b(Mat(result))(0), 30);
}

TEST(Members, TakeAnInfiniteScale)
{
    // A program that scales by 255 / maximum gets one for a black frame.
    GpuMat result;
    GpuMat(Mat(Matx<uchar, 1, 2>(0, 1))).convertTo(result, CV_8U, INFINITY);
    EXPECT_TRUE(identical(Mat(result), Mat(Matx<uchar, 1, 2>(0, 255))));
}

TEST(Members, TurnAnEmptyImageIntoAnEmptyOne)
{
    const std::function<void(GpuMat&)> calls[] = {
        [](GpuMat& dst) { GpuMat().copyTo(dst); },
        [](GpuMat& dst) { GpuMat().convertTo(dst, CV_32F); },
        [](GpuMat& dst) { GpuMat().convertTo(dst, CV_32F, 2); },
        [](GpuMat& dst) { dst = GpuMat().setTo(1).clone(); },
        [](GpuMat& dst) { dst.upload(Mat()); }};
    for (const auto& call : calls) {
        GpuMat dst(2, 2, CV_8U);
        call(dst);
        EXPECT_TRUE(dst.empty());
        EXPECT_TRUE(Mat(dst).empty());
    }
}

TEST(Members, CopyAndFillAsMatsDo)
{
    RNG random(2);
    for (const int type : {CV_8UC1, CV_8UC3, CV_16SC2, CV_16FC3, CV_32FC3, CV_64FC4}) {
        SCOPED_TRACE(typeToString(type));
        const Mat pixels = randomImage(random, {45, 7}, type);
        const Mat mask = randomMask(random, pixels.size());
        const GpuMat image = uploadAsRoi(random, pixels);
        const GuardedImage guarded(pixels.size(), type, {1, 3, 2});
        GpuMat view = guarded.view();
        image.copyTo(view);
        EXPECT_TRUE(identical(Mat(view.clone()), pixels));

        Mat expected = pixels.clone();
        for (const Scalar& value : {Scalar(), Scalar::all(7), Scalar(1, 2, 300, -4)}) {
            EXPECT_TRUE(identical(Mat(view.setTo(value)), expected.setTo(value)));
            image.copyTo(view, GpuMat(mask));
            pixels.copyTo(expected, mask);
            EXPECT_TRUE(identical(Mat(view), expected));
            EXPECT_TRUE(identical(Mat(view.setTo(value * 2, GpuMat(~mask))),
                                  expected.setTo(value * 2, ~mask)));
        }
        EXPECT_TRUE(guarded.guardsIntact());

        GpuMat created;
        image.copyTo(created, GpuMat(mask));
        EXPECT_TRUE(identical(Mat(created), pixels.clone().setTo(0, mask == 0)));
    }
}

TEST(Members, CopyAndClearManyChannels)
{
    const Mat pixels = randomImage(theRNG(), {70, 3}, CV_32F).reshape(7);
    GpuMat image = GpuMat(pixels).clone();
    EXPECT_TRUE(identical(Mat(image), pixels));
    EXPECT_EQ(cv::countNonZero(Mat(image.setTo(0)).reshape(1)), 0);
}

TEST(Members, CopyBetweenOverlappingRois)
{
    const Mat pixels = randomImage(theRNG(), {300, 40}, CV_8UC3);
    const GpuMat image(pixels);
    const Rect from(0, 0, 290, 38);
    image(from).copyTo(image(from + Point(5, 1)));
    EXPECT_TRUE(identical(Mat(image(from + Point(5, 1))), pixels(from)));
}

TEST(Members, AreOneOfWarpCvsLaunchesEach)
{
    GpuMat bytes(9, 9, CV_8UC3, Scalar(1, 2, 3));
    GpuMat copy(9, 9, CV_8UC3);
    GpuMat floats(9, 9, CV_32FC3);
    cuda::Stream stream;
    EXPECT_TRUE(onlyLaunchesOnce(stream, [&] { bytes.setTo(0, stream); }));
    EXPECT_TRUE(onlyLaunchesOnce(stream, [&] { bytes.copyTo(copy, stream); }));
    EXPECT_TRUE(onlyLaunchesOnce(stream, [&] { bytes.convertTo(floats, CV_32F, 2, stream); }));
    EXPECT_TRUE(refuses([&] { bytes.setTo(1, GpuMat(2, 2, CV_8U)); }, "mask"));
}

#ifdef HAVE_OPENCV_CUDEV
} // namespace

void openCvConvertTo(
    const cv::cuda::GpuMat&, cv::OutputArray, int, double, double,
    cv::cuda::
        Stream&) asm("__real__ZNK2cv4cuda6GpuMat9convertToERKNS_12_OutputArrayEiddRNS0_6StreamE");

namespace {

TEST(Members, ConvertToTheBitsOfOpenCvsOwnKernel)
{
    if (backend::isEmulator())
        GTEST_SKIP() << "OpenCV's own kernels need a GPU";
    RNG random(3);
    for (const int from : kDepths) {
        const GpuMat image(randomImage(random, {256, 256}, from));
        for (const int to : kDepths) {
            GpuMat ours;
            GpuMat theirs;
            image.convertTo(ours, to, 0.37, -3.3);
            openCvConvertTo(image, theirs, to, 0.37, -3.3, cuda::Stream::Null());
            const bool keepsMoreDigits = to == CV_32S && (from == CV_32S || from == CV_64F);
            EXPECT_TRUE(within(Mat(ours), Mat(theirs), keepsMoreDigits ? 1 : 0))
                << from << " to " << to;
        }
    }
}
#endif

} // namespace
