// SPDX-License-Identifier: Apache-2.0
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
using warpcv::Lighting;
using warpcv::Noise;

Mat lit(const Mat& image, const Lighting& lighting, const warpcv::ValueRange& range = {0, 1})
{
    Mat result;
    warpcv::adjustLighting(image, result, lighting, range);
    return result;
}

Mat filled(Size size, int type, const Noise& noise, uint64_t seed = 1)
{
    const GpuMat image(size, type);
    warpcv::fillRandom(image, noise, seed);
    return Mat(image);
}

TEST(AdjustLighting, NoChangeKeepsEveryLevel)
{
    for (const auto& [depth, white] : {std::pair(CV_8U, 255.), std::pair(CV_16U, 65535.)}) {
        const Mat image = randomImage(theRNG(), {256, 40}, depth);
        EXPECT_TRUE(identical(lit(image, Lighting(), {0, white}), image));
    }
}

TEST(AdjustLighting, FullNegativeContrastUndoesFullContrast)
{
    Mat values(1, 999, CV_32F);
    randu(values, 0, 1);
    EXPECT_TRUE(within(lit(lit(values, Lighting(-1)), Lighting(1)), values, 1e-5));
}

TEST(AdjustLighting, BlackAndWhiteStayAndWhatIsBeyondThemIsClamped)
{
    const Mat values({0.F, -3.F, NAN, -INFINITY, 1.F, 7.F, INFINITY});
    const Mat expected({0.F, 0.F, 0.F, 0.F, 1.F, 1.F, 1.F});
    for (const double contrast : {-1., -0.3, 0., 0.3, 1.}) {
        for (const double gamma : {0.001, 0.4, 1., 3.})
            EXPECT_TRUE(within(lit(values, Lighting(contrast, gamma)), expected, 1e-5))
                << contrast << ' ' << gamma;
    }
}

TEST(AdjustLighting, BadParametersAreNamed)
{
    const Mat image = Mat::zeros(2, 2, CV_8UC3);
    EXPECT_TRUE(refuses([&] { lit(image, Lighting(1.1)); }, "contrast"));
    EXPECT_TRUE(refuses([&] { lit(image, Lighting(0, NAN)); }, "gamma"));
    EXPECT_TRUE(refuses([&] { lit(image, Lighting(0, 1, {1, 1})); }, "channelGamma"));
    EXPECT_TRUE(refuses([&] { lit(image, Lighting(), {5, 5}); }, "range"));
    GpuMatND blob({1, 5, 2, 2}, CV_8U);
    EXPECT_TRUE(refuses(
        [&] {
            warpcv::adjustLighting(blob, blob, Lighting(), {0, 1});
        },
        "channels"));
}

TEST(BatchBlur, TheKernelsSize)
{
    EXPECT_EQ(warpcv::getGaussianBlurSize(0.1), 3);
    EXPECT_EQ(warpcv::getGaussianBlurSize(1), 5);
    EXPECT_EQ(warpcv::getGaussianBlurSize(2), 11);
    EXPECT_EQ(warpcv::getGaussianBlurSize(3), 17);
    EXPECT_EQ(warpcv::getGaussianBlurSize(1e30), 41);
    EXPECT_EQ(warpcv::getGaussianBlurSize(3, 9), 9);
    EXPECT_TRUE(refuses([] { warpcv::getGaussianBlurSize(-1); }, "sigma"));
    EXPECT_TRUE(refuses([] { warpcv::getGaussianBlurSize(1, 8); }, "maxSize"));
}

TEST(BatchBlur, EveryBorderFromNoBlurToKernelsThatNoTileHolds)
{
    RNG random(5);
    for (int border = BORDER_CONSTANT; border <= BORDER_REFLECT_101; ++border) {
        for (const double sigma : {0., 0.03, 0.4, 3., 12., 60.}) {
            const int type = pick(random, {CV_8UC1, CV_8UC3, CV_16FC1, CV_32FC4});
            const Mat image = randomImage(random, randomSize(random, 60), type);
            GpuMatND result;
            warpcv::gaussianBlur({uploadBlob(blobOf({image}, true)), warpcv::DNN_LAYOUT_NHWC},
                                 result, sigma, 255, border);
            EXPECT_TRUE(withinRounding(download(result),
                                       blobOf({referenceBlur(image, sigma, 255, border)}, true)))
                << typeToString(type) << ", sigma " << sigma << ", border " << border;
        }
    }
}

