// SPDX-License-Identifier: Apache-2.0
#include "arithm/steps.hpp"

#include "arithm/reduce/reductions_launch.hpp"

namespace cv::warpcv::detail {
namespace {

const ReduceLaunch& reportingTo(Reduction& reduction, uint8_t* values, int depth)
{
    ReduceLaunch& launch = reduction.launch();
    launch.report.values.data = values;
    launch.report.values.step = CV_ELEM_SIZE1(depth);
    launch.report.values.depth = depth;
    return launch;
}

} // namespace

void queueSums(Reduction& reduction, uint8_t* sums)
{
    reduction.call().check(launchMoments(reportingTo(reduction, sums, CV_64F), Moment::Sum));
}

void queueSquareSums(Reduction& reduction, uint8_t* sums)
{
    reduction.call().check(launchMoments(reportingTo(reduction, sums, CV_64F), Moment::SquareSum));
}

void queueFloatRange(Reduction& reduction, uint8_t* range)
{
    reduction.call().check(launchRange(reportingTo(reduction, range, CV_32F)));
}

} // namespace cv::warpcv::detail
