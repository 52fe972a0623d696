// SPDX-License-Identifier: Apache-2.0
// The scratch that is kept between calls serves any number of streams, threads and graphs.
#include "support/backend.hpp"
#include "support/checks.hpp"
#include "support/device_objects.hpp"
#include "support/images.hpp"

#include <opencv2/warpcv.hpp>

#include <future>

namespace {

using namespace support;
using cv::Mat;
using cv::Scalar;
using cv::cuda::GpuMat;
using cv::cuda::Stream;
namespace warpcv = cv::warpcv;

/// Too tall for one block to reduce.
const cv::Size kSize(12, 600);

TEST(Workspaces, ThreadsCanShareAStream)
{
    Stream stream;
    const auto work = [&stream](int level) {
        const GpuMat src(Mat(kSize, CV_32F, Scalar(level)));
        GpuMat dst(kSize, CV_8U);
        bool right = true;
        for (int round = 0; round < 10; ++round) {
            warpcv::normalize(src, dst, 100, 0, cv::NORM_INF, CV_8U, cv::noArray(), stream);
            stream.waitForCompletion();
            right = right && warpcv::sum(dst) == Scalar(100.0 * kSize.area());
        }
        return right;
    };
    std::vector<std::future<bool>> results;
    for (int level = 1; level <= 4; ++level)
        results.push_back(std::async(std::launch::async, work, level));
    for (auto& result : results)
        EXPECT_TRUE(result.get());
}

TEST(Workspaces, AGraphHasItsOwn)
{
    GpuMat src(Mat::ones(kSize, CV_8U));
    GpuMat total(1, 1, CV_64F);
    Stream stream;
    const auto graph =
        backend::capture(stream, [&] { warpcv::calcSum(src, total, cv::noArray(), stream); });
    if (!graph)
        GTEST_SKIP() << "graphs need a GPU";
    for (int level = 2; level < 5; ++level) {
        warpcv::setTo(src, level, stream);
        graph->replay();
        stream.waitForCompletion();
        EXPECT_EQ(Mat(total).at<double>(), level * kSize.area());
    }
}

TEST(Workspaces, MoreStreamsThanAreKept)
{
    const GpuMat src(Mat::ones(kSize, CV_8U));
    for (int i = 0; i < 270; ++i) {
        Stream stream;
        Mat count;
        warpcv::countNonZero(src, count, stream);
        ASSERT_EQ(count.at<int>(), kSize.area());
    }
}

// Disabled in a run of the whole suite, whose other tests keep device memory. CTest runs it alone.
TEST(DISABLED_DeviceReset, LeavesNothingStale)
{
    const Mat ones = Mat::ones(kSize, CV_32F);
    const cv::Ptr<cv::cuda::DFT> transform = warpcv::createDFT(kSize, 0);
    const auto rowSums = warpcv::createLinearFilter(CV_32F, -1, Mat::ones(1, 401, CV_32F));
    for (int round = 0; round < 3; ++round) {
        EXPECT_EQ(warpcv::sum(ones)[0], kSize.area());
        Mat result;
        warpcv::gemm(ones, ones, 1, cv::noArray(), 0, result, cv::GEMM_1_T);
        EXPECT_EQ(result.at<float>(3, 4), kSize.height);
        transform->compute(ones, result);
        EXPECT_NEAR(result.at<cv::Vec2f>(0, 0)[0], kSize.area(), 0.01);
        rowSums->apply(ones, result);
        EXPECT_EQ(result.at<float>(3, 4), 401);
        warpcv::calcHist(Mat(Mat::ones(kSize, CV_8U)), result);
        EXPECT_EQ(result.at<int>(1), kSize.area());
        support::resetDevice();
    }
}

} // namespace
