// SPDX-License-Identifier: Apache-2.0
// upload and download, whichever way they copy.
#include "core/device.hpp"
#include "support/backend.hpp"
#include "support/checks.hpp"
#include "support/images.hpp"

#include <cuda_runtime_api.h>
#include <future>

namespace {

using namespace cv;
using namespace support;
using cuda::GpuMat;

class Transfers : public testing::TestWithParam<int> {
protected:
    void SetUp() override { setNumThreads(GetParam()); }
    void TearDown() override { setNumThreads(-1); }

    RNG random{1};
};

TEST_P(Transfers, MoveEveryPixelAndNoOther)
{
    for (const Size& size :
         {Size(1, 1), Size(1920, 1080), Size(1001, 703), Size(170'000, 5), Size(3, 300'000),
          Size(1'000'000, 1), Size(4100, 3000), Size(3840, 2160)}) {
        SCOPED_TRACE(size);
        const Mat pixels =
            randomImage(random, size + Size(2, 0), CV_8UC3).colRange(1, size.width + 1);
        const GuardedImage guarded(size, CV_8UC3, {1, 5, 3});
        GpuMat image = guarded.view();
        image.upload(pixels);
        EXPECT_TRUE(guarded.guardsIntact());

        const Mat frame = Mat::zeros(size + Size(2, 2), CV_8UC3);
        Mat inside = frame({{1, 1}, size});
        image.download(inside);
        EXPECT_TRUE(identical(inside, pixels));
        EXPECT_EQ(cudaGetLastError(), cudaSuccess);
        EXPECT_EQ(cv::countNonZero(frame.reshape(1)), cv::countNonZero(pixels.reshape(1)));
    }
}

TEST_P(Transfers, KeepTheOrderOfTheirStreamAndLeaveTheHostMatrixFree)
{
    cuda::Stream stream(cudaStreamNonBlocking);
    const Mat first = randomImage(random, {1000, 2900}, CV_8U);
    const Mat second = randomImage(random, first.size(), CV_8U);
    GpuMat image(first.size(), CV_8U);
    const GpuMat copy(first.size(), CV_8U);
    Mat frame = first.clone();
    image.upload(frame, stream);
    second.copyTo(frame);
    queueSlowCopy(image, copy, stream);
    image.upload(frame, stream);
    frame = 0;
    // This one must not wait for the first stream, nor overwrite what that has yet to copy.
    EXPECT_TRUE(identical(Mat(GpuMat(first)), first));
    copy.download(frame, stream);
    EXPECT_TRUE(identical(frame, first));
    image.download(frame, stream);
    EXPECT_TRUE(identical(frame, second));
}

TEST_P(Transfers, WorkInSeveralThreadsAndInsideAParallelLoop)
{
    const auto roundTrip = [](int seed) {
        RNG own(seed);
        const Mat pixels = randomImage(own, {1280, 720}, CV_8UC3);
        for (int round = 0; round < 3; ++round)
            EXPECT_TRUE(identical(Mat(GpuMat(pixels)), pixels));
    };
    auto other = std::async(std::launch::async, roundTrip, 9);
    roundTrip(8);
    parallel_for_({0, 3}, [&](const Range& range) { roundTrip(range.start); });
    other.get();
}

TEST_P(Transfers, GoInPiecesOnlyWithThreadsToShareThem)
{
    const Mat pixels = Mat::zeros(1080, 1920, CV_8UC3);
    GpuMat image(pixels);
    const auto activity = backend::observe([&] { image.upload(pixels); });
    if (!activity)
        GTEST_SKIP() << "only the emulator counts copies";
    EXPECT_EQ(activity->copies > 1, getNumThreads() > 1);
}

INSTANTIATE_TEST_SUITE_P(Threads, Transfers, testing::Values(1, 2, 8),
                         testing::PrintToStringParamName());

TEST(HostArrays, OfEveryKindCanBeUploadedAndDownloaded)
{
    const std::vector<Point2f> points{{1, 2}, {3, 4}, {5, 6}};
    GpuMat image(points);
    std::vector<Point2f> result;
    image.download(result);
    EXPECT_EQ(result, points);
    result.clear();
    image.reshape(0, 3).download(result);
    EXPECT_EQ(result, points);

    cuda::HostMem locked;
    image.download(locked);
    EXPECT_TRUE(identical(Mat(GpuMat(locked)), Mat(image)));
    EXPECT_THROW(image.download(image), cv::Exception);
    const int sizes[] = {2, 2, 2};
    EXPECT_THROW(image.upload(Mat(3, sizes, CV_8U)), cv::Exception);
    EXPECT_EQ(image.size(), Size(3, 1));
}

} // namespace
