// SPDX-License-Identifier: Apache-2.0
#include "support/blob_reference.hpp"
#include "support/checks.hpp"
#include "support/images.hpp"
#include "training/augment/reference.hpp"

#include <gtest/gtest.h>
#include <opencv2/warpcv.hpp>

namespace {

using namespace cv;
using namespace support;
using cuda::GpuMat;
using cuda::GpuMatND;
using warpcv::AffineParams;
using warpcv::AffineWarp;
using warpcv::getAffineWarp;

/// Where a point of a 200x100 image lies in a 50x50 output, both measured from their corners.
Point2d landing(const AffineParams& params, Point2d point)
{
    Matx23d forward;
    invertAffineTransform(getAffineWarp({200, 100}, {50, 50}, params).inverse, forward);
    const Vec2d pixel = forward * Vec3d(point.x - 0.5, point.y - 0.5, 1);
    return {pixel[0] + 0.5, pixel[1] + 0.5};
}

testing::AssertionResult lands(const AffineParams& params, Point2d point, Point2d expected)
{
    const Point2d actual = landing(params, point);
    return testing::AssertionResult(norm(actual - expected) < 1e-9) << actual;
}

Mat warpedBlob(const std::vector<GpuMat>& images, const std::vector<AffineWarp>& warps,
               const warpcv::Image2BlobParams& params)
{
    GpuMatND blob;
    warpcv::blobFromWarps(images, warps, blob, params);
    return download(blob);
}

TEST(AffineWarps, ScaleOneFillsOrFitsAndAShiftSpansTheFreeRange)
{
    AffineParams params;
    EXPECT_TRUE(lands(params, {0, 0}, {-25, 0}));
    EXPECT_TRUE(lands(params, {200, 100}, {75, 50}));
    params.shift = {1, 1};
    EXPECT_TRUE(lands(params, {0, 0}, {0, 0}));
    params.shift = {-1, 0};
    EXPECT_TRUE(lands(params, {200, 100}, {50, 50}));
    params.fit = true;
    EXPECT_TRUE(lands(params, {0, 0}, {0, 12.5}));
    params.shift = {0, 1};
    EXPECT_TRUE(lands(params, {200, 100}, {50, 50}));
}

TEST(AffineWarps, ShearComesFirstThenScaleMirrorAndRotation)
{
    // This point is (20, 10) from the image's centre, which maps to (25, 25).
    const Point2d point(120, 60);
    AffineParams params;
    params.shear = {1, 0};
    EXPECT_TRUE(lands(params, point, {25 + 15, 25 + 5}));
    params.scale = 2;
    params.aspect = 4;
    EXPECT_TRUE(lands(params, point, {25 + 60, 25 + 5}));
    params.mirrorX = true;
    EXPECT_TRUE(lands(params, point, {25 - 60, 25 + 5}));
    params.angle = 90;
    EXPECT_TRUE(lands(params, point, {25 + 5, 25 + 60}));
    params.mirrorY = true;
    EXPECT_TRUE(lands(params, point, {25 - 5, 25 + 60}));
}

TEST(AffineWarps, SupersamplingFollowsTheShrinkUpToItsCap)
{
    AffineParams params;
    params.angle = 33;
    const auto factorFor = [&](int side) {
        return getAffineWarp({side, side}, {100, 100}, params).supersampling;
    };
    EXPECT_EQ(factorFor(20), 1);
    EXPECT_EQ(factorFor(100), 1);
    EXPECT_EQ(factorFor(300), 3);
    EXPECT_EQ(factorFor(301), 4);
    EXPECT_EQ(factorFor(900), 4);
    params.maxSupersampling = 16;
    EXPECT_EQ(factorFor(900), 9);
}

TEST(AffineWarps, BadParametersAreNamed)
{
    const auto refused = [](auto member, auto value, const char* cause) {
        AffineParams params;
        params.*member = value;
        return refuses([&] { getAffineWarp({9, 9}, {9, 9}, params); }, cause);
    };
    EXPECT_TRUE(refused(&AffineParams::scale, 0, "scale"));
    EXPECT_TRUE(refused(&AffineParams::aspect, -1, "aspect"));
    EXPECT_TRUE(refused(&AffineParams::angle, NAN, "angle"));
    EXPECT_TRUE(refused(&AffineParams::shear, Point2d(2, 0.5), "shear"));
    EXPECT_TRUE(refused(&AffineParams::shift, Point2d(0, INFINITY), "shift"));
    EXPECT_TRUE(refused(&AffineParams::maxSupersampling, 17, "maxSupersampling"));
    EXPECT_TRUE(refuses([] { getAffineWarp({}, {9, 9}, {}); }, "empty"));
}

TEST(BlobFromWarps, EachImageOfALongBatchHasItsOwnWarp)
{
    RNG random(1);
    for (int border = BORDER_CONSTANT; border <= BORDER_REFLECT_101; ++border) {
        warpcv::Image2BlobParams params(Scalar::all(1), {37, 19});
        params.ddepth = CV_8U;
        params.borderMode = border;
        params.borderValue = {200, 100, 50};
        std::vector<GpuMat> images;
        std::vector<AffineWarp> warps;
        std::vector<Mat> expected;
        for (int i = 0; i < 35; ++i) {
            const Mat image = randomImage(random, randomSize(random, 90), CV_8UC3);
            AffineParams change;
            change.angle = random.uniform(0., 360.);
            change.scale = random.uniform(0.5, 2.);
            change.shift = {random.uniform(-1., 1.), random.uniform(-1., 1.)};
            images.push_back(uploadAsRoi(random, image));
            warps.push_back(getAffineWarp(image.size(), params.size, change));
            expected.push_back(referenceWarp(image, warps[i], params.size, INTER_LINEAR, border,
                                             params.borderValue));
        }
        EXPECT_TRUE(withinRounding(warpedBlob(images, warps, params), blobOf(expected))) << border;
    }
}

TEST(BlobFromWarps, AWholeShrinkIsTheMeanOfEachBlock)
{
    const Mat image = randomImage(theRNG(), {99, 66}, CV_8UC3);
    warpcv::Image2BlobParams params = imageNetParams({33, 22});
    const AffineWarp warp = getAffineWarp(image.size(), params.size, {});
    params.interpolation = INTER_AREA;
    const Mat expected = referenceBlob({image}, params);
    for (const int interpolation : {INTER_NEAREST, INTER_LINEAR, INTER_CUBIC}) {
        params.interpolation = interpolation;
        EXPECT_TRUE(identical(warpedBlob({GpuMat(image)}, {warp}, params), expected));
    }
}

TEST(BlobFromWarps, TheMatrixIsWarpAffinesInverseMap)
{
    Mat image = randomImage(theRNG(), {80, 60}, CV_32FC1);
    GaussianBlur(image, image, {}, 4);
    AffineParams change;
    change.angle = 20;
    change.maxSupersampling = 1;
    warpcv::Image2BlobParams params(Scalar::all(1), {48, 40});
    params.borderMode = BORDER_REPLICATE;
    const AffineWarp warp = getAffineWarp(image.size(), params.size, change);
    Mat expected;
    cv::warpAffine(image, expected, warp.inverse, params.size, INTER_LINEAR | WARP_INVERSE_MAP,
                   BORDER_REPLICATE);
    // The CPU rounds positions to 1/32 of a pixel.
    EXPECT_TRUE(within(warpedBlob({GpuMat(image)}, {warp}, params), blobOf({expected}), 0.5));
}

TEST(BlobFromWarps, YuvThroughRawPointersEqualsItsColourImage)
{
    const Mat nv12 = randomImage(theRNG(), {40, 45}, CV_8UC1);
    Mat bgr;
    cv::cvtColor(nv12, bgr, COLOR_YUV2BGR_NV12);
    const warpcv::Image2BlobParams params = imageNetParams({24, 20});
    const AffineWarp warp{{1.4, 0.3, -3, -0.3, 1.4, 4}, 2};
    const GpuMat frame(nv12);
    const warpcv::ImageView view = warpcv::yuvView(warpcv::PIXEL_NV12, frame);
    const GpuMatND blob({1, 3, 20, 24}, CV_32F);
    warpcv::raw::blobFromWarps(&view, &warp, 1, {blob.getDevicePtr(), blob.totalMemSize()}, params,
                               nullptr);
    EXPECT_TRUE(identical(download(blob), warpedBlob({GpuMat(bgr)}, {warp}, params)));
}

TEST(BlobFromWarps, FarMatricesGiveTheBackgroundOrSomePixel)
{
    const GuardedImage image(Mat(5, 7, CV_8UC3, Scalar::all(9)));
    warpcv::Image2BlobParams params(Scalar::all(1), {4, 4});
    for (const double far : {-1e24, -3e9, 2e9, 1e24}) {
        for (int border = BORDER_CONSTANT; border <= BORDER_REFLECT_101; ++border) {
            params.borderMode = border;
            const Mat blob =
                warpedBlob({image.view()}, {{{far, 0, far, 0, -far, far * 7}, 3}}, params);
            const double expected = border == BORDER_CONSTANT ? 0 : 9;
            EXPECT_EQ(cv::norm(blob - expected, NORM_INF), 0) << far << ' ' << border;
        }
    }
}

TEST(BlobFromWarps, BadWarpsLeaveTheOutput)
{
    const GpuMat image(Mat::zeros(4, 4, CV_8U));
    const GuardedImage blob({16, 1}, CV_32F);
    const auto refused = [&](const std::vector<AffineWarp>& warps, Size size, const char* cause) {
        return refuses(
            [&] {
                warpcv::blobFromWarps(image, warps, blob.view(), {Scalar::all(1), size});
            },
            cause);
    };
    EXPECT_TRUE(refused({}, {4, 4}, "one for each"));
    EXPECT_TRUE(refused({{Matx23d::all(NAN), 1}}, {4, 4}, "finite"));
    EXPECT_TRUE(refused({{Matx23d::eye(), 0}}, {4, 4}, "supersampling"));
    EXPECT_TRUE(refused({AffineWarp()}, {}, "size is empty"));
    EXPECT_TRUE(blob.untouched());
}

} // namespace
