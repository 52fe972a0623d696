// SPDX-License-Identifier: Apache-2.0
// Code for cv::cuda on the drop-in, beside the CPU's classes of the same names.
#include "support/checks.hpp"
#include "support/scenes.hpp"

#include <opencv2/cudabgsegm.hpp>
#include <opencv2/cudastereo.hpp>

#if !defined(HAVE_OPENCV_CUDASTEREO) || !defined(HAVE_OPENCV_CUDABGSEGM)
#error "The drop-in must list both modules"
#endif

namespace {

using namespace cv;
using namespace support;
using cuda::GpuMat;

TEST(DropInSubtractor, AgreesWithTheCpusMog2)
{
    RNG random(1);
    const Ptr<BackgroundSubtractor> onGpu = cuda::createBackgroundSubtractorMOG2();
    const Ptr<BackgroundSubtractor> onCpu = cv::createBackgroundSubtractorMOG2();
    GpuMat mask;
    Mat expected;
    for (const Mat& frame : videoOf(random, randomScene(random, {80, 60}, 3), 40)) {
        onGpu->apply(GpuMat(frame), mask);
        onCpu->apply(frame, expected);
        // The CPU drops a mode that has faded, and cv::cuda keeps its place.
        ASSERT_LT(countNonZero(Mat(mask) != expected), frame.size().area() / 100);
    }
    Mat background;
    onGpu->getBackgroundImage(background);
    onCpu->getBackgroundImage(expected);
    EXPECT_LT(norm(background, expected, NORM_L1) / background.size().area(), 0.5);
}

TEST(DropInStereo, MatchersServeThroughTheCpusInterface)
{
    RNG random(2);
    const StereoScene scene(random, {90, 30}, 16);
    const std::pair<Ptr<StereoMatcher>, double> matchers[] = {
        {cuda::createStereoBM(16, 7), 1},
        {cuda::createStereoSGM(0, 16), StereoMatcher::DISP_SCALE},
        {cuda::createStereoBeliefPropagation(16), 1},
        {cuda::createStereoConstantSpaceBP(16), 1}};
    for (const auto& [matcher, scale] : matchers) {
        EXPECT_EQ(matcher->getNumDisparities(), 16);
        matcher->setSpeckleWindowSize(100);
        GpuMat disparity;
        matcher->compute(GpuMat(scene.left), GpuMat(scene.right), disparity);
        const Rect inBox(52, 12, 16, 6);
        EXPECT_NEAR(mean(Mat(disparity)(inBox))[0] / scale, mean(scene.disparity(inBox))[0], 0.5);
    }
}

TEST(DropInStereo, RecommendsSettings)
{
    int ndisp = 0;
    int iters = 0;
    int levels = 0;
    int planes = 0;
    cuda::StereoBeliefPropagation::estimateRecommendedParams(644, 480, ndisp, iters, levels);
    EXPECT_EQ(Vec3i(ndisp, iters, levels), Vec3i(162, 8, 5));
    cuda::StereoConstantSpaceBP::estimateRecommendedParams(1920, 1080, ndisp, iters, levels,
                                                           planes);
    EXPECT_EQ(Vec4i(ndisp, iters, levels, planes), Vec4i(612, 15, 4, 19));
}

} // namespace
