// SPDX-License-Identifier: Apache-2.0
// The detectors of edges, corners, templates, lines and shapes.
#include "functions/algorithm_class.hpp"
#include "functions/functions.hpp"
#include "opencv2/warpcv/features.hpp"
#include "opencv2/warpcv/hough.hpp"

#include <nanobind/stl/pair.h>

namespace cv::warpcv::python {
namespace {

void edgesOfImage(CannyEdgeDetector& detector, Src image, Dst edges, OnStream stream)
{
    // Two such arguments are the other overload's derivatives.
    if (!edges.empty() && image.depth() != CV_8U && edges.type() == image.type())
        throw nb::next_overload();
    detector.detect(image, edges, stream);
}

void bindEdges(nb::module_& module)
{
    auto canny = classFor<CannyEdgeDetector>(module, "CannyEdgeDetector");
    define(canny, "detect", edgesOfImage, "image"_a, "edges"_a);
    define(canny, "detect", with<Src, Src, Dst, OnStream>(&CannyEdgeDetector::detect), "dx"_a,
           "dy"_a, "edges"_a);
    WARPCV_BIND_SETTING(canny, LowThreshold, "low_thresh");
    WARPCV_BIND_SETTING(canny, HighThreshold, "high_thresh");
    WARPCV_BIND_SETTING(canny, AppertureSize, "apperture_size");
    WARPCV_BIND_SETTING(canny, L2Gradient, "L2gradient");
    define(module, "createCannyEdgeDetector", createCannyEdgeDetector, "low_thresh"_a,
           "high_thresh"_a, "apperture_size"_a = 3, "L2gradient"_a = false);
}

void bindFeatures(nb::module_& module)
{
    const AsType type{"srcType"_a};
    const auto border = "borderType"_a = int{BORDER_REFLECT101};
    auto cornerness = classFor<CornernessCriteria>(module, "CornernessCriteria");
    define(cornerness, "compute", &CornernessCriteria::compute, "src"_a, "dst"_a);
    define(module, "createHarrisCorner", createHarrisCorner, type, "blockSize"_a, "ksize"_a, "k"_a,
           border);
    define(module, "createMinEigenValCorner", createMinEigenValCorner, type, "blockSize"_a,
           "ksize"_a, border);

    auto corners = classFor<CornersDetector>(module, "CornersDetector");
    define(corners, "detect", &CornersDetector::detect, "image"_a, "corners"_a,
           "mask"_a = nb::none());
    corners.def("setMaxCorners", &CornersDetector::setMaxCorners, "maxCorners"_a);
    corners.def("setMinDistance", &CornersDetector::setMinDistance, "minDistance"_a);
    define(module, "createGoodFeaturesToTrackDetector", createGoodFeaturesToTrackDetector, type,
           "maxCorners"_a = 1000, "qualityLevel"_a = 0.01, "minDistance"_a = 0.0, "blockSize"_a = 3,
           "useHarrisDetector"_a = false, "harrisK"_a = 0.04);

    auto matching = classFor<TemplateMatching>(module, "TemplateMatching");
    define(matching, "match", &TemplateMatching::match, "image"_a, "templ"_a, "result"_a);
    define(module, "createTemplateMatching", createTemplateMatching, type, "method"_a,
           "user_block_size"_a = Size());
}

std::pair<Mat, Mat> linesAndVotes(HoughLinesDetector& detector, Src found, OnStream stream)
{
    std::pair<Mat, Mat> results;
    detector.downloadResults(found, results.first, results.second, stream);
    return results;
}

void bindLinesAndCircles(nb::module_& module)
{
    auto lines = classFor<HoughLinesDetector>(module, "HoughLinesDetector");
    define(lines, "detect", &HoughLinesDetector::detect, "src"_a, "lines"_a);
    define(lines, "downloadResults", linesAndVotes, "d_lines"_a);
    WARPCV_BIND_SETTING(lines, Rho, "rho");
    WARPCV_BIND_SETTING(lines, Theta, "theta");
    WARPCV_BIND_SETTING(lines, Threshold, "threshold");
    WARPCV_BIND_SETTING(lines, DoSort, "doSort");
    WARPCV_BIND_SETTING(lines, MaxLines, "maxLines");
    define(module, "createHoughLinesDetector", createHoughLinesDetector, "rho"_a, "theta"_a,
           "threshold"_a, "doSort"_a = false, "maxLines"_a = 4096);

    auto segments = classFor<HoughSegmentDetector>(module, "HoughSegmentDetector");
    define(segments, "detect", &HoughSegmentDetector::detect, "src"_a, "lines"_a);
    WARPCV_BIND_SETTING(segments, Rho, "rho");
    WARPCV_BIND_SETTING(segments, Theta, "theta");
    WARPCV_BIND_SETTING(segments, MinLineLength, "minLineLength");
    WARPCV_BIND_SETTING(segments, MaxLineGap, "maxLineGap");
    WARPCV_BIND_SETTING(segments, MaxLines, "maxLines");
    WARPCV_BIND_SETTING(segments, Threshold, "threshold");
    define(module, "createHoughSegmentDetector", createHoughSegmentDetector, "rho"_a, "theta"_a,
           "minLineLength"_a, "maxLineGap"_a, "maxLines"_a = 4096, "threshold"_a = -1);

    auto circles = classFor<HoughCirclesDetector>(module, "HoughCirclesDetector");
    define(circles, "detect", &HoughCirclesDetector::detect, "src"_a, "circles"_a);
    WARPCV_BIND_SETTING(circles, Dp, "dp");
    WARPCV_BIND_SETTING(circles, MinDist, "minDist");
    WARPCV_BIND_SETTING(circles, CannyThreshold, "cannyThreshold");
    WARPCV_BIND_SETTING(circles, VotesThreshold, "votesThreshold");
    WARPCV_BIND_SETTING(circles, MinRadius, "minRadius");
    WARPCV_BIND_SETTING(circles, MaxRadius, "maxRadius");
    WARPCV_BIND_SETTING(circles, MaxCircles, "maxCircles");
    define(module, "createHoughCirclesDetector", createHoughCirclesDetector, "dp"_a, "minDist"_a,
           "cannyThreshold"_a, "votesThreshold"_a, "minRadius"_a, "maxRadius"_a,
           "maxCircles"_a = 4096);
}

void bindShapes(nb::module_& module)
{
    const auto centre = "templCenter"_a = Point(-1, -1);
    auto hough = classFor<GeneralizedHough>(module, "GeneralizedHough");
    define(hough, "setTemplate", with<Src, Point>(&GeneralizedHough::setTemplate), "templ"_a,
           centre);
    define(hough, "setTemplate", with<Src, Src, Src, Point>(&GeneralizedHough::setTemplate),
           "edges"_a, "dx"_a, "dy"_a, centre);
    define(hough, "detect", with<Src, Src, Src, Dst, Dst>(&GeneralizedHough::detect), "edges"_a,
           "dx"_a, "dy"_a, "positions"_a, "votes"_a);
    define(hough, "detect", with<Src, Dst, Dst>(&GeneralizedHough::detect), "image"_a,
           "positions"_a, "votes"_a);
    WARPCV_BIND_SETTING(hough, CannyLowThresh, "cannyLowThresh");
    WARPCV_BIND_SETTING(hough, CannyHighThresh, "cannyHighThresh");
    WARPCV_BIND_SETTING(hough, MinDist, "minDist");
    WARPCV_BIND_SETTING(hough, Dp, "dp");
    WARPCV_BIND_SETTING(hough, MaxBufferSize, "maxBufferSize");

    auto ballard =
        classFor<GeneralizedHoughBallard, GeneralizedHough>(module, "GeneralizedHoughBallard");
    WARPCV_BIND_SETTING(ballard, Levels, "levels");
    WARPCV_BIND_SETTING(ballard, VotesThreshold, "votesThreshold");
    define(module, "createGeneralizedHoughBallard", createGeneralizedHoughBallard);

    auto guil = classFor<GeneralizedHoughGuil, GeneralizedHough>(module, "GeneralizedHoughGuil");
    WARPCV_BIND_SETTING(guil, Xi, "xi");
    WARPCV_BIND_SETTING(guil, Levels, "levels");
    WARPCV_BIND_SETTING(guil, AngleEpsilon, "angleEpsilon");
    WARPCV_BIND_SETTING(guil, MinAngle, "minAngle");
    WARPCV_BIND_SETTING(guil, MaxAngle, "maxAngle");
    WARPCV_BIND_SETTING(guil, AngleStep, "angleStep");
    WARPCV_BIND_SETTING(guil, AngleThresh, "angleThresh");
    WARPCV_BIND_SETTING(guil, MinScale, "minScale");
    WARPCV_BIND_SETTING(guil, MaxScale, "maxScale");
    WARPCV_BIND_SETTING(guil, ScaleStep, "scaleStep");
    WARPCV_BIND_SETTING(guil, ScaleThresh, "scaleThresh");
    WARPCV_BIND_SETTING(guil, PosThresh, "posThresh");
    define(module, "createGeneralizedHoughGuil", createGeneralizedHoughGuil);
}

} // namespace

void bindDetectors(nb::module_& module)
{
    for (const auto bind : {bindEdges, bindFeatures, bindLinesAndCircles, bindShapes})
        bind(module);
}

} // namespace cv::warpcv::python
