// SPDX-License-Identifier: Apache-2.0
// Unusual machines, and the limit on the scratch memory that is kept between calls.
#include "load/quirks.hpp"
#include "load/workload.hpp"
#include "support/backend.hpp"
#include "support/checks.hpp"
#include "support/device_objects.hpp"
#include "support/images.hpp"

#include <cuda_runtime_api.h>
#include <opencv2/warpcv.hpp>

#include <future>

namespace {

using namespace load;
using cv::Mat;
using cv::cuda::GpuMat;
using cv::cuda::Stream;
namespace warpcv = cv::warpcv;

constexpr size_t kMebibyte = 1 << 20;
constexpr size_t kMaxIdleScratch = 512 * kMebibyte;

size_t freeBytes()
{
    return cv::cuda::DeviceInfo().freeMemory();
}

/// Captures every capturable call in a graph, and replays it twice. Does nothing on the emulator.
void expectGraphsToBeRight(Workload& workload, Stream& stream)
{
    if (backend::isEmulator())
        return;
    workload.planTransforms(stream);
    const auto graph = backend::capture(stream, [&] {
        for (size_t i = 0; i < workload.cases().size(); ++i) {
            if (!workload.cases()[i].operation->waits)
                workload.run(i, stream);
        }
    });
    for (int replay = 0; graph && replay < 2; ++replay) {
        workload.clear(stream);
        graph->replay();
        for (size_t i = 0; i < workload.cases().size(); ++i) {
            if (workload.cases()[i].operation->waits)
                workload.run(i, stream);
        }
        EXPECT_TRUE(workload.holdsRightResults(stream));
    }
}

/// The calls here need scratch because their output overlaps their input, which they copy first.
void expectIdleScratchToBeBounded()
{
    const int streamCount = backend::isEmulator() ? 1 : 8;
    const int rows = 19000;
    std::vector<Stream> streams(streamCount);
    std::vector<GpuMat> images;
    images.reserve(streamCount);
    for (int i = 0; i < streamCount; ++i)
        images.emplace_back(rows + 1, 32768, CV_8U);
    const auto moveDown = [&](const GpuMat& image, Stream& stream) {
        warpcv::resize(image.rowRange(0, rows), image.rowRange(1, rows + 1), {image.cols, rows}, 0,
                       0, cv::INTER_NEAREST, stream);
    };
    warpcv::releaseScratch();
    const size_t before = freeBytes();
    for (int i = 0; i < streamCount; ++i)
        moveDown(images[i], streams[i]);
    for (Stream& stream : streams)
        stream.waitForCompletion();
    EXPECT_LE(warpcv::getScratchBytes(), kMaxIdleScratch);
    EXPECT_LE(before, freeBytes() + kMaxIdleScratch + 8 * kMebibyte);

    // After a call on the default stream, the program need never wait again.
    moveDown(images[0], Stream::Null());
    EXPECT_LE(warpcv::getScratchBytes(), kMaxIdleScratch);

    GpuMat small(Mat::ones(100, 100, CV_8U));
    warpcv::transpose(small, small);
    EXPECT_GE(warpcv::getScratchBytes(), small.size().area());
    warpcv::releaseScratch();
    EXPECT_EQ(warpcv::getScratchBytes(), 0U);
    EXPECT_LE(before, freeBytes() + 8 * kMebibyte);
}

TEST(IdleScratch, IsBoundedAndCanBeGivenBack)
{
    expectIdleScratchToBeBounded();
}

TEST(NoMemoryPools, EveryCallWorksOnAnyStreamInGraphsAndAfterAReset)
{
    playNoMemoryPools();
    const std::vector<Case> cases = casesOf(support::operations());
    const auto work = [&] {
        Workload workload(cases);
        Stream stream;
        return workload.runsRight(stream);
    };
    std::vector<std::future<testing::AssertionResult>> results(backend::isEmulator() ? 1 : 8);
    for (auto& result : results)
        result = std::async(std::launch::async, work);
    for (auto& result : results)
        EXPECT_TRUE(result.get());
    {
        Workload workload(cases);
        Stream stream;
        expectGraphsToBeRight(workload, stream);
        EXPECT_EQ(cudaGetLastError(), cudaSuccess);
    }
    support::resetDevice();
    EXPECT_TRUE(work());
}

TEST(NoMemoryPools, ScratchIsCachedAndBounded)
{
    playNoMemoryPools();
    warpcv::releaseScratch();
    GpuMat image(Mat::ones(100, 100, CV_8U));
    Stream stream;
    warpcv::transpose(image, image, stream);
    if (const auto activity = backend::observe([&] { warpcv::transpose(image, image, stream); })) {
        EXPECT_EQ(activity->allocations + activity->deviceWaits + activity->streamWaits, 0);
    }
    // A graph has scratch of its own for as long as it lives.
    const size_t held = warpcv::getScratchBytes();
    if (const auto graph =
            backend::capture(stream, [&] { warpcv::transpose(image, image, stream); })) {
        warpcv::releaseScratch();
        EXPECT_EQ(warpcv::getScratchBytes(), held);
    }
    expectIdleScratchToBeBounded();
}

TEST(NoFreeMemoryReported, EveryCallWorks)
{
    playNoFreeMemory();
    ASSERT_EQ(freeBytes(), 0U);
    Workload workload(casesOf(support::operations()));
    Stream stream;
    expectGraphsToBeRight(workload, stream);
    EXPECT_TRUE(workload.runsRight(stream));
}

TEST(TwoGpus, StreamsOfTheCurrentOneAreTaken)
{
    playTwoGpus();
    Workload workload(casesOf(support::operations()));
    Stream stream;
    Stream perThread = cv::cuda::wrapStream(reinterpret_cast<size_t>(cudaStreamPerThread));
    for (Stream* one : {&stream, &perThread, &Stream::Null()})
        EXPECT_TRUE(std::async(std::launch::async, [&] { return workload.runsRight(*one); }).get());
    expectGraphsToBeRight(workload, stream);
}

TEST(TwoGpus, AStreamOfTheOtherIsRefused)
{
    playTwoGpus();
    if (cudaSetDevice(1) != cudaSuccess) {
        cudaGetLastError();
        GTEST_SKIP() << "needs two GPUs";
    }
    Stream others;
    cv::cuda::setDevice(0);
    const Workload workload(casesOf(support::operations()));
    for (size_t i = 0; i < workload.cases().size(); ++i) {
        // The calls that wait include some that take no stream.
        if (!workload.cases()[i].operation->waits) {
            EXPECT_TRUE(support::refuses([&] { workload.run(i, others); }, "belongs to GPU 1"))
                << workload.cases()[i].name();
        }
    }
}

} // namespace
