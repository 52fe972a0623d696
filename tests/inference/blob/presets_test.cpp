// SPDX-License-Identifier: Apache-2.0
#include "inference/blob/reference.hpp"
#include "support/blob_reference.hpp"
#include "support/checks.hpp"

namespace {

using cv::Mat;
using cv::Rect;
using cv::Size;
using cv::cuda::GpuMat;
using namespace cv::warpcv;
using namespace support;

/// Where the whole resized image lies in the blob.
Rect placeOf(Size image, const Image2BlobParams& params)
{
    return imageToBlob(getBlobTransform(image, params), cv::Rect2f({}, cv::Size2f(image)));
}

Size blobSizeOf(Size image, const Image2BlobParams& params)
{
    const BlobTransform transform = getBlobTransform(image, params);
    return {transform.blobWidth, transform.blobHeight};
}

TEST(Presets, LetterboxesRoundAsTheirOwnCodeDoes)
{
    EXPECT_EQ(placeOf({1366, 768}, presets::ultralyticsYolo()), Rect(0, 140, 640, 360));
    EXPECT_EQ(placeOf({1000, 667}, presets::ultralyticsYolo()), Rect(0, 106, 640, 427));
    EXPECT_EQ(placeOf({1280, 725}, presets::ultralyticsYolo()), Rect(0, 139, 640, 362));
    EXPECT_EQ(placeOf({1064, 532}, presets::yolox()), Rect(0, 0, 640, 320));
    EXPECT_EQ(placeOf({1232, 700}, presets::yolox()), Rect(0, 0, 639, 363));
    EXPECT_EQ(placeOf({2048, 1365}, presets::sam()), Rect(0, 0, 1024, 683));
}

TEST(Presets, AStrideTakesPaddingOffForTheWholeBatch)
{
    const Image2BlobParams params = presets::ultralyticsYolo({640, 640}, 32);
    EXPECT_EQ(blobSizeOf({1920, 1080}, params), Size(640, 384));
    EXPECT_EQ(placeOf({1920, 1080}, params), Rect(0, 12, 640, 360));

    const std::vector<Mat> images{Mat::zeros(18, 32, CV_8UC3), Mat::zeros(24, 32, CV_8UC3)};
    const Image2BlobParams small = presets::ultralyticsYolo({64, 64}, 8);
    EXPECT_EQ(getBlobTransforms(images, small)[0].contentY, 6);
    EXPECT_EQ(fusedBlob(upload(images), small).size[2], 48);
}

TEST(Presets, ASmallImageNeedNotBeEnlarged)
{
    Image2BlobParams params = presets::ultralyticsYolo();
    params.enlarge = false;
    EXPECT_EQ(placeOf({301, 200}, params), Rect(169, 220, 301, 200));
    EXPECT_EQ(placeOf({1280, 720}, params), Rect(0, 140, 640, 360));
}

TEST(Presets, CropsStartWhereTheirLibrariesDo)
{
    Image2BlobParams params = presets::clip();
    EXPECT_EQ(placeOf({640, 427}, params), Rect(-56, 0, 335, 224));
    EXPECT_EQ(placeOf({224, 333}, params), Rect(0, -54, 224, 333));
    params.anchor = ANCHOR_CENTER;
    EXPECT_EQ(placeOf({640, 427}, params), Rect(-55, 0, 335, 224));
    EXPECT_EQ(placeOf({500, 375}, presets::torchvision()), Rect(-58, -16, 341, 256));
    EXPECT_EQ(presets::timm(224, 0.95).shortSide, 235);
    EXPECT_TRUE(refuses([] { presets::timm(224, 0); }, "cropPct 0"));
}

TEST(Presets, ACoveringBlobFollowsTheImagesShape)
{
    EXPECT_EQ(blobSizeOf({1920, 1080}, presets::depthAnything()), Size(924, 518));
    EXPECT_EQ(blobSizeOf({480, 640}, presets::depthAnything(520)), Size(532, 700));
}

TEST(Presets, TheShortSideIsResizedAndThenCroppedOrPadded)
{
    cv::RNG random(1);
    const Mat image = randomImage(random, {90, 60}, CV_8UC3);
    const Mat whole = resized(image, {48, 32}, cv::INTER_CUBIC | INTER_ANTIALIAS);
    Mat padded;
    cv::copyMakeBorder(whole.colRange(4, 43).clone(), padded, 3, 4, 0, 0, cv::BORDER_CONSTANT);
    for (const Mat& expected : {whole(Rect(10, 2, 29, 29)), padded}) {
        const Image2BlobParams normalised = imageNetParams(expected.size());
        EXPECT_TRUE(identical(fusedBlob({GpuMat(image)}, presets::dinoV2(32, expected.cols)),
                              referenceBlob({expected}, normalised)));
    }
}

TEST(Presets, PaddingAfterNormalisingIsStoredAsGiven)
{
    cv::RNG random(2);
    const Mat image = randomImage(random, {40, 20}, CV_8UC3);
    for (const int interpolation :
         {int{cv::INTER_LINEAR}, int{cv::INTER_AREA}, presets::sam().interpolation}) {
        Image2BlobParams params = presets::sam(16);
        params.interpolation = interpolation;
        params.borderValue = {0, -7.25, 1e6};
        params.datalayout = DNN_LAYOUT_NHWC;
        const Mat blob = fusedBlob({GpuMat(image)}, params).reshape(3, std::vector{16, 16});
        EXPECT_TRUE(
            identical(blob.rowRange(8, 16).clone(), Mat(8, 16, CV_32FC3, params.borderValue)));
        params.size = {16, 8};
        EXPECT_TRUE(identical(blob.rowRange(0, 8).clone(), referenceImage(image, params)));
    }
}

} // namespace
