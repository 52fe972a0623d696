// SPDX-License-Identifier: Apache-2.0
// Steps of several modules chain within one call, with no allocation and no wait.
#include "arithm/steps.hpp"
#include "imgproc/steps.hpp"
#include "support/backend.hpp"
#include "support/checks.hpp"
#include "support/images.hpp"
#include "warping/steps.hpp"

#include <opencv2/warpcv.hpp>

namespace {

using namespace cv;
using namespace support;
using cuda::GpuMat;

TEST(Steps, GiveThePublicFunctionsResultAndOnlyLaunch)
{
    const GpuMat photo(randomImage(theRNG(), {61, 45}, CV_8UC3));
    Mat offsets(32, 48, CV_32FC2);
    randu(offsets, -3, 3);
    const GpuMat flow(offsets);

    GpuMat expected;
    warpcv::cvtColor(photo, expected, COLOR_BGR2GRAY);
    warpcv::resize(expected, expected, {47, 31}, 0, 0, INTER_CUBIC);
    warpcv::pyrDown(expected, expected);
    warpcv::pyrUp(expected, expected);
    warpcv::remap(expected, expected, flow, noArray(), INTER_LINEAR | WARP_RELATIVE_MAP,
                  BORDER_REPLICATE);
    warpcv::transpose(expected, expected);

    const GpuMat gray(45, 61, CV_8U);
    const GpuMat resized(31, 47, CV_8U);
    const GpuMat halved(16, 24, CV_8U);
    const GpuMat doubled(32, 48, CV_8U);
    const GpuMat moved(32, 48, CV_8U);
    const GpuMat result(48, 32, CV_8U);
    const auto activity =
        backend::observe([&] {
            namespace detail = warpcv::detail;
            const detail::Call call("steps", nullptr);
            detail::queueCvtColor(call, photo, gray, COLOR_BGR2GRAY);
            detail::queueResize(call, gray, resized, INTER_CUBIC);
            detail::queuePyrDown(call, resized, halved);
            detail::queuePyrUp(call, halved, doubled);
            detail::queueRemap(call, doubled, moved, flow, GpuMat(),
                               {INTER_LINEAR, warpcv::device::Border::Replicate, {}}, true);
            detail::queueTranspose(call, moved, result);
        }).value_or(backend::Activity{});
    EXPECT_EQ(activity.launches, 6);
    EXPECT_EQ(activity.allocations + activity.copies + activity.streamWaits + activity.deviceWaits,
              0);
    EXPECT_TRUE(identical(Mat(result), Mat(expected)));
}

} // namespace
