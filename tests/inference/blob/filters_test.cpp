// SPDX-License-Identifier: Apache-2.0
#include "inference/blob/reference.hpp"
#include "support/blob_reference.hpp"
#include "support/checks.hpp"
#include "support/kernel_choice.hpp"

namespace {

using cv::Mat;
using cv::Size;
using cv::cuda::GpuMat;
using namespace cv::warpcv;
using namespace support;

constexpr int kPillow[] = {cv::INTER_LINEAR | INTER_ANTIALIAS, cv::INTER_CUBIC | INTER_ANTIALIAS};

/// Parameters with no normalisation, so that differences are in the image's levels.
Image2BlobParams plain(Size size, int interpolation, int paddingMode = DNN_PMODE_NULL)
{
    Image2BlobParams params;
    params.size = size;
    params.interpolation = interpolation;
    params.paddingmode = paddingMode;
    params.borderValue = {114, 20, 250, 7};
    return params;
}

TEST(BlobFilters, PillowModesAreExactForBytesInEveryKernel)
{
    cv::RNG random(1);
    for (int trial = 0; trial < 120; ++trial) {
        const int type = CV_8UC(pick(random, {1, 2, 3, 3, 3, 4}));
        const std::vector<Mat> images{randomImage(random, randomSize(random, 200), type),
                                      randomImage(random, randomSize(random, 90), type)};
        Image2BlobParams params = randomParams(random, 70);
        params.interpolation = kPillow[trial % 2];
        params.dchannels = type == CV_8UC2 ? 0 : pick(random, {0, 0, 1, 3});
        params.datalayout = pick(random, {DNN_LAYOUT_NCHW, DNN_LAYOUT_NHWC});
        SCOPED_TRACE(describe(images, params));
        const Mat expected = referenceBlob(images, params);
        const std::vector<GpuMat> sources{uploadAsRoi(random, images[0]), GpuMat(images[1])};
        for (const auto& overrides : {KernelChoice::Overrides{}, {3}, {0, false, true}}) {
            const KernelChoice choice(overrides);
            ASSERT_TRUE(identical(fusedBlob(sources, params), expected)) << choice;
        }
    }
}

TEST(BlobFilters, Pillow13FiltersDownFirstWhereTheHeightShrinksMost)
{
    cv::RNG random(7);
    const Size size(20, 30);
    struct Case {
        Size image;
        bool downFirst;
    };
    for (const Case& test :
         {Case{{30, 51}, true}, {{30, 50}, false}, {{9, 31}, true}, {{9, 29}, false}}) {
        for (const int filter : kPillow) {
            const Mat image = randomImage(random, test.image, CV_8UC3);
            const Size between =
                test.downFirst ? Size(image.cols, size.height) : Size(size.width, image.rows);
            Image2BlobParams params = plain(size, filter);
            params.pillow13PassOrder = true;
            EXPECT_TRUE(identical(fusedBlob({GpuMat(image)}, params),
                                  referenceBlob({resized(image, between, filter)}, params)))
                << test.image;
        }
    }
}

// Each offset is a separate test, so that a slow check can run them in parallel.
using StrongReductions = testing::TestWithParam<int>;

TEST_P(StrongReductions, AreExactFromEveryAlignment)
{
    const int offset = GetParam();
    cv::RNG random(2 + offset);
    const Mat image = randomImage(random, {592, 300}, offset % 4 == 3 ? CV_8UC1 : CV_8UC3);
    const GuardedImage source(image, {offset, 16, 0});
    const Size sizes[] = {{69, 62}, {33, 40}, {11, 9}, {3, 2}, {1, 1}};
    const Image2BlobParams params = plain(sizes[offset % 5], kPillow[offset % 2]);
    EXPECT_TRUE(identical(fusedBlob({source.view()}, params), referenceBlob({image}, params)));
}

INSTANTIATE_TEST_SUITE_P(Antialiased, StrongReductions, testing::Range(0, 16));

TEST(BlobFilters, ABlackAndWhiteImageOvershootsAndIsClampedInEachPass)
{
    cv::RNG random(3);
    const Mat image = randomImage(random, {40, 30}, CV_8UC3) > 127;
    for (const Size size : {Size(97, 71), Size(31, 23)}) {
        const Image2BlobParams params = plain(size, kPillow[1]);
        EXPECT_TRUE(identical(fusedBlob({GpuMat(image)}, params), referenceBlob({image}, params)));
    }
}

TEST(BlobFilters, CubicAreaAndWideImagesAreWithinARounding)
{
    cv::RNG random(4);
    for (int trial = 0; trial < 240; ++trial) {
        const int depth = pick(random, {CV_8U, CV_8U, CV_16U, CV_16F, CV_32F});
        const int interpolation =
            pick<int>(random, {cv::INTER_CUBIC, cv::INTER_AREA, kPillow[0], kPillow[1]});
        const Size size = randomSize(random, 50);
        const Size whole(size.width * random.uniform(1, 4), size.height * random.uniform(1, 4));
        const Mat image = randomImage(random, trial % 4 == 0 ? whole : randomSize(random, 120),
                                      CV_MAKETYPE(depth, random.uniform(1, 5)));
        const Image2BlobParams params =
            plain(size, interpolation, pick(random, {DNN_PMODE_NULL, DNN_PMODE_LETTERBOX}));
        SCOPED_TRACE(describe({image}, params));
        const bool exact = depth == CV_8U && interpolation != cv::INTER_CUBIC;
        const double rounding = depth == CV_8U || depth == CV_16U ? 1 : 1e-3;
        ASSERT_TRUE(within(fusedBlob({uploadAsRoi(random, image)}, params),
                           referenceBlob({image}, params), exact ? 0 : rounding))
            << interpolation;
    }
}

TEST(BlobFilters, AnUnroundedImageIsResizedAsFloats)
{
    cv::RNG random(5);
    for (const int interpolation : {int{cv::INTER_LINEAR}, int{cv::INTER_CUBIC}, kPillow[0]}) {
        const Mat image = randomImage(random, {61, 47}, CV_8UC3);
        Image2BlobParams params = plain({28, 84}, interpolation);
        params.roundResized = false;
        EXPECT_TRUE(
            within(fusedBlob({GpuMat(image)}, params), referenceBlob({image}, params), 1e-3));
    }
}

TEST(BlobChannels, AreConvertedFirstAsByCvtColor)
{
    cv::RNG random(6);
    for (int trial = 0; trial < 90; ++trial) {
        const int depth = pick(random, {CV_8U, CV_8U, CV_16U, CV_32F});
        const Mat image = randomImage(random, randomSize(random, 90),
                                      CV_MAKETYPE(depth, pick(random, {1, 3, 4})));
        Image2BlobParams params = plain(randomSize(random, 90), pick(random, {0, 1, 1}), trial % 3);
        params.dchannels = image.channels() == 1 ? 3 : 1;
        params.swapRB = true;
        params.mean = {1, 2, 3};
        SCOPED_TRACE(describe({image}, params));
        for (const auto& overrides : KernelChoice::kEvery) {
            const KernelChoice choice(overrides);
            ASSERT_TRUE(within(fusedBlob({uploadAsRoi(random, image)}, params),
                               referenceBlob({image}, params), depth == CV_32F ? 1e-3 : 0))
                << choice;
        }
    }
}

} // namespace
