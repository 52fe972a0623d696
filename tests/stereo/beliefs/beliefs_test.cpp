// SPDX-License-Identifier: Apache-2.0
#include "stereo/reference.hpp"
#include "support/checks.hpp"
#include "support/images.hpp"
#include "support/scenes.hpp"

#include <opencv2/warpcv/stereo.hpp>

namespace {

using namespace cv;
using namespace support;
using warpcv::detail::BeliefSettings;
using warpcv::detail::ConstantSpaceSettings;

template <class Settings>
void expectTheReference(RNG& random, const Settings& settings, Size size)
{
    const StereoScene scene(random, size, std::min(settings.numDisparities, 20),
                            pick(random, {1, 3, 4}));
    EXPECT_TRUE(identical(matched(settings, scene.left, scene.right),
                          referenceMatch(settings, scene.left, scene.right)))
        << size << ", " << settings.numDisparities << " disparities, " << settings.levels
        << " levels, " << settings.iterations << " passes, type " << settings.messageType;
}

TEST(StereoBeliefs, RandomSettingsEqualTheReference)
{
    RNG random(9);
    for (const int disparities : {1, 3, 8, 16, 21, 30, 64, 130}) {
        for (const int type : {CV_32F, CV_16S}) {
            const BeliefSettings settings{disparities,
                                          random.uniform(1, 5),
                                          random.uniform(1, 6),
                                          type,
                                          pick(random, {10.F, 25.F}),
                                          pick(random, {0.07F, 0.1F, 1.F}),
                                          pick(random, {1.7F, 15.F}),
                                          pick(random, {1.F, 0.37F})};
            expectTheReference(random, settings, {random.uniform(3, 80), random.uniform(3, 20)});
        }
    }
    expectTheReference(random, BeliefSettings{2048, 2, 2}, {9, 6});
    expectTheReference(random, BeliefSettings(), {1, 1});
}

TEST(StereoBeliefs, RandomSettingsOfConstantSpaceEqualTheReference)
{
    RNG random(10);
    for (const int disparities : {1, 2, 7, 16, 33, 64, 300}) {
        for (const int type : {CV_32F, CV_16S}) {
            ConstantSpaceSettings settings;
            static_cast<BeliefSettings&>(settings) = {disparities,
                                                      random.uniform(1, 5),
                                                      random.uniform(1, 6),
                                                      type,
                                                      30,
                                                      pick(random, {1.F, 0.3F}),
                                                      pick(random, {160.F, 20.5F}),
                                                      pick(random, {10.F, 1.3F})};
            settings.minDisparity = pick(random, {0, 0, 4});
            settings.planes = pick(random, {1, 2, 4, 5});
            settings.prefersLocalMinima = random.uniform(0, 3) != 0;
            expectTheReference(random, settings, {random.uniform(3, 70), random.uniform(3, 40)});
        }
    }
    expectTheReference(random, ConstantSpaceSettings(), {1, 1});
}

TEST(StereoBeliefs, BothFindAKnownScene)
{
    RNG random(11);
    const StereoScene scene(random, {96, 40}, 16, 3);
    const Ptr<StereoMatcher> matchers[] = {warpcv::createStereoBeliefPropagation(16, 4, 3),
                                           warpcv::createStereoConstantSpaceBP(16, 4, 2)};
    for (const auto& matcher : matchers) {
        Mat disparity;
        matcher->compute(scene.left, scene.right, disparity);
        const Rect inside(8, 1, 87, 38);
        EXPECT_LT(shareOfBadPixels(disparity(inside), 1, scene.disparity(inside), 1), 0.1);
        Mat1b bytes;
        matcher->compute(scene.left, scene.right, bytes);
        EXPECT_TRUE(identical(bytes, Mat1b(disparity)));
    }
}

TEST(StereoBeliefs, GivenCostsEqualTheImagesOwn)
{
    RNG random(12);
    const StereoScene scene(random, {37, 15}, 10);
    for (const int type : {CV_32F, CV_16S}) {
        const BeliefSettings settings{10, 3, 3, type};
        const Mat costs = withDepth(referenceCosts(settings, scene.left, scene.right), type);
        const auto matcher = warpcv::createStereoBeliefPropagation(10, 3, 3, type);
        Mat disparity;
        matcher->compute(uploadAsRoi(random, costs), disparity);
        EXPECT_TRUE(identical(disparity, referenceMatch(settings, scene.left, scene.right)));
        EXPECT_TRUE(refuses([&] { matcher->compute(costs.rowRange(0, 15), disparity); }, "plane"));
    }
}

TEST(StereoBeliefs, ConstantSpaceKeepsItsLevels)
{
    const auto matcher = warpcv::createStereoConstantSpaceBP(4, 1, 5);
    Mat disparity;
    matcher->compute(Mat1b(8, 8, 1), Mat1b(8, 8, 1), disparity);
    EXPECT_EQ(matcher->getNumLevels(), 5);
}

TEST(StereoBeliefs, TheLargestTermsStillGiveDisparitiesInRange)
{
    RNG random(14);
    const StereoScene scene(random, {83, 37}, 16);
    ConstantSpaceSettings settings;
    static_cast<BeliefSettings&>(settings) = {16, 3, 3, CV_32F, FLT_MAX, 1e9F, FLT_MAX, 1e9F};
    settings.minDisparity = 4;
    EXPECT_TRUE(checkRange(matched(settings, scene.left, scene.right), true, nullptr, 0, 16));
    EXPECT_TRUE(checkRange(matched<BeliefSettings>(settings, scene.left, scene.right), true,
                           nullptr, 0, 16));
}

TEST(StereoBeliefs, Errors)
{
    const Mat1b image(10, 20, 1);
    const auto refused = [&](const auto& settings, const char* cause) {
        return refuses([&] { matched(settings, image, image); }, cause);
    };
    EXPECT_TRUE(refused(BeliefSettings{0}, "ndisp"));
    EXPECT_TRUE(refused(BeliefSettings{8, 0}, "iters"));
    EXPECT_TRUE(refused(BeliefSettings{8, 1, 17}, "levels"));
    EXPECT_TRUE(refused(BeliefSettings{8, 1, 1, CV_8U}, "msg_type"));
    EXPECT_TRUE(refused(BeliefSettings{8, 1, 10, CV_16S}, "32767"));
    EXPECT_TRUE(refused(BeliefSettings{8, 1, 1, CV_32F, NAN}, "max_data_term"));
    ConstantSpaceSettings crowded;
    crowded.planes = 129;
    EXPECT_TRUE(refused(crowded, "nr_plane"));
    EXPECT_TRUE(refuses([&] { matched(BeliefSettings(), image, image.t()); }, "right is 10x20"));
    Mat disparity;
    EXPECT_TRUE(refuses([&] { warpcv::createStereoConstantSpaceBP()->compute(image, disparity); },
                        "only images"));
}

} // namespace
