// SPDX-License-Identifier: Apache-2.0
// The detectors, and the other calls that analyse a picture.
#include "support/stock_fft.hpp"
#include "survey/draw.hpp"

#include <opencv2/cudaimgproc.hpp>
#include <opencv2/warpcv.hpp>

namespace perf {
namespace {

using namespace cv;

Trial edges(Draw& draw)
{
    const int type = CV_8UC1;
    const double low = draw.between(30.0, 120.0);
    return TRIAL("Canny",
                 BOTH_METHODS(createCannyEdgeDetector(low, 2.5 * low), detect, in.src, in.dst));
}

Trial corners(Draw& draw)
{
    const int type = draw.type({CV_8U, CV_32F}, {1});
    const int block = draw.oneOf({2, 3, 3, 5, 7});
    const int apart = draw.between(0, 20);
    if (draw.chance(0.5))
        return TRIAL(
            format("Harris %d", block),
            BOTH_METHODS(createHarrisCorner(type, block, 3, 0.04), compute, in.src, in.dst));
    return TRIAL(format("GoodFeatures %d apart", apart),
                 BOTH_METHODS(createGoodFeaturesToTrackDetector(type, 1000, 0.01, apart), detect,
                              in.src, listOf(&object), noArray()));
}

Trial matching(Draw& draw)
{
    const int type = draw.type({CV_8U, CV_32F}, {1, 3});
    const int method = CV_MAT_DEPTH(type) == CV_8U
                           ? draw.oneOf({TM_CCOEFF_NORMED, TM_CCORR_NORMED, TM_SQDIFF})
                           : TM_CCORR;
    const int side = cvRound(draw.scaleBetween(8, 128));
    const Rect patch = Rect(0, 0, side, side) & Rect({}, draw.size() / 2);
    Trial trial = TRIAL(
        format("match %dx%d, method %d", patch.width, patch.height, method),
        BOTH_METHODS(createTemplateMatching(type, method), match, in.src, in.src(patch), in.dst));
    if (!support::stockHasFft())
        trial.stock = nullptr;
    return trial;
}

Trial shapes(Draw& draw)
{
    const int type = CV_8UC1;
    return draw
        .oneOf<Trial>(
            {TRIAL("connectedComponents",
                   CALL(warpcv::connectedComponents, in.src, in.dst, 8, CV_32S),
                   [](Operands& in, cuda::Stream&) { cuda::connectedComponents(in.src, in.dst); }),
             TRIAL("spatialMoments",
                   BOTH(spatialMoments, in.src, in.dst, true, cuda::SECOND_ORDER_MOMENTS, CV_64F))})
        .of(Picture::Regions);
}

Trial lines(Draw& draw)
{
    constexpr float kDegree = CV_PI / 180;
    const int type = CV_8UC1;
    const int votes = std::max(draw.size().width, draw.size().height) / 6;
    return TRIAL("HoughLines", BOTH_METHODS(createHoughLinesDetector(1, kDegree, votes), detect,
                                            in.src, listOf(&object)))
        .of(Picture::Edges);
}

} // namespace

std::vector<Kind> detectorKinds()
{
    return {{2, edges}, {1.5, corners}, {1, matching}, {1.5, shapes}, {0.5, lines}};
}

} // namespace perf
