// SPDX-License-Identifier: Apache-2.0
// A call only queues work, on the stream that it is given.
#include "support/backend.hpp"
#include "support/operations.hpp"

#include <cuda_runtime_api.h>

#include <future>

namespace {

using namespace support;
using cv::Mat;
using cv::cuda::GpuMat;
using cv::cuda::Stream;

class Streams : public OperationTest {
protected:
    // A small upload returns before it completes, and the test's stream does not wait for the
    // default stream.
    Streams() { Stream::Null().waitForCompletion(); }

    Mat newPixels()
    {
        return operation().randomSource(random, {97, 61}, operation().sourceTypes[0]);
    }

    cv::RNG random{3};
    const Mat pixels = newPixels();
    const Mat expected = operation().reference(pixels);
    GpuMat src{pixels};
    const GpuMat dst{expected.size(), expected.type()};
    Stream stream{cudaStreamNonBlocking};
};

TEST_P(Streams, OnlyItsLaunchesWithNoAllocationCopyOrWait)
{
    if (operation().waits)
        GTEST_SKIP() << "it needs the host";
    // The first call makes the cuBLAS handle or cuFFT plan.
    if (operation().launches == 0)
        operation().run(src, dst, stream);
    const auto activity = backend::observe([&] { operation().run(src, dst, stream); });
    if (!activity)
        GTEST_SKIP() << "only the emulator counts calls";
    if (operation().launches != 0) {
        EXPECT_EQ(activity->launches, operation().launches);
    }
    EXPECT_EQ(activity->allocations, 0);
    EXPECT_EQ(activity->copies, 0);
    EXPECT_EQ(activity->streamWaits, 0);
    EXPECT_EQ(activity->deviceWaits, 0);
}

TEST_P(Streams, TheDefaultStreamIsWaitedForOnce)
{
    if (operation().waits)
        GTEST_SKIP() << "it needs the host";
    const auto activity = backend::observe([&] { operation().run(src, dst, Stream::Null()); });
    if (!activity)
        GTEST_SKIP() << "only the emulator counts calls";
    EXPECT_EQ(activity->streamWaits, operation().defaultStreamWaits);
    EXPECT_EQ(activity->deviceWaits, 0);
}

TEST_P(Streams, ACapturedGraphReplaysOnNewPixels)
{
    if (operation().waits)
        GTEST_SKIP() << "it needs the host";
    const auto graph = backend::capture(stream, [&] { operation().run(src, dst, stream); });
    if (!graph)
        GTEST_SKIP() << "graphs need a GPU";
    if (!operation().takesScratch) {
        EXPECT_EQ(graph->nodes, operation().launches);
    }
    for (int frame = 0; frame < 3; ++frame) {
        const Mat next = newPixels();
        src.upload(next, stream);
        graph->replay();
        stream.waitForCompletion();
        EXPECT_TRUE(operation().agrees(Mat(dst), operation().reference(next)));
    }
}

TEST_P(Streams, ACallReturnsWhileItsStreamIsHeldUpAndSeesWhatCameBefore)
{
    if (operation().waits || backend::isEmulator())
        GTEST_SKIP() << "needs a GPU, and a call that only queues work";
    // Loading a kernel may wait.
    operation().run(src, dst, stream);
    stream.waitForCompletion();
    const Mat next = newPixels();
    const cv::cuda::HostMem pageLocked(next);
    struct Gate {
        std::promise<void> open;
        std::future<void> opened = open.get_future();
        bool gaveUp = false;
    } gate;
    stream.enqueueHostCallback(
        [](int /*status*/, void* data) {
            auto& own = *static_cast<Gate*>(data);
            own.gaveUp = own.opened.wait_for(std::chrono::seconds(2)) != std::future_status::ready;
        },
        &gate);
    src.upload(pageLocked, stream);
    operation().run(src, dst, stream);
    gate.open.set_value();
    stream.waitForCompletion();
    EXPECT_FALSE(gate.gaveUp);
    EXPECT_TRUE(operation().agrees(Mat(dst), operation().reference(next)));
}

TEST_P(Streams, ThreadsWithTheirOwnStreamsDoNotInterfere)
{
    const auto work = [](const Mat& own) {
        const Mat wanted = operation().reference(own);
        Stream ownStream;
        const GpuMat input(own);
        const GpuMat output(wanted.size(), wanted.type());
        for (int round = 0; round < 10; ++round)
            operation().run(input, output, ownStream);
        ownStream.waitForCompletion();
        return operation().agrees(Mat(output), wanted);
    };
    std::vector<std::future<testing::AssertionResult>> results(8);
    for (auto& result : results)
        result = std::async(std::launch::async, work, newPixels());
    for (auto& result : results)
        EXPECT_TRUE(result.get());
}

INSTANTIATE_FOR_EVERY_OPERATION(Streams);

} // namespace
