// SPDX-License-Identifier: Apache-2.0
// The filters.
#include "survey/draw.hpp"

#include <opencv2/cudafilters.hpp>
#include <opencv2/cudaimgproc.hpp>
#include <opencv2/warpcv.hpp>

namespace perf {
namespace {

using namespace cv;

Trial gaussian(Draw& draw)
{
    const int type = draw.type();
    const int side = draw.side(101);
    return TRIAL(format("Gaussian %d", side),
                 APPLY_BOTH(createGaussianFilter, type, -1, {side, side}, side / 6.0))
        .orInPlace();
}

Trial derivative(Draw& draw)
{
    const int type = draw.type();
    const int side = draw.oneOf<int>({3, 3, 3, 5, 7, FILTER_SCHARR});
    const int dx = draw.between(0, 1);
    const int depth = CV_MAT_DEPTH(type) == CV_8U ? draw.oneOf({CV_16S, CV_32F}) : CV_32F;
    if (draw.chance(0.2))
        return TRIAL("Laplacian", APPLY_BOTH(createLaplacianFilter, type, -1, 1 + 2 * dx));
    return TRIAL(
        format("Sobel %d to %s", side, depthToString(depth) + 3),
        APPLY_BOTH(createSobelFilter, type, CV_MAKETYPE(depth, CV_MAT_CN(type)), dx, 1 - dx, side));
}

Trial box(Draw& draw)
{
    const int type = draw.type();
    const int width = draw.side(151);
    const int height = draw.chance(0.8) ? width : draw.side(151);
    return TRIAL(format("box %dx%d", width, height),
                 APPLY_BOTH(createBoxFilter, type, -1, {width, height}))
        .orInPlace(InPlace::WarpCV);
}

Trial linear(Draw& draw)
{
    const int type = draw.type();
    const int side = draw.side(51);
    const int border = draw.border();
    Mat weights(side, side, CV_32F);
    draw.random().fill(weights, RNG::UNIFORM, -1.0 / (side * side), 3.0 / (side * side));
    return TRIAL(format("linear %d, border %d", side, border),
                 APPLY_BOTH(createLinearFilter, type, -1, weights, {-1, -1}, border))
        .orInPlace(InPlace::WarpCV);
}

Trial morphology(Draw& draw)
{
    constexpr const char* kOps[] = {"erode", "dilate", "open", "close", "gradient", "top hat"};
    constexpr const char* kShapes[] = {"rectangle", "cross", "ellipse"};
    const int type = draw.chance(0.4) ? CV_8UC1 : draw.type();
    const auto op = static_cast<int>(draw.weighted({25, 30, 15, 18, 6, 6}));
    const auto shape = static_cast<int>(draw.weighted({50, 10, 40}));
    const int width = draw.side(75);
    const int height = draw.chance(0.85) ? width : draw.oneOf({1, 3, draw.side(75)});
    const int iterations = draw.chance(0.85) ? 1 : draw.between(2, 4);
    const Mat kernel = getStructuringElement(shape, {width, height});
    return TRIAL(format("%s by a %dx%d %s%s", kOps[op], width, height, kShapes[shape],
                        iterations == 1 ? "" : format(" %d times", iterations).c_str()),
                 APPLY_BOTH(createMorphologyFilter, op, type, kernel, {-1, -1}, iterations))
        .orInPlace(op == MORPH_OPEN || op == MORPH_CLOSE ? InPlace::Both : InPlace::WarpCV);
}

Trial median(Draw& draw)
{
    const int type = draw.type();
    const int side = draw.side(51);
    return TRIAL(format("median %d", side), APPLY_BOTH(createMedianFilter, type, side))
        .orInPlace(InPlace::WarpCV);
}

Trial bilateral(Draw& draw)
{
    const int type = draw.type();
    const int side = draw.side(25);
    return TRIAL(format("bilateral %d", side),
                 BOTH(bilateralFilter, in.src, in.dst, side, 50, 7, BORDER_DEFAULT));
}

} // namespace

std::vector<Kind> filterKinds()
{
    return {{7, gaussian},   {4, derivative}, {3, box},      {2, linear},
            {7, morphology}, {3, median},     {1, bilateral}};
}

} // namespace perf
