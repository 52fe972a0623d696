// SPDX-License-Identifier: Apache-2.0
// Cached memory behaves as cudaMallocPitch's and cudaFree's does.
#include "core/device.hpp"
#include "support/backend.hpp"
#include "support/checks.hpp"
#include "support/images.hpp"

#include <cuda_runtime_api.h>
#include <filesystem>
#include <fstream>
#include <future>
#include <opencv2/core/cuda_stream_accessor.hpp>
#include <opencv2/cudaarithm.hpp>
#include <opencv2/warpcv/scratch.hpp>

namespace {

using namespace cv;
using namespace support;
using cuda::GpuMat;

constexpr size_t kMebibyte = 1 << 20;

size_t cacheLimit()
{
    return std::min(2048 * kMebibyte, cuda::DeviceInfo().totalMemory() / 16);
}

TEST(Memory, HasTheLayoutOfCudaMallocPitch)
{
    for (const int cols : {2, 170, 171, 640, 1920, 2049}) {
        void* data = nullptr;
        size_t pitch = 0;
        ASSERT_EQ(cudaMallocPitch(&data, &pitch, 3 * cols, 5), cudaSuccess);
        cudaFree(data);
        const GpuMat image(5, cols, CV_8UC3);
        EXPECT_EQ(image.step, pitch);
        EXPECT_EQ(image.isContinuous(), pitch == 3U * cols);
        EXPECT_TRUE(GpuMat(1, cols, CV_8UC3).isContinuous());
        EXPECT_TRUE(GpuMat(cols, 1, CV_8UC3).isContinuous());
    }
}

TEST(Memory, IsReusedOnlyOnceItsLastHeaderHasGone)
{
    warpcv::releaseScratch();
    GpuMat image(480, 640, CV_8UC3);
    const uchar* const memory = image.data;
    GpuMat part = image.reshape(1).rowRange(1, 2);
    image.release();
    EXPECT_EQ(warpcv::getCachedBytes(), 0U);
    part.release();
    EXPECT_GE(warpcv::getCachedBytes(), 480U * 640 * 3);
    EXPECT_EQ(GpuMat(470, 640, CV_8UC3).data, memory);
    EXPECT_NE(GpuMat(100, 640, CV_8UC3).data, memory);
    warpcv::releaseScratch();
    EXPECT_EQ(warpcv::getCachedBytes(), 0U);
}

TEST(Memory, IsNotReusedWhileAForeignKernelStillReadsIt)
{
    cuda::Stream foreign(cudaStreamNonBlocking);
    for (int round = 0; round < 3; ++round) {
        warpcv::releaseScratch();
        const Mat pixels = randomImage(theRNG(), {256, 64}, CV_8U);
        const GpuMat result(pixels.size(), CV_8U);
        GpuMat temporary(pixels);
        cuda::Stream::Null().waitForCompletion();
        const uchar* const memory = temporary.data;
        queueSlowCopy(temporary, result, foreign);
        const auto activity = backend::observe([&] { temporary.release(); });
        EXPECT_TRUE(activity ? activity->deviceWaits == 1 : foreign.queryIfComplete());
        EXPECT_EQ(GpuMat(pixels.size(), CV_8U, Scalar(9)).data, memory);
        foreign.waitForCompletion();
        EXPECT_TRUE(identical(Mat(result), pixels));
    }
}

TEST(Memory, KeepsToItsBoundOverFramesOfChangingSizes)
{
    warpcv::releaseScratch();
    const size_t freeBefore = cuda::DeviceInfo().freeMemory();
    const size_t limit = cacheLimit();
    RNG random(1);
    size_t most = 0;
    // The emulator fills each new block, which is slow.
    const int frames = backend::isEmulator() ? 400 : 100'000;
    for (int frame = 0; frame < frames; ++frame) {
        // From icons to 8K, evenly on a logarithmic scale.
        const auto side = [&] { return cvRound(std::exp2(random.uniform(3.0, 13.0))); };
        const GpuMat first(side(), side(), CV_8UC3);
        const GpuMat second(first.size(), CV_32F);
        most = std::max(most, warpcv::getCachedBytes());
    }
    EXPECT_LE(most, limit);
    EXPECT_GT(most, limit / 2);
    // The driver rounds each block up to 2 MiB, unless it is small.
    EXPECT_GE(cuda::DeviceInfo().freeMemory() + limit + limit / 4, freeBefore);
    warpcv::releaseScratch();
    EXPECT_GE(cuda::DeviceInfo().freeMemory() + 8 * kMebibyte, freeBefore);
}

TEST(Memory, OfTheCacheServesOtherSizesWhenTheGpuIsFull)
{
    warpcv::releaseScratch();
    const auto fillCache = [] {
        std::vector<GpuMat> images(6);
        for (GpuMat& image : images)
            image.create(4096, 4096, CV_8U);
    };
    fillCache();
    ASSERT_GE(warpcv::getCachedBytes(), 96 * kMebibyte);
    withFreeMemory(40 * kMebibyte, [] {
        EXPECT_FALSE(GpuMat(10'000, 10'240, CV_8U).empty());
        GpuMat tooLarge;
        EXPECT_THROW(tooLarge.create(20'000, 20'480, CV_8U), cv::Exception);
        EXPECT_TRUE(tooLarge.empty());
        EXPECT_EQ(tooLarge.size(), Size());
        EXPECT_EQ(cudaGetLastError(), cudaSuccess);
        // The cache leaves the rest of a full GPU to other libraries.
        EXPECT_EQ(warpcv::getCachedBytes(), 0U);
    });

    fillCache();
    GpuMat image(8192, 8192, CV_8U, Scalar(1));
    withFreeMemory(40 * kMebibyte, [&] {
        // This needs scratch memory, because the output overlaps the input.
        image.rowRange(0, 8191).copyTo(image.rowRange(1, 8192));
    });
    EXPECT_EQ(Mat(image.row(8191)).at<uchar>(8191), 1);
}

TEST(Memory, SurvivesADeviceReset)
{
    GpuMat stale(100, 100, CV_8U);
    EXPECT_FALSE(GpuMat(100, 100, CV_8U).empty());
    cuda::resetDevice();
    EXPECT_EQ(warpcv::getCachedBytes(), 0U);
    // The new image may well get the stale one's address.
    const GpuMat fresh(100, 100, CV_8U, Scalar(5));
    stale.release();
    EXPECT_EQ(warpcv::getCachedBytes(), 0U);
    EXPECT_NE(GpuMat(100, 100, CV_8U, Scalar(6)).data, fresh.data);
    EXPECT_EQ(cuda::sum(fresh)[0], 50'000);
}

TEST(Memory, CanBeReleasedAtExitAndInAnyThread)
{
    GpuMat image(64, 64, CV_8U);
    std::async(std::launch::async, [&] { image.release(); }).get();
    EXPECT_GT(warpcv::getCachedBytes(), 0U);

    testing::FLAGS_gtest_death_test_style = "threadsafe";
    EXPECT_EXIT(
        {
            static GpuMat outlivesCuda;
            static const cuda::Stream stream;
            outlivesCuda.upload(Mat::zeros(1080, 1920, CV_8UC3));
            std::exit(0);
        },
        testing::ExitedWithCode(0), "");
}

TEST(Memory, OfManyThreadsIsNeverShared)
{
    const auto work = [](int value) {
        RNG random(value);
        cuda::Stream stream;
        for (int round = 0; round < 100; ++round) {
            GpuMat image(random.uniform(20, 24), 100, CV_8U);
            Mat result;
            image.setTo(value, stream).download(result, stream);
            stream.waitForCompletion();
            ASSERT_EQ(cv::countNonZero(result != value), 0);
        }
    };
    std::vector<std::future<void>> threads;
    for (int value = 1; value <= 6; ++value)
        threads.push_back(std::async(std::launch::async, work, value));
    for (auto& thread : threads)
        thread.get();
}

TEST(Memory, CanBeReleasedBesideAnotherThreadsCaptureButNotInOnesOwn)
{
    if (backend::isEmulator())
        GTEST_SKIP() << "the emulator cannot capture";
    cuda::Stream stream(cudaStreamNonBlocking);
    cudaStream_t handle = cuda::StreamAccessor::getStream(stream);
    GpuMat image(32, 32, CV_8U);
    const auto endOfCapture = [&](const std::function<void()>& work) {
        cudaStreamBeginCapture(handle, cudaStreamCaptureModeGlobal);
        image.setTo(1, stream);
        work();
        cudaGraph_t graph = nullptr;
        const cudaError_t status = cudaStreamEndCapture(handle, &graph);
        cudaGraphDestroy(graph);
        cudaGetLastError();
        return status;
    };
    const auto temporary = [] { EXPECT_FALSE(GpuMat(333, 777, CV_8U).empty()); };
    EXPECT_EQ(endOfCapture([&] { std::async(std::launch::async, temporary).get(); }), cudaSuccess);
    // The graph would go on writing to memory that some other GpuMat has by then.
    EXPECT_EQ(endOfCapture([&] { image.release(); }), cudaErrorStreamCaptureInvalidated);
}

TEST(Memory, CanBeOpenedByAnotherProcess)
{
    if (backend::isEmulator())
        GTEST_SKIP() << "the emulator has no IPC";
    // The child runs this test again from the start, and finds the parent's handle in a file.
    testing::FLAGS_gtest_death_test_style = "threadsafe";
    const char* const inherited = std::getenv("WARPCV_IPC_FILE");
    const bool isParent = inherited == nullptr;
    const std::string name = isParent ? cv::tempfile() : inherited;
    EXPECT_FALSE(GpuMat(1080, 1920, CV_8U).empty());
    const GpuMat reused(1080, 1920, CV_8U, Scalar(isParent ? 7 : 0));
    cuda::Stream::Null().waitForCompletion();
    cudaIpcMemHandle_t handle{};
    if (isParent) {
        ASSERT_EQ(cudaIpcGetMemHandle(&handle, reused.data), cudaSuccess);
        std::ofstream(name, std::ios::binary).write(handle.reserved, sizeof handle);
        setenv("WARPCV_IPC_FILE", name.c_str(), 1);
    }
    EXPECT_EXIT(
        {
            std::ifstream(name, std::ios::binary).read(handle.reserved, sizeof handle);
            void* data = nullptr;
            cudaIpcOpenMemHandle(&data, handle, cudaIpcMemLazyEnablePeerAccess);
            std::exit(cuda::sum(GpuMat(reused.size(), CV_8U, data, reused.step))[0] ==
                              7 * 1080 * 1920
                          ? 0
                          : 1);
        },
        testing::ExitedWithCode(0), "");
    unsetenv("WARPCV_IPC_FILE");
    std::filesystem::remove(name);
}

struct OwnAllocator : GpuMat::Allocator {
    int live = 0;

    bool allocate(GpuMat* mat, int rows, int cols, size_t elemSize) override
    {
        mat->step = cols * elemSize;
        mat->refcount = new int;
        ++live;
        return cudaMalloc(reinterpret_cast<void**>(&mat->data), mat->step * rows) == cudaSuccess;
    }

    void free(GpuMat* mat) override
    {
        cudaFree(mat->datastart);
        delete mat->refcount;
        --live;
    }
};

TEST(Memory, OfAUsersAllocatorIsLeftAlone)
{
    warpcv::releaseScratch();
    OwnAllocator own;
    GpuMat::Allocator* const usual = GpuMat::defaultAllocator();
    GpuMat::setDefaultAllocator(&own);
    {
        const GpuMat image(30, 30, CV_8U, Scalar(2));
        GpuMat floats;
        image.convertTo(floats, CV_32F);
        cuda::add(floats, floats, floats);
        EXPECT_EQ(own.live, 2);
        EXPECT_TRUE(floats.isContinuous());
        EXPECT_EQ(cuda::sum(floats)[0], 3600);
    }
    GpuMat::setDefaultAllocator(usual);
    EXPECT_EQ(own.live, 0);
    EXPECT_EQ(warpcv::getCachedBytes(), 0U);
    EXPECT_EQ(GpuMat(3, 3, CV_8U).allocator, usual);
}

} // namespace
