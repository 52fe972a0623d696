// SPDX-License-Identifier: Apache-2.0
#include "features/keypoints/corner_plan.hpp"
#include "opencv2/warpcv/keypoints.hpp"
#include "runtime/scalar_checks.hpp"

namespace cv::warpcv {

void detectFast(InputArray image, OutputArray keypoints, OutputArray count, const FastParams& param,
                InputArray mask, Stream& stream)
{
    using namespace detail;
    Call call("warpcv::detectFast", handleOf(stream));
    requireWithin(call, param.maxPoints, 1, count.needed() ? kMaxKeypoints : INT_MAX, "maxPoints");
    DetectorInputs inputs(call, image, mask);
    const Size size = inputs.image().size();
    const int possible = param.nonmaxSuppression ? (size / 2).area() : size.area();
    const int capacity =
        count.needed() ? param.maxPoints : std::clamp(possible, 1, param.maxPoints);
    DetectorOutputs outputs(call, keypoints, noArray(), count, 2, capacity);
    inputs.keepApartFrom(outputs.keypoints());

    CornerPlan plan(param.threshold, param.nonmaxSuppression);
    plan.addLevel(inputs.image(), inputs.mask(), 0, capacity);
    const Scratch scratch(call, plan.scratchBytes());
    const device::Image rows = viewOf(outputs.keypoints());
    CornerSearch& search = plan.search();
    search.places = rows.row(0);
    search.scores = rows.row(1);
    search.counts = outputs.count();
    search.reportsScores = param.nonmaxSuppression;
    search.clearsUnused = outputs.keepsCapacity();
    plan.queue(call, scratch.data());
    outputs.commit();
}

} // namespace cv::warpcv
