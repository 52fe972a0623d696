// SPDX-License-Identifier: Apache-2.0
// Ways in which GPU pre-processing has gone wrong in public reports, each with its right value.
#include "support/blob_reference.hpp"
#include "support/checks.hpp"
#include "support/images.hpp"

namespace {

using namespace support;
using cv::Mat;
using cv::Mat_;
using cv::Rect;
using cv::Scalar;
using cv::cuda::GpuMat;
using cv::warpcv::Image2BlobParams;
namespace warpcv = cv::warpcv;

Mat planeOf(Mat& blob, int image, int channel)
{
    return {blob.size[2], blob.size[3], blob.type(), blob.ptr(image, channel)};
}

TEST(FieldFaults, MeanAndScaleAreInOutputOrderForEveryImage)
{
    const Image2BlobParams params({0.1, 0.2, 0.3}, {}, {1, 2, 3}, true);
    Mat blob = fusedBlob(upload(std::vector(3, Mat(2, 2, CV_8UC3, Scalar(10, 20, 30)))), params);
    const float expected[] = {2.9F, 3.6F, 2.1F};
    for (int image = 0; image < 3; ++image) {
        for (int c = 0; c < 3; ++c)
            EXPECT_TRUE(within(planeOf(blob, image, c), Mat_<float>(2, 2, expected[c]), 1e-6));
    }

    Mat grey = fusedBlob(upload({Mat(2, 2, CV_8UC1, Scalar(10))}), params);
    EXPECT_TRUE(within(planeOf(grey, 0, 0), Mat_<float>(2, 2, 0.9F), 1e-6));
}

TEST(FieldFaults, OneNumberScalesEveryChannelOnlyWhereItDoesInDnn)
{
    const Mat image(1, 1, CV_8UC3, Scalar(10, 20, 30));
    EXPECT_TRUE(identical(download(warpcv::blobFromImage(GpuMat(image), 0.5)),
                          Mat_<float>({1, 3, 1, 1}, {5, 10, 15})));
    const Image2BlobParams firstChannelOnly(Scalar(0.5));
    EXPECT_TRUE(identical(fusedBlob(upload({image}), firstChannelOnly),
                          dnnBlob({image}, firstChannelOnly)));
}

TEST(FieldFaults, BoxesMapBackWhenTheSizesAreEqual)
{
    const Rect box(10, 10, 20, 20);
    for (const int mode : {0, 1, 2}) {
        std::vector<Rect> mapped;
        imageNetParams({64, 64}, mode).blobRectsToImageRects({box}, mapped, {64, 64});
        EXPECT_EQ(mapped, std::vector{box});
    }
}

TEST(FieldFaults, BoxesMapBackThroughOddPadding)
{
    const Rect box(25, 14, 50, 31);
    Mat image = Mat::zeros(61, 100, CV_8UC1);
    image(box).setTo(255);
    const Image2BlobParams params(Scalar::all(1), {64, 64}, {}, false, CV_8U,
                                  warpcv::DNN_LAYOUT_NCHW, warpcv::DNN_PMODE_LETTERBOX);
    Mat blob = fusedBlob(upload({image}), params);
    const Rect mapped =
        params.blobRectToImageRect(cv::boundingRect(planeOf(blob, 0, 0) > 127), image.size());
    const double oneBlobPixel = 100 / 64.0;
    EXPECT_LE(cv::norm(mapped.tl() - box.tl()), oneBlobPixel);
    EXPECT_LE(cv::norm(mapped.br() - box.br()), oneBlobPixel);
}

TEST(FieldFaults, EveryChannelCountLayoutOrderAndModeRuns)
{
    cv::RNG random(22);
    for (int channels = 1; channels <= 4; ++channels) {
        const std::vector<Mat> images = {randomImage(random, {13, 7}, CV_8UC(channels)),
                                         randomImage(random, {7, 13}, CV_8UC(channels))};
        for (int choice = 0; choice < 12; ++choice) {
            Image2BlobParams params = imageNetParams({8, 8}, choice % 3);
            params.swapRB = choice % 2 == 0;
            params.datalayout = choice < 6 ? warpcv::DNN_LAYOUT_NCHW : warpcv::DNN_LAYOUT_NHWC;
            EXPECT_TRUE(identical(fusedBlob(upload(images), params), referenceBlob(images, params)))
                << describe(images, params);
        }
    }
}

TEST(FieldFaults, RowPaddingNeverReachesTheNetwork)
{
    cv::RNG random(23);
    const Mat floats = randomImage(random, {9, 9}, CV_32FC3);
    EXPECT_TRUE(identical(fusedBlob(upload({floats}), {}), dnnBlob({floats}, {})));

    std::vector<Mat> images(3);
    for (Mat& image : images)
        image = randomImage(random, {5, 3}, CV_8UC3);
    const Image2BlobParams bytes(Scalar::all(1), {}, {}, false, CV_8U);
    const GuardedImage buffer({3 * 3 * 3 * 5, 1}, CV_8U, {1, 0, 32});
    warpcv::blobFromImagesWithParams(upload(images),
                                     warpcv::BlobBuffer(buffer.view().data, buffer.bytes()), bytes);
    EXPECT_TRUE(identical(Mat(buffer.view()).reshape(1, {3, 3, 3, 5}), dnnBlob(images, bytes)));
    EXPECT_TRUE(buffer.guardsIntact());
}

TEST(FieldFaults, LinearResizeIsNotShifted)
{
    const GpuMat ramp(Mat_<uchar>({1, 4}, {0, 100, 200, 240}));
    EXPECT_TRUE(identical(download(warpcv::blobFromImage(ramp, 1, {2, 1})),
                          Mat_<float>({1, 1, 1, 2}, {50, 220})));
}

TEST(FieldFaults, StrongReductionsAreRight)
{
    cv::RNG random(24);
    const std::vector<Mat> images = {randomImage(random, {128, 96}, CV_8UC3)};
    for (const cv::Size size : {cv::Size(32, 24), {31, 24}, {30, 22}, {8, 6}, {1, 1}}) {
        for (const int interpolation : {cv::INTER_LINEAR, cv::INTER_NEAREST}) {
            Image2BlobParams params = imageNetParams(size);
            params.interpolation = interpolation;
            EXPECT_TRUE(identical(fusedBlob(upload(images), params), referenceBlob(images, params)))
                << describe(images, params);
        }
    }
}

TEST(FieldFaults, AnUnscaledRoiIsPaddedWithTheBorderNotItsParent)
{
    cv::RNG random(25);
    const Mat image = randomImage(random, {16, 10}, CV_8UC3);
    const Image2BlobParams params = imageNetParams({16, 16}, warpcv::DNN_PMODE_LETTERBOX);
    EXPECT_TRUE(
        identical(fusedBlob({uploadAsRoi(random, image)}, params), dnnBlob({image}, params)));
}

TEST(FieldFaults, HalvesEqualThoseOfMatConvertTo)
{
    const Mat values = Mat_<float>({1, 5}, {65504, 1e5F, 1e-8F, 255, 6e-6F});
    Mat expected;
    values.convertTo(expected, CV_16F);
    GpuMat halves;
    warpcv::resizeConvert(GpuMat(values), halves, {}, CV_16F);
    EXPECT_TRUE(identical(Mat(halves), expected));
}

} // namespace
