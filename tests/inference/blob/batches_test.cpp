// SPDX-License-Identifier: Apache-2.0
// Long batches, and calls that follow each other on a stream.
#include "support/backend.hpp"
#include "support/blob_reference.hpp"
#include "support/checks.hpp"
#include "support/images.hpp"

namespace {

using namespace support;
using cv::Mat;
using cv::cuda::GpuMat;
using cv::cuda::GpuMatND;
namespace warpcv = cv::warpcv;

class BatchOf : public testing::TestWithParam<int> {
protected:
    BatchOf()
    {
        for (Mat& image : images)
            image = randomImage(random, randomSize(random, 40) + cv::Size(4, 4), CV_8UC3);
        onDevice = upload(images);
    }

    void queueBlob() { warpcv::blobFromImagesWithParams(onDevice, blob, params, stream); }
    static int launches() { return (GetParam() + 63) / 64; }

    cv::RNG random{16};
    std::vector<Mat> images = std::vector<Mat>(GetParam());
    std::vector<GpuMat> onDevice;
    const warpcv::Image2BlobParams params = imageNetParams({20, 18}, warpcv::DNN_PMODE_LETTERBOX);
    GpuMatND blob{{GetParam(), 3, 18, 20}, CV_32F};
    cv::cuda::Stream stream;
};

TEST_P(BatchOf, MixedSizesEqualDnn)
{
    queueBlob();
    stream.waitForCompletion();
    EXPECT_TRUE(identical(download(blob), dnnBlob(images, params)));
}

TEST_P(BatchOf, OneLaunchForEach64AndNothingElse)
{
    const auto activity = backend::observe([&] { queueBlob(); });
    if (!activity)
        GTEST_SKIP() << "only the emulator counts calls";
    EXPECT_EQ(activity->launches, launches());
    EXPECT_EQ(activity->allocations, 0);
    EXPECT_EQ(activity->copies, 0);
    EXPECT_EQ(activity->streamWaits, 0);
    EXPECT_EQ(activity->deviceWaits, 0);
}

TEST_P(BatchOf, ACapturedGraphReplaysOnNewPixels)
{
    const auto graph = backend::capture(stream, [&] { queueBlob(); });
    if (!graph)
        GTEST_SKIP() << "graphs need a GPU";
    EXPECT_EQ(graph->nodes, launches());
    for (int frame = 0; frame < 2; ++frame) {
        for (size_t i = 0; i < images.size(); ++i) {
            images[i] = randomImage(random, images[i].size(), CV_8UC3);
            onDevice[i].upload(images[i], stream);
        }
        graph->replay();
        stream.waitForCompletion();
        EXPECT_TRUE(identical(download(blob), dnnBlob(images, params)));
    }
}

INSTANTIATE_TEST_SUITE_P(Blob, BatchOf, testing::Values(1, 2, 64, 65, 200),
                         testing::PrintToStringParamName());

// Each call reads what the previous one wrote, and overwrites what that one read. So a kernel that
// started before the previous one had ended would give a wrong result.
TEST(ChainedCalls, EachSeesThePreviousOnesResult)
{
    if (backend::isEmulator())
        GTEST_SKIP() << "the emulator runs each call to its end";
    constexpr int kRounds = 30;
    cv::RNG random(17);
    for (const cv::Size size : {cv::Size(90, 70), cv::Size(1500, 1100)}) {
        // Each round also inverts, so that a stale read cannot pass for a blurred one.
        const warpcv::Image2BlobParams there(cv::Scalar::all(-1), size * 9 / 7,
                                             cv::Scalar::all(255), true, CV_8U);
        const warpcv::Image2BlobParams back(cv::Scalar::all(1), size, {}, false, CV_8U);
        const Mat start = randomImage(random, size, CV_8UC3);
        Mat expected = start;
        for (int round = 0; round < kRounds; ++round)
            expected = referenceImage(referenceImage(expected, there), back);

        GpuMat small(start);
        const GpuMat large(there.size, CV_8UC3);
        cv::cuda::Stream stream;
        const auto queueRounds = [&] {
            for (int round = 0; round < kRounds; ++round) {
                warpcv::resizeConvertWithParams(small, large, there, stream);
                warpcv::resizeConvertWithParams(large, small, back, stream);
            }
        };
        queueRounds();
        stream.waitForCompletion();
        EXPECT_TRUE(identical(Mat(small), expected));

        small.upload(start, stream);
        backend::capture(stream, queueRounds).value().replay();
        stream.waitForCompletion();
        EXPECT_TRUE(identical(Mat(small), expected)) << "as a graph";
    }
}

} // namespace