TEST(BatchBlur, ManyPlanesAsOnTheCpu)
{
    const Mat image = randomImage(theRNG(), {33, 20}, CV_32FC(17));
    for (const auto& [sigma, size] : {std::pair(2., 11), std::pair(50., 255)}) {
        Mat expected;
        cv::GaussianBlur(image, expected, {size, size}, sigma);
        GpuMatND result;
        warpcv::gaussianBlur(uploadBlob(blobOf({image})), result, sigma, 255);
        EXPECT_TRUE(withinRounding(download(result), blobOf({expected}))) << sigma;
    }
}

TEST(RandomFills, TheReferenceGivesPhiloxsPublishedAnswer)
{
    EXPECT_EQ(philox({0x243F6A88, 0x85A308D3, 0x13198A2E, 0x03707344}, 0x299F31D0A4093822),
              (std::array<uint32_t, 4>{0xD16CFE09, 0x94FDCCEB, 0x5001E420, 0x24126EA1}));
}

TEST(RandomFills, AGaussianHasItsMomentsAndNoCorrelation)
{
    const Mat values = filled({400, 400}, CV_32F, Noise::gaussian(0, 1));
    const auto meanOf = [](const Mat& some) { return mean(some)[0]; };
    const Mat squares = values.mul(values);
    // Each bound is five standard errors.
    EXPECT_NEAR(meanOf(values), 0, 5. / 400);
    EXPECT_NEAR(meanOf(squares), 1, 5 * std::sqrt(2) / 400);
    EXPECT_NEAR(meanOf(squares.mul(squares)), 3, 5 * std::sqrt(96) / 400);
    const Rect most(0, 0, 399, 399);
    for (const Point lag : {Point(1, 0), Point(0, 1)})
        EXPECT_NEAR(meanOf(values(most).mul(values(most + lag))), 0, 5. / 400);
    EXPECT_NEAR(meanOf(values.mul(filled({400, 400}, CV_32F, Noise::gaussian(0, 1), 2))), 0,
                5. / 400);
}

TEST(RandomFills, UniformIntegersAreEquallyLikelyAndLeaveOutTheTop)
{
    const Mat values = filled({300, 100}, CV_16S, Noise::uniform(-1, 2));
    EXPECT_TRUE(checkRange(values, true, nullptr, -1, 2));
    for (const int value : {-1, 0, 1})
        EXPECT_NEAR(countNonZero(values == value), 10000, 5 * std::sqrt(30000 * 2. / 9));
}

TEST(RandomFills, IntegersSaturate)
{
    EXPECT_EQ(mean(filled({9, 9}, CV_8UC2, Noise::gaussian({1e9, -1e9}, {1, 1}))), Scalar(255, 0));
    Mat noisy;
    warpcv::addNoise(Mat(9, 9, CV_8SC2, Scalar(100, -100)), noisy,
                     Noise::uniform({50, -60}, {60, -50}), 1);
    EXPECT_EQ(mean(noisy), Scalar(127, -128));
}

TEST(RandomFills, AValueDependsOnNeitherSizeNorPitch)
{
    const Noise noise = Noise::gaussian(0, 1);
    const GuardedImage small({13, 5}, CV_32FC3, {1, 3, 0});
    warpcv::fillRandom(small.view(), noise, 1);
    EXPECT_TRUE(identical(Mat(small.view()), filled({700, 40}, CV_32FC3, noise)({0, 0, 13, 5})));
}

TEST(RandomFills, BadParametersAreNamed)
{
    EXPECT_TRUE(refuses([] { filled({2, 2}, CV_8U, Noise::gaussian(0, -1)); }, "stddev"));
    EXPECT_TRUE(refuses([] { filled({2, 2}, CV_8U, Noise::gaussian(NAN, 1)); }, "mean"));
    EXPECT_TRUE(refuses([] { filled({2, 2}, CV_8U, Noise::uniform(2, 1)); }, "high"));
    EXPECT_TRUE(refuses([] { filled({2, 2}, CV_8U, {7, {}, {}}); }, "distribution"));
    EXPECT_TRUE(refuses([] { filled({2, 2}, CV_64F, Noise::uniform(0, 1)); }, "CV_64FC1"));
    EXPECT_TRUE(
        refuses([] { warpcv::fillRandom(Mat(2, 2, CV_8U), Noise::uniform(0, 1), 1); }, "host"));
}

} // namespace
