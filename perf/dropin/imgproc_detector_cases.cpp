// SPDX-License-Identifier: Apache-2.0
// cudaimgproc's detectors and other remaining functions. Most of their work depends on the picture,
// so the source is a drawn scene.
#include "dropin/cases.hpp"
#include "support/scenes.hpp"
#include "support/stock_fft.hpp"

#include <opencv2/cudaimgproc.hpp>
#include <opencv2/warpcv.hpp>

namespace perf {
namespace {

using namespace cv;
using cuda::GpuMat;

constexpr float kDegree = CV_PI / 180;
constexpr int kRotated[] = {1, 2, 3, 0};

Mat scene(Size size, int type)
{
    RNG random(1);
    Mat picture;
    support::randomScene(random, size, CV_MAT_CN(type)).convertTo(picture, type);
    return picture;
}

Mat edges(Size size, int type)
{
    Mat traced;
    Canny(scene(size, type), traced, 100, 300);
    return traced;
}

Mat regions(Size size, int type)
{
    return scene(size, type) > 128;
}

Mat speckles(Size size, int type)
{
    Mat noise(size, type);
    randu(noise, 0, 2);
    return noise;
}

GpuMat patchOf(const GpuMat& image, int side)
{
    return image({300, 200, side, side});
}

template <class Create>
DropinCase::Call seeking(Create create)
{
    return withObject(
        [=](int type) {
            const auto detector = create();
            detector->setDp(2);
            detector->setMinDist(10);
            detector->setTemplate(patchOf(GpuMat(scene({640, 480}, type)), 120).clone());
            return detector;
        },
        [](GeneralizedHough& detector, Operands& in, cuda::Stream& /*stream*/) {
            detector.detect(in.src, listOf(&detector));
        });
}

DropinCase on(const decltype(DropinCase::picture)& picture, DropinCase work)
{
    work.picture = picture;
    return work;
}

DropinCase matching(const char* name, const std::vector<int>& types, int method, int side)
{
    DropinCase work{"detectors", cv::format("match_%s_%d", name, side), types,
                    BOTH_METHODS(createTemplateMatching(type, method), match, in.src,
                                 patchOf(in.src, side), in.dst)};
    if (!support::stockHasFft())
        work.stock = nullptr;
    return work;
}

} // namespace

std::vector<DropinCase> detectorCases()
{
    const char* family = "detectors";
    const char* slow = "slow_detectors";
    const std::vector<int> grey{CV_8UC1};
    const TermCriteria usual(TermCriteria::MAX_ITER + TermCriteria::EPS, 5, 1);
    const DropinCase labelling{
        family, "connectedComponents", grey,
        CALL(warpcv::connectedComponents, in.src, in.dst, 8, CV_32S),
        [](Operands& in, cuda::Stream& /*stream*/) { cuda::connectedComponents(in.src, in.dst); }};
    DropinCase labellingNoise = on(speckles, labelling);
    labellingNoise.name += "_of_noise";
    return {
        {family,
         "blendLinear",
         {CV_8UC1, CV_8UC3, CV_8UC4, CV_32FC3},
         BOTH(blendLinear, in.src, in.src2, in.xmap, in.ymap, in.dst),
         Extra::Weights},
        on(scene, {family, "Canny", grey,
                   BOTH_METHODS(createCannyEdgeDetector(50, 150), detect, in.src, in.dst)}),
        {family, "Canny_of_noise", grey,
         BOTH_METHODS(createCannyEdgeDetector(200, 800), detect, in.src, in.dst)},
        on(scene,
           {family, "Canny_5_L2", grey,
            BOTH_METHODS(createCannyEdgeDetector(600, 1800, 5, true), detect, in.src, in.dst)}),
        {family,
         "Harris_3",
         {CV_8UC1, CV_32FC1},
         BOTH_METHODS(createHarrisCorner(type, 3, 3, 0.04), compute, in.src, in.dst)},
        {family, "MinEigenVal_7", grey,
         BOTH_METHODS(createMinEigenValCorner(type, 7, 5), compute, in.src, in.dst)},
        on(scene, {family, "GoodFeatures", grey,
                   BOTH_METHODS(createGoodFeaturesToTrackDetector(type), detect, in.src,
                                listOf(&object), noArray())}),
        on(scene, {family, "GoodFeatures_10_apart", grey,
                   BOTH_METHODS(createGoodFeaturesToTrackDetector(type, 1000, 0.01, 10), detect,
                                in.src, listOf(&object), noArray())}),
        {family, "GoodFeatures_all_of_noise", grey,
         BOTH_METHODS(createGoodFeaturesToTrackDetector(type, 0), detect, in.src, listOf(&object),
                      noArray())},
        matching("CCORR", {CV_8UC1, CV_32FC1}, TM_CCORR, 5),
        matching("SQDIFF", {CV_8UC3, CV_32FC1}, TM_SQDIFF, 16),
        matching("CCOEFF_NORMED", {CV_8UC1, CV_8UC3}, TM_CCOEFF_NORMED, 32),
        matching("CCORR", {CV_8UC1, CV_32FC1}, TM_CCORR, 48),
        matching("CCORR", {CV_8UC1, CV_32FC3}, TM_CCORR, 128),
        matching("CCOEFF_NORMED", grey, TM_CCOEFF_NORMED, 128),
        {slow, "evenLevels_257", grey, BOTH(evenLevels, in.dst, 257, 0, 256)},
        {family, "swapChannels", {CV_8UC4}, BOTH(swapChannels, in.src, kRotated)},
        on(regions, labelling),
        labellingNoise,
        {family,
         "spatialMoments",
         {CV_8UC1, CV_32FC1},
         BOTH(spatialMoments, in.src, in.dst, false, cuda::THIRD_ORDER_MOMENTS, CV_64F)},
        {family,
         "spatialMoments_1_to_32F",
         {CV_8UC1, CV_32FC1},
         BOTH(spatialMoments, in.src, in.dst, false, cuda::FIRST_ORDER_MOMENTS, CV_32F)},
        {family, "moments", grey,
         [](Operands& in, cuda::Stream& /*stream*/) { warpcv::moments(in.src); },
         [](Operands& in, cuda::Stream& /*stream*/) { cuda::moments(in.src); }},
        on(scene, {family,
                   "meanShiftFiltering_5",
                   {CV_8UC4},
                   BOTH(meanShiftFiltering, in.src, in.dst, 5, 20, usual)}),
        on(scene, {slow,
                   "meanShiftProc_20",
                   {CV_8UC4},
                   BOTH(meanShiftProc, in.src, in.dst, listOf(nullptr), 20, 20, usual)}),
        on(scene, {slow,
                   "meanShiftSegmentation_10",
                   {CV_8UC4},
                   BOTH(meanShiftSegmentation, in.src, in.dst, 10, 10, 20, usual)}),
        on(edges, {family, "HoughLines", grey,
                   BOTH_METHODS(createHoughLinesDetector(1, kDegree, 100), detect, in.src,
                                listOf(&object))}),
        on(edges, {family, "HoughSegments", grey,
                   BOTH_METHODS(createHoughSegmentDetector(1, kDegree, 50, 5), detect, in.src,
                                listOf(&object))}),
        on(scene, {family, "HoughCircles", grey,
                   BOTH_METHODS(createHoughCirclesDetector(1, 10, 200, 40, 5, 40), detect, in.src,
                                listOf(&object))}),
        on(scene, {family, "HoughBallard", grey, seeking(warpcv::createGeneralizedHoughBallard),
                   seeking(cuda::createGeneralizedHoughBallard)}),
        on(scene, {slow, "HoughGuil", grey, seeking(warpcv::createGeneralizedHoughGuil),
                   seeking(cuda::createGeneralizedHoughGuil)}),
    };
}

} // namespace perf
