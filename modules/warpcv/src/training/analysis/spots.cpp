// SPDX-License-Identifier: Apache-2.0
// The front ends of gaussianImage and keypointHeatMaps.
#include "arguments/element_images.hpp"
#include "opencv2/warpcv/analysis.hpp"
#include "runtime/launch_shape.hpp"
#include "training/analysis/analysis_launch.hpp"
#include "training/batch/batches.hpp"

namespace cv::warpcv {
namespace {

using namespace detail;

/// The centre is split into an integer and an offset, since one float would lose its fraction.
SpotAxis checkedAxis(const Caller& caller, double centre, double sigma)
{
    constexpr double kLargest = 1e18;
    constexpr double kFar = (1 << 30) - 16;
    requireWithin(caller, centre, -kLargest, kLargest, "center");
    requirePositive(caller, sigma, "sigma");
    const double base = std::clamp(std::round(centre), -kFar, kFar);
    return {static_cast<int>(base), static_cast<float>(centre - base),
            static_cast<float>(std::min(std::sqrt(0.5 / std::log(2.0)) / sigma, kLargest))};
}

SpotJob oneSpot(const Caller& caller, Size size, Point2d centre, Size2d sigma, double peak)
{
    if (size.empty())
        caller.fail(Error::StsBadSize, cv::format("size is %dx%d; both sides must be positive",
                                                  size.width, size.height));
    requireWithin(caller, peak, -FLT_MAX, FLT_MAX, "peak");
    SpotJob job{};
    job.cols = size.width;
    job.rows = size.height;
    job.images = job.planes = 1;
    job.across = checkedAxis(caller, centre.x, sigma.width);
    job.down = checkedAxis(caller, centre.y, sigma.height);
    job.peak = static_cast<float>(peak);
    return job;
}

} // namespace

void gaussianImage(OutputArray dst, const Size& size, const Point2d& center, const Size2d& sigma,
                   double peak, int ddepth, cuda::Stream& stream)
{
    Call call("warpcv::gaussianImage", handleOf(stream));
    // With one channel, a depth is also a type.
    const int type = ddepth;
    requireTypeAmong(call, type, kBatchDepths, anyOf(1), "ddepth");
    SpotJob job = oneSpot(call, size, center, sigma, peak);
    Target target(call, dst, size, type);
    job.first = elementsOf(target.device());
    call.check(launchSpots(job, call.stream()));
    target.commit();
}

void keypointHeatMaps(InputArray keypoints, const BlobOutput& maps, const Size& size, double sigma,
                      int ddepth, cuda::Stream& stream)
{
    Call call("warpcv::keypointHeatMaps", handleOf(stream));
    requireBlobDepth(call, ddepth, "ddepth");
    SpotJob job = oneSpot(call, size, {}, {sigma, sigma}, 1);
    checkOutputSize(call, size, ddepth);
    const Source points(call, keypoints, "keypoints");
    points.requireType(anyOf(CV_32F), anyOf(2, 3));
    points.requireAtMost(INFINITY, kMaxGridRows);
    const BlobShape shape{points->rows, points->cols, size, ddepth, false};
    requireCountableBytes(call, shape);

    BlobTarget target(call, maps, shape);
    const TensorView& view = target.view();
    checkAlignment(call, shape, view);
    if (mayOverlap(memorySpanOf(shape, view), memorySpanOf(*points)))
        refuseOutputOverlapping(call, "keypoints");
    job.first = {{view.data, view.rowStep}, ddepth};
    job.imageStep = view.imageStep;
    job.planeStep = view.planeStep;
    job.images = shape.count;
    job.planes = shape.channels;
    job.keypoints = viewOf(*points);
    job.keypointFloats = points->channels();
    call.check(launchSpots(job, call.stream()));
    target.commit();
}

} // namespace cv::warpcv
