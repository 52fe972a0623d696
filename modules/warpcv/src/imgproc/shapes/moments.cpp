// SPDX-License-Identifier: Apache-2.0
// The front ends of image moments.
#include "arguments/reduction.hpp"
#include "imgproc/shapes/shapes_launch.hpp"
#include "opencv2/warpcv/shapes.hpp"

namespace cv::warpcv {
namespace {

using namespace detail;

static_assert(kMaxMoments <= Reduction::kMaxResults);

int countUpTo(const Caller& caller, MomentsOrder order)
{
    requireWithin(caller, order, FIRST_ORDER_MOMENTS, THIRD_ORDER_MOMENTS, "order");
    return (order + 1) * (order + 2) / 2;
}

void checkMomentsType(const Caller& caller, int type)
{
    requireTypeAmong(caller, type, anyOf(CV_32F, CV_64F), anyOf(1), "momentsType");
}

void computeMoments(Call& call, InputArray src, OutputArray dst, bool binary, MomentsOrder order,
                    int type)
{
    const int wanted = countUpTo(call, order);
    checkMomentsType(call, type);
    const Source source(call, src);
    source.requireType(kEveryDepth, anyOf(1));
    const int length = std::max(wanted, dst.dims() == 2 ? dst.cols() : 0);
    const auto kernel = [&](const ReduceLaunch& launch) {
        return launchSpatialMoments(launch, binary, wanted, length);
    };
    Reduction reduction(call, source, noArray());
    if (dst.isGpuMat() || length <= Reduction::kMaxResults)
        return reduction.into(dst, {length, 1}, type, kernel);
    // A host array is normally filled through the reduction's workspace, but this row is too long
    // for it.
    Target target(call, dst, {length, 1}, type);
    reduction.into(target.device(), {length, 1}, type, kernel);
    target.commit();
}

Moments completed(const Mat& spatial, int count)
{
    Mat_<double> values;
    spatial.convertTo(values, CV_64F);
    const auto m = [&](int i) { return i < count ? values(i) : 0; };
    return {m(0), m(1), m(2), m(3), m(4), m(5), m(6), m(7), m(8), m(9)};
}

} // namespace

int numMoments(MomentsOrder order)
{
    return countUpTo(Caller("warpcv::numMoments"), order);
}

void spatialMoments(InputArray src, OutputArray moments, bool binaryImage, MomentsOrder order,
                    int momentsType, Stream& stream)
{
    Call call("warpcv::spatialMoments", handleOf(stream));
    computeMoments(call, src, moments, binaryImage, order, momentsType);
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): as in cv::cuda
Moments convertSpatialMoments(Mat spatialMoments, MomentsOrder order, int momentsType)
{
    const Caller caller("warpcv::convertSpatialMoments");
    const int count = countUpTo(caller, order);
    checkMomentsType(caller, momentsType);
    if (spatialMoments.dims > 2 || spatialMoments.total() < static_cast<size_t>(count))
        caller.fail(Error::StsBadSize,
                    cv::format("spatialMoments must be a row of at least %d values", count));
    requireTypeAmong(caller, spatialMoments.type(), anyOf(momentsType), anyOf(1), "spatialMoments");
    return completed(spatialMoments, count);
}

Moments moments(InputArray src, bool binaryImage, MomentsOrder order, int momentsType)
{
    Call call("warpcv::moments", nullptr);
    Mat spatial;
    computeMoments(call, src, spatial, binaryImage, order, momentsType);
    return completed(spatial, spatial.cols);
}

} // namespace cv::warpcv
