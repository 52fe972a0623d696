// SPDX-License-Identifier: Apache-2.0
// cv::cuda's trackers, through the drop-in, beside the CPU's.
#include "support/checks.hpp"
#include "support/scenes.hpp"

#include <opencv2/cudaoptflow.hpp>
#include <opencv2/imgproc.hpp>
#include <opencv2/video/tracking.hpp>

namespace {

using namespace cv;
using namespace support;
using cuda::GpuMat;

class Trackers : public testing::Test {
protected:
    RNG random{6};
    const MovingPair pair{randomTexture(random, {200, 150}), {3.3F, -2.1F}, 0.01F};
};

TEST_F(Trackers, SparsePointsLandWhereTheCpusDo)
{
    Mat2f points(1, 60);
    random.fill(points, RNG::UNIFORM, Scalar(20, 20), Scalar(180, 130));
    Mat expected;
    Mat expectedStatus;
    Mat expectedErrors;
    calcOpticalFlowPyrLK(pair.first, pair.second, points, expected, expectedStatus, expectedErrors,
                         {21, 21}, 2);
    GpuMat found;
    GpuMat status;
    GpuMat errors;
    cuda::SparsePyrLKOpticalFlow::create({21, 21}, 2)
        ->calc(GpuMat(pair.first), GpuMat(pair.second), GpuMat(points), found, status, errors);
    EXPECT_TRUE(within(Mat(found), expected, 0.03));
    EXPECT_TRUE(identical(Mat(status), expectedStatus.reshape(1, 1)));
    EXPECT_TRUE(within(Mat(errors), expectedErrors.reshape(1, 1), 0.1));
}

TEST_F(Trackers, FarnebackIsAsAccurateAsTheCpus)
{
    for (const int flags : {0, int{OPTFLOW_FARNEBACK_GAUSSIAN}}) {
        Mat expected;
        calcOpticalFlowFarneback(pair.first, pair.second, expected, 0.5, 2, 13, 3, 5, 1.1, flags);
        GpuMat found;
        cuda::FarnebackOpticalFlow::create(2, 0.5, false, 13, 3, 5, 1.1, flags)
            ->calc(GpuMat(pair.first), GpuMat(pair.second), found);
        EXPECT_LT(pair.errorOf(Mat(found)), 1.05 * pair.errorOf(expected)) << flags;
    }
}

} // namespace
