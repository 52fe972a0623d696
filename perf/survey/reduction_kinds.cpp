// SPDX-License-Identifier: Apache-2.0
// The reductions, and the calls that are built on histograms.
#include "survey/draw.hpp"

#include <opencv2/cudaarithm.hpp>
#include <opencv2/cudaimgproc.hpp>
#include <opencv2/warpcv.hpp>

namespace perf {
namespace {

using namespace cv;

Trial sums(Draw& draw)
{
    const int type = draw.type();
    return draw.oneOf<Trial>({
        TRIAL("calcSum", BOTH(calcSum, in.src, in.dst, noArray())),
        TRIAL("calcSum with a mask", BOTH(calcSum, in.src, in.dst, in.mask), Extra::Mask),
        TRIAL("calcNorm L2", BOTH(calcNorm, in.src, in.dst, NORM_L2, noArray())),
        TRIAL("calcNormDiff L1", BOTH(calcNormDiff, in.src, in.src2, in.dst, NORM_L1),
              Extra::Image),
        TRIAL("meanStdDev", BOTH(meanStdDev, in.src, in.dst)),
    });
}

Trial extremes(Draw& draw)
{
    const int type = draw.type({CV_8U, CV_16U, CV_16S, CV_16F, CV_32F}, {1});
    return draw.oneOf<Trial>({
        TRIAL("findMinMax", BOTH(findMinMax, in.src, in.dst, noArray())),
        TRIAL("countNonZero", BOTH(countNonZero, in.src, in.dst)),
        TRIAL("normalize to 8U",
              BOTH(normalize, in.src, in.dst, 0, 255, NORM_MINMAX, CV_8U, noArray())),
    });
}

Trial alongAxis(Draw& draw)
{
    const int type = draw.type();
    const int axis = draw.between(0, 1);
    const int op = draw.oneOf({REDUCE_SUM, REDUCE_AVG, REDUCE_MAX});
    return TRIAL(format("reduce to a %s by %s", axis == 0 ? "row" : "column",
                        op == REDUCE_MAX ? "maximum" : "sum"),
                 BOTH(reduce, in.src, in.dst, axis, op, op == REDUCE_MAX ? -1 : CV_32F));
}

Trial integrals(Draw& draw)
{
    const int type = CV_8UC1;
    return draw.chance(0.7) ? TRIAL("integral", BOTH(integral, in.src, in.dst))
                            : TRIAL("sqrIntegral", BOTH(sqrIntegral, in.src, in.dst));
}

Trial histograms(Draw& draw)
{
    const int type = draw.type({CV_8U, CV_16U}, {1});
    const int bins = draw.oneOf({16, 32, 64, 256});
    const int tiles = draw.oneOf({4, 8, 8, 16});
    if (draw.chance(0.4))
        return TRIAL(format("CLAHE %d", tiles), APPLY_BOTH(createCLAHE, 3.0, {tiles, tiles}));
    if (type == CV_16UC1 || draw.chance(0.2))
        return TRIAL(format("histEven %d", bins),
                     BOTH(histEven, in.src, in.dst, bins, 0, type == CV_8UC1 ? 256 : 65536));
    return draw.chance(0.5) ? TRIAL("calcHist", BOTH(calcHist, in.src, in.dst))
                            : TRIAL("equalizeHist", BOTH(equalizeHist, in.src, in.dst));
}

} // namespace

std::vector<Kind> reductionKinds()
{
    return {{3, sums}, {3, extremes}, {2, alongAxis}, {1, integrals}, {3, histograms}};
}

} // namespace perf
