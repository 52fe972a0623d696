// SPDX-License-Identifier: Apache-2.0
// Ordinary ways of giving a call its parameters, lists and buffers.
#include "support/blob_reference.hpp"
#include "support/checks.hpp"
#include "support/images.hpp"

#include <opencv2/dnn.hpp>
#include <opencv2/warpcv.hpp>

#include <climits>

namespace {

using cv::Mat;
using cv::Scalar;
using cv::cuda::GpuMat;
using namespace cv::warpcv;
using namespace support;

class Parameters : public testing::Test {
protected:
    Mat blobWith(const Image2BlobParams& params) const
    {
        return download(cv::warpcv::blobFromImageWithParams(image, params));
    }

    const Mat pixels = randomImage(cv::theRNG(), {20, 10}, CV_8UC3);
    const GpuMat image{pixels};
};

TEST_F(Parameters, OneNumberIsTheScaleAndMeanOfEveryChannel)
{
    const Mat expected = cv::dnn::blobFromImage(pixels, 1 / 255.0, {}, Scalar::all(127.5));
    Image2BlobParams own;
    own.scalefactor = 1 / 255.0;
    own.mean = 127.5;
    EXPECT_TRUE(identical(blobWith(own), expected));
    own.scalefactor = Scalar(1 / 255.0);
    own.mean = Scalar(127.5);
    EXPECT_TRUE(identical(blobWith(own), expected));
    Mat restored;
    imageFromBlob(uploadBlob(expected), restored, own);
    EXPECT_TRUE(identical(restored, pixels));

    cv::dnn::Image2BlobParams dnns;
    dnns.scalefactor = 1 / 255.0;
    dnns.mean = 127.5;
    EXPECT_TRUE(identical(blobWith(dnns), expected));
    EXPECT_TRUE(
        identical(download(cv::warpcv::blobFromImage(image, 1 / 255.0, {}, 127.5)), expected));
    EXPECT_TRUE(identical(blobWith(Image2BlobParams().setMeanStd(0.5, 1)), expected));
}

TEST_F(Parameters, OneNumberIsAGreyBorderAndAScalarKeepsItsColour)
{
    Image2BlobParams params(1, {20, 20}, {}, false, CV_8U, DNN_LAYOUT_NHWC, DNN_PMODE_LETTERBOX,
                            114);
    const auto corner = [&] { return *blobWith(params).ptr<cv::Vec3b>(); };
    EXPECT_EQ(corner(), cv::Vec3b(114, 114, 114));
    params.borderValue = 7;
    EXPECT_EQ(corner(), cv::Vec3b(7, 7, 7));
    params.borderValue = Scalar(114, 0, 0);
    EXPECT_EQ(corner(), cv::Vec3b(114, 0, 0));
    params.borderValue = {9, 0, 0};
    EXPECT_EQ(corner(), cv::Vec3b(9, 0, 0));
}

TEST(PerChannel, OneNumberServesEveryChannelOfAnAugmentation)
{
    Noise noise = Noise::gaussian(Scalar(1, 2, 3), 4);
    EXPECT_EQ(noise.b, Scalar::all(4));
    noise.a = 5;
    EXPECT_EQ(noise.a, Scalar::all(5));
    EXPECT_EQ(Noise::uniform(0, Scalar(9, 0, 0)).b, Scalar(9, 0, 0));
    ValueRange range;
    range.white = 255;
    EXPECT_EQ(range.white, Scalar::all(255));
    EXPECT_EQ(Lighting(0, 1, 2).channelGamma, Scalar::all(2));
}

TEST_F(Parameters, ABufferWithAShapeTakesOnlyThatBlob)
{
    const Image2BlobParams params(1, {8, 6});
    const GuardedImage memory({2 * 3 * 6 * 8, 1}, CV_32F);
    void* data = memory.view().data;
    const auto write = [&](const BlobBuffer& buffer) {
        return [&, buffer] { cv::warpcv::blobFromImageWithParams(image, buffer, params); };
    };
    EXPECT_TRUE(refuses(write({data, {2, 3, 12, 8}, CV_32F}), "{2, 3, 12, 8} of CV_32F"));
    EXPECT_TRUE(refuses(write({data, {2, 3, 8, 6}, CV_32F}), "{1, 3, 6, 8}"));
    EXPECT_TRUE(refuses(write({data, {2, 6, 8, 3}, CV_32F}), "datalayout"));
    EXPECT_TRUE(refuses(write({data, {2, 3, 6, 8}, CV_16F}), "CV_16F"));
    EXPECT_TRUE(refuses(write({data, {2, 3, 6, 8}, CV_32F, 2}), "slot 2"));
    EXPECT_TRUE(refuses(write({data, {3, 6, 8}, CV_32F}), "3 dimensions"));
    EXPECT_TRUE(memory.untouched());

    write({data, {2, 3, 6, 8}, CV_32F, 1})();
    raw::blobFromImage(raw::imageView(image.data, image.step, image.size(), image.type()),
                       {data, {2, 3, 6, 8}, CV_32F}, params, nullptr);
    EXPECT_TRUE(identical(Mat(memory.view()).reshape(1, {2, 3, 6, 8}),
                          referenceBlob({pixels, pixels}, params)));
}

TEST_F(Parameters, AnEmptyListWritesNothing)
{
    const Image2BlobParams params(1, {8, 6});
    const GuardedImage memory({3 * 6 * 8, 1}, CV_32F);
    const BlobBuffer buffer(memory.view().data, memory.bytes());
    const ImageView view = raw::imageView(image.data, image.step, image.size(), image.type());
    const std::vector<cv::Rect> noBoxes;
    blobFromRegions(image, noBoxes, buffer, params);
    blobFromRegions(image, std::vector<cv::Matx23d>(), buffer, params);
    blobFromRegions(view, DeviceRegions(), buffer, params);
    raw::blobFromRegions(view, noBoxes, buffer, params, nullptr);
    cv::warpcv::blobFromImagesWithParams(std::vector<GpuMat>(), buffer, params);
    blobFromViews({}, buffer, params);
    blobFromWarps(std::vector<GpuMat>(), {}, buffer, params);
    raw::blobFromImages(nullptr, 0, buffer, params, nullptr);
    EXPECT_TRUE(memory.untouched());

    cv::cuda::GpuMatND created;
    blobFromRegions(image, noBoxes, created, params);
    EXPECT_TRUE(created.empty());
    EXPECT_TRUE(getRegionTransforms(image.size(), noBoxes, params).empty());
}

TEST(Tiles, TooManyAreRefusedAtOnce)
{
    EXPECT_TRUE(refuses([] { tileImage({INT_MAX, INT_MAX}, {1, 1}); }, "the number of tiles"));
    EXPECT_EQ(tileImage({INT_MAX, 1}, {1 << 30, 1}, 0).size(), 2U);
}

} // namespace
