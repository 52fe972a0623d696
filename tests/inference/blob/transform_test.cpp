// SPDX-License-Identifier: Apache-2.0
// Coordinates between an image and its blob.
#include "support/blob_reference.hpp"
#include "support/checks.hpp"
#include "support/images.hpp"

namespace {

using namespace support;
using cv::Mat;
using cv::Point2f;
using cv::Rect;
using cv::Rect2f;
namespace warpcv = cv::warpcv;

Rect contentOf(const warpcv::BlobTransform& transform)
{
    return {transform.contentX, transform.contentY, transform.contentWidth,
            transform.contentHeight};
}

TEST(Transform, LetterboxRoundsAsDnnDoes)
{
    const auto params = imageNetParams({640, 640}, warpcv::DNN_PMODE_LETTERBOX);
    EXPECT_EQ(contentOf(warpcv::getBlobTransform({1920, 1080}, params)), Rect(0, 140, 640, 360));
    EXPECT_EQ(contentOf(warpcv::getBlobTransform({1366, 768}, params)), Rect(0, 140, 640, 359));
    EXPECT_EQ(contentOf(warpcv::getBlobTransform({1000, 667}, params)), Rect(0, 107, 640, 426));
    EXPECT_EQ(warpcv::getBlobTransform({1064, 500}, params).contentWidth, 639);
}

TEST(Transform, MapsBoxesAndPointsBothWays)
{
    const auto transform = warpcv::getBlobTransform(
        {1920, 1080}, imageNetParams({640, 640}, warpcv::DNN_PMODE_LETTERBOX));
    EXPECT_EQ(warpcv::blobToImage(transform, Rect2f(10.5F, 150, 20, 30)),
              Rect2f(31.5F, 30, 60, 90));
    EXPECT_EQ(warpcv::blobToImage(transform, Point2f(0, 0)), Point2f(0, -420));
    const Rect2f whole = warpcv::imageToBlob(transform, Rect2f(0, 0, 1920, 1080));
    EXPECT_EQ(Rect(whole), Rect(0, 140, 640, 360));
    EXPECT_LT(cv::norm(warpcv::imageToBlob(transform, Point2f(31.5F, 30)) - Point2f(10.5F, 150)),
              1e-4);
}

// An image that holds its own coordinates shows where the kernel really sampled.
TEST(Transform, IsTheOneThatTheKernelApplied)
{
    cv::RNG random(20);
    for (int round = 0; round < 60; ++round) {
        cv::Mat_<Point2f> centres(randomSize(random, 90));
        for (auto pixel = centres.begin(); pixel != centres.end(); ++pixel)
            *pixel = Point2f(pixel.pos()) + Point2f(0.5F, 0.5F);
        const warpcv::Image2BlobParams params(cv::Scalar::all(1), randomSize(random, 60), {}, false,
                                              CV_32F, warpcv::DNN_LAYOUT_NHWC, round % 3, {-1, -1});
        cv::cuda::GpuMat output;
        warpcv::resizeConvertWithParams(cv::cuda::GpuMat(centres), output, params);

        const auto transform = warpcv::getBlobTransform(centres.size(), params);
        const Point2f last = centres(centres.rows - 1, centres.cols - 1);
        cv::Mat_<Point2f> expected(params.size, Point2f(-1, -1));
        for (auto pixel = expected.begin(); pixel != expected.end(); ++pixel) {
            const Point2f source =
                warpcv::blobToImage(transform, Point2f(pixel.pos()) + Point2f(0.5F, 0.5F));
            if (contentOf(transform).contains(pixel.pos()))
                *pixel = {std::clamp(source.x, 0.5F, last.x), std::clamp(source.y, 0.5F, last.y)};
        }
        EXPECT_TRUE(within(Mat(output), expected, 1e-3)) << describe({centres}, params);
    }
}

TEST(Transform, OneForEachImageOfABatch)
{
    const std::vector<cv::cuda::GpuMat> images = {{20, 40, CV_8UC3}, {40, 20, CV_8UC3}};
    const auto transforms =
        warpcv::getBlobTransforms(images, imageNetParams({}, warpcv::DNN_PMODE_LETTERBOX));
    ASSERT_EQ(transforms.size(), 2U);
    EXPECT_EQ(contentOf(transforms[0]), Rect(0, 0, 40, 20));
    EXPECT_EQ(contentOf(transforms[1]), Rect(15, 0, 10, 20));
    EXPECT_EQ(transforms[1].imageHeight, 40);
    EXPECT_EQ(transforms[1].blobWidth, 40);
}

TEST(Transform, ViewsShareTheCanvasOfTheirBatch)
{
    std::vector<warpcv::ImageView> views;
    for (const cv::Size size : {cv::Size(128, 32), cv::Size(128, 64)})
        views.push_back(warpcv::raw::yuvView(warpcv::PIXEL_NV12, nullptr, nullptr, 128, size));
    const auto transforms =
        warpcv::getBlobTransforms(views, warpcv::presets::ultralyticsYolo({64, 64}, 16));
    ASSERT_EQ(transforms.size(), 2U);
    EXPECT_EQ(transforms[0].blobHeight, 32);
    EXPECT_EQ(contentOf(transforms[0]), Rect(0, 8, 64, 16));
    EXPECT_EQ(contentOf(transforms[1]), Rect(0, 0, 64, 32));
}

TEST(Transform, RefusesAnEmptyImage)
{
    EXPECT_TRUE(refuses([] { warpcv::getBlobTransform({0, 5}, {}); }, "empty"));
}

} // namespace
