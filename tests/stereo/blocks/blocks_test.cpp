// SPDX-License-Identifier: Apache-2.0
#include "stereo/reference.hpp"
#include "support/checks.hpp"
#include "support/images.hpp"
#include "support/scenes.hpp"

#include <opencv2/warpcv/stereo.hpp>

namespace {

using namespace cv;
using namespace support;
using warpcv::detail::BlockSettings;

testing::AssertionResult equalsReference(const BlockSettings& settings, const Mat& left,
                                         const Mat& right)
{
    return identical(matched(settings, left, right), referenceMatch(settings, left, right))
           << " with " << settings.numDisparities << " disparities, blocks of "
           << settings.blockSize << " and prefilter " << settings.preFilterType;
}

TEST(StereoBlocks, RandomSettingsEqualTheReference)
{
    RNG random(1);
    for (int trial = 0; trial < 16; ++trial) {
        const BlockSettings settings{pick(random, {8, 24, 64, 72, 256}),
                                     pick(random, {3, 5, 9, 19, 35, 51}),
                                     trial % 3 - 1,
                                     pick(random, {3, 8, 9, 41, 255}),
                                     pick(random, {1, 31, 63, 200}),
                                     pick(random, {0, 3, 20}),
                                     pick(random, {0, 0, 5, 15})};
        const Size size(settings.numDisparities + settings.blockSize + random.uniform(0, 300),
                        settings.blockSize + random.uniform(0, 20));
        const StereoScene scene(random, size, settings.numDisparities);
        EXPECT_TRUE(equalsReference(settings, scene.left, scene.right));
    }
}

TEST(StereoBlocks, TiesAndTheLargestSumsEqualTheReference)
{
    RNG random(2);
    const Size size(150, 56);
    const Mat black = Mat::zeros(size, CV_8U);
    const Mat specks = randomSpeckles(random, size, 0.002) != 0;
    for (const int side : {3, 51}) {
        for (const int uniqueness : {0, 1}) {
            const BlockSettings settings{80, side, -1, 9, 31, 0, uniqueness};
            EXPECT_TRUE(equalsReference(settings, black, ~specks));
            EXPECT_TRUE(equalsReference(settings, ~black, specks));
            EXPECT_TRUE(equalsReference(settings, specks, specks));
        }
    }
}

TEST(StereoBlocks, FindAKnownScene)
{
    RNG random(3);
    const StereoScene scene(random, {200, 60}, 32);
    const Ptr<StereoBM> matcher = warpcv::createStereoBM(32, 7);
    Mat disparity;
    matcher->compute(scene.left, scene.right, disparity);
    const Rect answered(35, 3, 162, 54);
    EXPECT_LT(shareOfBadPixels(disparity(answered), 1, scene.disparity(answered), 1), 0.1);
}

TEST(StereoBlocks, ImagesMayHaveDifferentStepsAndTheOutputMayBeAView)
{
    RNG random(4);
    const StereoScene scene(random, {131, 30}, 16);
    const GuardedImage left(scene.left, {3, 7, 1});
    const GuardedImage right(scene.right, {1, 100, 0});
    const GuardedImage disparity(scene.left.size(), CV_8UC1, {5, 200, 300});
    warpcv::createStereoBM(16, 9)->compute(left.view(), right.view(), disparity.view());
    EXPECT_TRUE(identical(Mat(disparity.view()),
                          referenceMatch(BlockSettings{16, 9}, scene.left, scene.right)));
    EXPECT_TRUE(disparity.guardsIntact());
}

TEST(StereoBlocks, AnImageThatIsTooSmallHasNoAnswers)
{
    for (const Size size : {Size(1, 1), Size(82, 40), Size(200, 18)}) {
        const Mat image = randomImage(theRNG(), size, CV_8U);
        EXPECT_TRUE(identical(matched(BlockSettings(), image, image), Mat::zeros(size, CV_8U)));
    }
}

TEST(StereoBlocks, Errors)
{
    const Mat1b image(30, 100, 1);
    const auto refused = [&](const BlockSettings& settings, const char* cause) {
        return refuses([&] { matched(settings, image, image); }, cause);
    };
    EXPECT_TRUE(refused({12}, "numDisparities"));
    EXPECT_TRUE(refused({264}, "numDisparities"));
    EXPECT_TRUE(refused({16, 8}, "blockSize"));
    EXPECT_TRUE(refused({16, 53}, "blockSize"));
    EXPECT_TRUE(refused({16, 9, BlockSettings::kNormalizedResponse, 2}, "preFilterSize"));
    EXPECT_TRUE(refused({16, 9, BlockSettings::kXSobel, 9, -1}, "preFilterCap"));
    EXPECT_TRUE(refuses([&] { matched(BlockSettings(), image, image.t()); }, "right is 30x100"));
}

} // namespace
