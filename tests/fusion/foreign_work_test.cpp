// SPDX-License-Identifier: Apache-2.0
// Work that is not WarpCV's sees what it would without the scope, and so does the host.
#include "fusion/scopes.hpp"
#include "opencv2/warpcv.hpp"
#include "support/backend.hpp"
#include "support/checks.hpp"

#include <cuda_runtime_api.h>
#include <opencv2/core/cuda_stream_accessor.hpp>

#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <future>

namespace {

using namespace cv;
using namespace support;
using cuda::GpuMat;
using warpcv::Fusion;

constexpr int kLongPause = 20'000'000;

class ForeignWork : public WatchedTest {
protected:
    /// Two calls that leave `value` in every byte.
    static void fill(GpuMat& image, int value, cuda::Stream& stream = cuda::Stream::Null())
    {
        image.convertTo(image, -1, 0, value - 1, stream);
        warpcv::add(image, Scalar(1), image, noArray(), -1, stream);
    }

    static bool holds(const Mat& image, int value) { return countNonZero(image != value) == 0; }

    const Size size = backend::isEmulator() ? Size(16, 4) : Size(640, 480);
    GpuMat image{size, CV_8U, Scalar(0)};
};

TEST_F(ForeignWork, ManyThreadsReadEachOthersResults)
{
    constexpr int kPairs = 3;
    const int rounds = backend::isEmulator() ? 200 : 5000;
    const auto produce = [&] {
        GpuMat own(size, CV_8U, Scalar(0));
        std::atomic<int> turn = 0;
        const auto awaitTurn = [&](int wanted) {
            while (turn != wanted)
                std::this_thread::yield();
        };
        auto wrong = std::async(std::launch::async, [&] {
            cuda::Stream stream = nonBlockingStream();
            int count = 0;
            for (int round = 0; round < rounds; ++round, ++turn) {
                awaitTurn(2 * round + 1);
                count += holds(rawCopyOf(own, stream), round % 200 + 1) ? 0 : 1;
            }
            return count;
        });
        const Fusion scope(kAtOnce);
        for (int round = 0; round < rounds; ++round, ++turn) {
            awaitTurn(2 * round);
            fill(own, round % 200 + 1);
        }
        return wrong.get();
    };
    std::future<int> pairs[kPairs];
    for (auto& pair : pairs)
        pair = std::async(std::launch::async, produce);
    for (auto& pair : pairs)
        EXPECT_EQ(pair.get(), 0);
}

TEST_F(ForeignWork, ASequenceThatChangesIsStillRight)
{
    cuda::Stream stream = nonBlockingStream();
    for (int frame = 1; frame < 40; ++frame) {
        const Fusion scope(kAtOnce);
        fill(image, frame);
        if (frame % 5 < 3) {
            EXPECT_TRUE(holds(rawCopyOf(image, stream), frame));
        }
        warpcv::add(image, Scalar(2), image);
        EXPECT_TRUE(holds(Mat(image), frame + 2));
    }
}

/// PyTorch's default stream has this handle, on which a call does not wait.
TEST_F(ForeignWork, CallsThatDoNotWaitAreFusedBehindAKernel)
{
    cuda::Stream legacy = cuda::StreamAccessor::wrapStream(cudaStreamLegacy);
    const std::string report = reportOf([&] {
        queueIncrement(image, legacy);
        fill(image, 3, legacy);
    });
    EXPECT_EQ(occurrences(report, "1 launch."), 1) << report;
    EXPECT_TRUE(holds(Mat(image), 3));
}

TEST_F(ForeignWork, AWrongForecastIsForgotten)
{
    const auto frame = [&](bool reads) {
        return reportOf([&] {
            fill(image, 7);
            if (reads)
                rawCopyOf(image, cuda::Stream::Null());
            warpcv::abs(image, image);
        });
    };
    frame(true);
    frame(false);
    EXPECT_EQ(occurrences(frame(false), "1 launch."), 1);
}

/// Without a scope, both wait for the GPU, and programs rely on that.
TEST_F(ForeignWork, ACallOrAReleaseStillCompletesAnEarlierDownload)
{
    for (const bool byRelease : {false, true}) {
        cuda::Stream stream = byRelease ? nonBlockingStream() : cuda::Stream();
        const cuda::HostMem pinned(size, CV_8U);
        Mat host = pinned.createMatHeader();
        host = 0;
        GpuMat other(size, CV_8U, Scalar(0));
        fill(image, 4);
        const Fusion scope(kAtOnce);
        queueIncrement(image, stream, kLongPause);
        image.download(host, stream);
        byRelease ? other.release() : warpcv::abs(other, other);
        EXPECT_TRUE(holds(host, 5));
    }
}

TEST_F(ForeignWork, WorkBetweenScopesIsWaitedFor)
{
    cuda::Stream stream;
    const cuda::HostMem pinned(size, CV_8U);
    Mat host = pinned.createMatHeader();
    host = 0;
    GpuMat other = image.clone();
    reportOf([&] { fill(image, 4); }, kAtOnce | Fusion::NO_FOREIGN_WORK);
    queueIncrement(image, stream, kLongPause);
    cudaMemcpy2DAsync(host.data, host.step, image.data, image.step, size.width, size.height,
                      cudaMemcpyDeviceToHost, cuda::StreamAccessor::getStream(stream));
    const Fusion scope;
    warpcv::abs(other, other);
    EXPECT_TRUE(holds(host, 5));
}

TEST_F(ForeignWork, NothingWaitsForAStreamThatItWouldNotWaitForWithoutAScope)
{
    if (backend::isEmulator())
        GTEST_SKIP() << "the emulator's streams are never held up";
    cuda::Stream held;
    cuda::Stream free = nonBlockingStream();
    GpuMat others[] = {image.clone(), image.clone()};
    // The clones are asynchronous, and a non-blocking stream does not wait for them.
    cuda::Stream::Null().waitForCompletion();
    const auto calls = [&] {
        const Fusion scope;
        image.copyTo(others[0]);
        fill(image, 2, held);
        std::thread([&] {
            const Fusion second;
            fill(others[1], 3, free);
            EXPECT_TRUE(holds(rawCopyOf(others[1], free), 3));
        }).join();
    };
    // A kernel's first launch may wait for the GPU.
    calls();
    held.waitForCompletion();
    std::promise<void> gate;
    std::future<void> opened = gate.get_future();
    held.enqueueHostCallback(
        [](int /*status*/, void* future) {
            EXPECT_EQ(static_cast<std::future<void>*>(future)->wait_for(std::chrono::seconds(10)),
                      std::future_status::ready);
        },
        &opened);
    calls();
    gate.set_value();
    held.waitForCompletion();
}

TEST_F(ForeignWork, AForkedProcessDoesNotWaitForTheWatcher)
{
    const Fusion scope(kAtOnce);
    fill(image, 6);
    const pid_t child = fork();
    if (child == 0) {
        alarm(10);
        cudaStreamQuery(nullptr);
        _exit(0);
    }
    int status = -1;
    waitpid(child, &status, 0);
    EXPECT_EQ(status, 0);
    EXPECT_TRUE(holds(Mat(image), 6));
}

TEST_F(ForeignWork, AReleasedImageIsNotReusedUnderAKernel)
{
    cuda::Stream stream = nonBlockingStream();
    const Fusion scope(kAtOnce);
    queueIncrement(GpuMat(size, CV_8U), stream, kLongPause);
    GpuMat next(size, CV_8U);
    fill(next, 9);
    warpcv::countNonZero(next);
    stream.waitForCompletion();
    EXPECT_TRUE(holds(Mat(next), 9));
}

TEST_F(ForeignWork, AFreeWaitsForTheCallsThatReadItsMemory)
{
    void* memory = nullptr;
    ASSERT_EQ(cudaMalloc(&memory, size.area()), cudaSuccess);
    GpuMat view(size, CV_8U, memory);
    const Fusion scope(kAtOnce);
    fill(view, 3);
    warpcv::abs(view, image);
    ASSERT_EQ(cudaFree(memory), cudaSuccess);
    EXPECT_TRUE(holds(Mat(image), 3));
}

TEST_F(ForeignWork, AStreamMayBeDestroyedWithCallsPending)
{
    const Fusion scope(kAtOnce);
    {
        cuda::Stream stream;
        fill(image, 6, stream);
    }
    EXPECT_TRUE(holds(Mat(image), 6));
}

TEST_F(ForeignWork, ALookUpTableMayBeDestroyedWithCallsPending)
{
    for (const int flags : {0, int{Fusion::NO_FOREIGN_WORK}}) {
        const Fusion scope(kAtOnce | flags);
        fill(image, 6);
        warpcv::createLookUpTable(Mat(1, 256, CV_8U, Scalar(flags + 40)))->transform(image, image);
        EXPECT_TRUE(holds(Mat(image), flags + 40));
    }
}

TEST_F(ForeignWork, TheHostSeesMappedAndManagedMemoryAtOnce)
{
    const cuda::HostMem mapped(size, CV_8U, cuda::HostMem::SHARED);
    std::vector views{std::pair(mapped.createGpuMatHeader(), mapped.createMatHeader())};
    void* managed = nullptr;
    // The emulator has no managed memory.
    if (!backend::isEmulator()) {
        ASSERT_EQ(cudaMallocManaged(&managed, size.area()), cudaSuccess);
        views.emplace_back(GpuMat(size, CV_8U, managed), Mat(size, CV_8U, managed));
    }
    for (auto& [device, host] : views) {
        const Fusion scope(kAtOnce);
        fill(image, 8);
        warpcv::abs(image, device);
        EXPECT_TRUE(holds(host, 8));
        warpcv::abs(device, image);
        host = 0;
        EXPECT_TRUE(holds(Mat(image), 8));
    }
    cudaFree(managed);
}

TEST_F(ForeignWork, ALibraryOfNvidiasSeesTheResults)
{
    GpuMat ones(8, 8, CV_32F, Scalar(0));
    GpuMat product;
    const Fusion scope(kAtOnce);
    fill(ones, 1);
    warpcv::gemm(ones, ones, 1, noArray(), 0, product);
    EXPECT_TRUE(holds(Mat(product), 8));
}

} // namespace
