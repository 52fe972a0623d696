// SPDX-License-Identifier: Apache-2.0
#include "stereo/reference.hpp"
#include "support/backend.hpp"
#include "support/checks.hpp"
#include "support/images.hpp"
#include "support/scenes.hpp"

#include <opencv2/warpcv/scratch.hpp>
#include <opencv2/warpcv/stereo.hpp>

namespace {

using namespace cv;
using namespace support;
using cuda::GpuMat;
using warpcv::detail::SemiGlobalSettings;

testing::AssertionResult equalsReference(const SemiGlobalSettings& settings, const Mat& left,
                                         const Mat& right)
{
    return identical(matched(settings, left, right), referenceMatch(settings, left, right))
           << " at " << left.size() << " with " << settings.numDisparities << " disparities from "
           << settings.minDisparity << ", P2 of " << settings.P2 << " and mode " << settings.mode;
}

TEST(StereoSemiGlobal, RandomSettingsEqualTheReference)
{
    RNG random(5);
    for (const int disparities : {16, 32, 48, 64, 80, 128, 208, 256}) {
        for (const int mode : {StereoSGBM::MODE_HH4, StereoSGBM::MODE_HH}) {
            const SemiGlobalSettings settings{
                pick(random, {0, 0, 5, -9}),    disparities,
                pick(random, {0, 10, 10, 150}), pick(random, {40, 120, 224, 225, 8000}),
                pick(random, {0, 5, 30}),       mode};
            StereoScene scene(random, {random.uniform(9, 150), random.uniform(7, 16)},
                              std::min(disparities, 50));
            if (random.uniform(0, 3) == 0) {
                scene.left.convertTo(scene.left, CV_16U, 257);
                scene.right.convertTo(scene.right, CV_16U, 257);
            }
            EXPECT_TRUE(equalsReference(settings, scene.left, scene.right));
        }
    }
}

TEST(StereoSemiGlobal, LongRunsOfDisparitiesEqualTheReference)
{
    RNG random(6);
    for (const int disparities : {272, 528, 1024}) {
        const StereoScene scene(random, {70, 9}, 30);
        // The true disparities are among the last.
        const SemiGlobalSettings settings{
            24 - disparities,   disparities, 10, disparities == 1024 ? 300 : 120, 5,
            StereoSGBM::MODE_HH};
        EXPECT_TRUE(equalsReference(settings, scene.left, scene.right));
    }
}

TEST(StereoSemiGlobal, TinyTallAndFlatImagesEqualTheReference)
{
    const SemiGlobalSettings settings{0, 32, 10, 120, 5, StereoSGBM::MODE_HH};
    for (const Size size : {Size(1, 1), Size(65, 1), Size(1, 40), Size(12, 90)})
        EXPECT_TRUE(equalsReference(settings, randomImage(theRNG(), size, CV_8U),
                                    randomImage(theRNG(), size, CV_8U)));
    EXPECT_TRUE(equalsReference(settings, Mat1b(10, 20, 7), Mat1b(10, 20, 7)));
    EXPECT_TRUE(
        identical(matched(settings, Mat1b::zeros(10, 20), Mat1b(10, 20, 7)), Mat1s(10, 20, -16)));
}

TEST(StereoSemiGlobal, FindsAKnownSceneWhateverThePenaltyOrTheFrameBefore)
{
    RNG random(7);
    const StereoScene larger(random, {150, 50}, 16);
    const StereoScene scene(random, {120, 40}, 16);
    const auto matcher = warpcv::createStereoSGM(0, 16);
    Mat disparity;
    matcher->compute(larger.left, larger.right, disparity);
    for (const int penalty : {120, 220, 300}) {
        matcher->setP2(penalty);
        matcher->compute(scene.left, scene.right, disparity);
        EXPECT_TRUE(identical(disparity, referenceMatch(SemiGlobalSettings{0, 16, 10, penalty},
                                                        scene.left, scene.right)));
        const Rect inside(10, 3, 105, 34);
        EXPECT_LT(shareOfBadPixels(disparity(inside), 1.0 / 16, scene.disparity(inside), 1), 0.15);
    }
}

TEST(StereoSemiGlobal, VolumesOfOverFourGibibytes)
{
    if (backend::isEmulator() || cuda::DeviceInfo().freeMemory() < size_t{12} << 30)
        GTEST_SKIP() << "needs a GPU with 12 GiB free";
    RNG random(8);
    for (const auto& [size, disparities] :
         {std::pair(Size(3840, 2160), 128), {Size(1920, 1200), 256}}) {
        const StereoScene scene(random, size, disparities);
        const Mat disparity =
            matched(SemiGlobalSettings{0, disparities, 10, 120, 5, StereoSGBM::MODE_HH}, scene.left,
                    scene.right);
        const Rect last(size.width / 2, size.height - 200, size.width / 2 - 10, 190);
        EXPECT_LT(shareOfBadPixels(disparity(last), 1.0 / 16, scene.disparity(last), 1), 0.02);
    }
}

TEST(StereoSemiGlobal, ItsMemoryIsKeptOnlyWhileItLives)
{
    if (backend::isEmulator())
        GTEST_SKIP() << "too slow to emulate";
    constexpr size_t kUsualLimit = size_t{512} << 20;
    const GpuMat image(1080, 1920, CV_8U, Scalar(1));
    GpuMat disparity;
    warpcv::releaseScratch();
    auto matcher = warpcv::createStereoSGM();
    matcher->compute(image, image, disparity);
    cuda::Stream::Null().waitForCompletion();
    EXPECT_GT(warpcv::getScratchBytes(), kUsualLimit);
    matcher.release();
    EXPECT_LE(warpcv::getScratchBytes(), kUsualLimit);
}

TEST(StereoSemiGlobal, RunningOutOfMemoryIsAClearError)
{
    // Its volumes would take 1.8 TB.
    const GpuMat image(8000, 16000, CV_8U);
    GpuMat disparity;
    const auto matcher = warpcv::createStereoSGM(0, 1024, 10, 300, 5, StereoSGBM::MODE_HH);
    EXPECT_TRUE(refuses([&] { matcher->compute(image, image, disparity); }, "MiB"));
    EXPECT_TRUE(disparity.empty());
    matcher->compute(Mat1b(2, 2, 1), Mat1b(2, 2, 1), disparity);
    EXPECT_EQ(disparity.size(), Size(2, 2));
}

TEST(StereoSemiGlobal, Errors)
{
    const Mat1b image(10, 20, 1);
    const auto refused = [&](const SemiGlobalSettings& settings, const char* cause) {
        return refuses([&] { matched(settings, image, image); }, cause);
    };
    EXPECT_TRUE(refused({0, 24}, "numDisparities"));
    EXPECT_TRUE(refused({0, 1040}, "numDisparities"));
    EXPECT_TRUE(refused({2000, 64}, "minDisparity"));
    EXPECT_TRUE(refused({0, 64, -1}, "P1"));
    EXPECT_TRUE(refused({0, 64, 10, 8001}, "P2"));
    EXPECT_TRUE(refused({0, 64, 10, 120, 101}, "uniquenessRatio"));
    EXPECT_TRUE(refused({0, 64, 10, 120, 5, StereoSGBM::MODE_SGBM}, "MODE_HH4"));
    EXPECT_TRUE(
        refuses([&] { matched(SemiGlobalSettings(), image, image.t()); }, "right is 10x20"));
    EXPECT_TRUE(refuses([&] { matched(SemiGlobalSettings(), image, Mat1w(10, 20)); }, "right"));
}

} // namespace
