// SPDX-License-Identifier: Apache-2.0
// The rest of opencv2/core/cuda.hpp. With an OpenCV that has CUDA, these run on its own code.
#include "support/backend.hpp"
#include "support/checks.hpp"
#include "support/images.hpp"

#include <opencv2/core/cuda_stream_accessor.hpp>
#include <opencv2/cudaarithm.hpp>

namespace {

using namespace cv;
using namespace support;
using cuda::GpuMat;

using cuda::GpuMatND;
using cuda::HostMem;

TEST(Streams, RunCallbacksAndOrderWorkByEvents)
{
    cuda::Stream first;
    cuda::Stream second(cudaStreamNonBlocking);
    EXPECT_TRUE(first);
    EXPECT_FALSE(cuda::Stream::Null());
    GpuMat image(500, 500, CV_8U);
    cuda::Event start;
    cuda::Event filled;
    start.record(first);
    image.setTo(3, first);
    filled.record(first);
    second.waitEvent(filled);
    Mat result;
    image.download(result, second);
    int status = -1;
    second.enqueueHostCallback([](int given, void* to) { *static_cast<int*>(to) = given; },
                               &status);
    second.waitForCompletion();
    filled.waitForCompletion();
    EXPECT_EQ(status, 0);
    EXPECT_EQ(cv::sum(result)[0], 750'000);
    EXPECT_TRUE(second.queryIfComplete());
    EXPECT_TRUE(filled.queryIfComplete());
    EXPECT_GE(cuda::Event::elapsedTime(start, filled), 0);
}

TEST(Streams, WrapHandlesWithoutOwningThem)
{
    cuda::Stream owner;
    cuda::Event event;
    cudaStream_t handle = cuda::StreamAccessor::getStream(owner);
    EXPECT_EQ(cuda::StreamAccessor::wrapStream(handle).cudaPtr(), handle);
    EXPECT_EQ(cuda::wrapStream(reinterpret_cast<size_t>(handle)).cudaPtr(), handle);
    cuda::EventAccessor::wrapEvent(cuda::EventAccessor::getEvent(event)).record(owner);
    event.waitForCompletion();
    EXPECT_TRUE(owner.queryIfComplete());
}

TEST(BufferPools, GiveBuffersThatAreReleasedWithoutAWait)
{
    cuda::setBufferPoolUsage(true);
    cuda::setBufferPoolConfig(cuda::getDevice(), 1 << 20, 2);
    {
        cuda::Stream stream;
        cuda::BufferPool pool(stream);
        GpuMat lower = pool.getBuffer(100, 100, CV_8U);
        GpuMat upper = pool.getBuffer(100, 100, CV_32F);
        const uchar* const place = upper.data;
        EXPECT_GE(place, lower.dataend);
        const auto activity = backend::observe([&] { upper.release(); });
        EXPECT_TRUE(!activity || activity->deviceWaits == 0);
        EXPECT_EQ(pool.getBuffer(50, 50, CV_8U).data, place);
        GpuMat tooLarge = pool.getBuffer(2000, 1000, CV_8U);
        EXPECT_EQ(cuda::sum(tooLarge.setTo(1))[0], 2e6);
    }
    cuda::setBufferPoolUsage(false);
}

TEST(HostMems, AreCreatedCopiedAndReshaped)
{
    const Mat pixels = randomImage(theRNG(), {30, 20}, CV_16UC3);
    for (const auto kind : {HostMem::PAGE_LOCKED, HostMem::SHARED, HostMem::WRITE_COMBINED}) {
        const HostMem memory(pixels, kind);
        EXPECT_TRUE(identical(memory.clone().createMatHeader(), pixels));
        EXPECT_TRUE(identical(memory.reshape(1).createMatHeader(), pixels.reshape(1)));
        Mat allocated;
        allocated.allocator = HostMem::getAllocator(kind);
        GpuMat(memory).download(allocated);
        EXPECT_TRUE(identical(allocated, pixels));
    }
    const HostMem shared(pixels, HostMem::SHARED);
    EXPECT_EQ(cuda::sum(shared.createGpuMatHeader()), cv::sum(pixels));
    EXPECT_THROW(HostMem(pixels).createGpuMatHeader(), cv::Exception);

    Mat registered = pixels.clone();
    cuda::registerPageLocked(registered);
    EXPECT_TRUE(identical(Mat(GpuMat(registered)), pixels));
    cuda::unregisterPageLocked(registered);
}

TEST(GpuMatNds, AreUploadedSlicedAndCloned)
{
    const Mat tensor = randomImage(theRNG(), {360, 1}, CV_16S).reshape(0, {3, 4, 5, 6});
    GpuMatND whole;
    whole.upload(tensor);
    EXPECT_TRUE(identical(download(whole.clone()), tensor));
    const Range all = Range::all();
    for (const std::vector<Range>& ranges : {std::vector<Range>{{1, 3}, all, all, all},
                                             {all, {1, 3}, all, all},
                                             {{1, 3}, {0, 3}, {2, 4}, {1, 5}},
                                             {all, {2, 3}, all, {5, 6}}}) {
        EXPECT_TRUE(identical(download(whole(ranges)), tensor(ranges).clone()));
        EXPECT_TRUE(identical(download(whole(ranges).clone()), tensor(ranges).clone()));
    }
    const Mat plane(5, 6, CV_16S, const_cast<uchar*>(tensor.ptr(1, 2)));
    EXPECT_TRUE(identical(Mat(whole({1, 2}, all, all)), plane));
    EXPECT_THROW(whole.create(GpuMatND::SizeArray{2, 0}, CV_8U), cv::Exception);
    whole.release();
    EXPECT_TRUE(whole.empty());
}

TEST(Arrays, OfGpuMatsWorkInAUsersOwnFunctions)
{
#ifdef HAVE_OPENCV_CUDEV
    if (backend::isEmulator())
        GTEST_SKIP() << "OutputArray::setTo runs OpenCV's own kernel, which needs a GPU";
#endif
    GpuMat image;
    const _OutputArray output(image);
    output.create(4, 6, CV_8UC3);
    output.setTo(Scalar(1, 2, 3));
    GpuMat copy;
    _InputArray(image).copyTo(copy);
    EXPECT_EQ(cuda::sum(_InputArray(copy).getGpuMat()), Scalar(24, 48, 72));
    output.create(Size(2, 1), CV_32F);
    EXPECT_EQ(image.size(), Size(2, 1));

    std::vector<GpuMat> list{image, copy};
    const _InputArray input(list);
    EXPECT_EQ(input.size(), Size(2, 1));
    EXPECT_EQ(input.size(1), Size(6, 4));
    EXPECT_EQ(input.depth(0), CV_32F);
    EXPECT_EQ(input.channels(1), 3);
    std::vector<GpuMat> again;
    input.getGpuMatVector(again);
    EXPECT_EQ(again.size(), 2U);
    _OutputArray(list).release();
    output.release();
    EXPECT_TRUE(list.empty() && image.empty());
}

TEST(Arrays, KeepTheirMemoryWhenItIsEnough)
{
    GpuMat image;
    cuda::createContinuous(6, 10, CV_32F, image);
    const uchar* memory = image.data;
    cuda::createContinuous(5, 12, CV_32F, image);
    EXPECT_TRUE(image.isContinuous() && image.data == memory && image.step == 48);

    cuda::ensureSizeIsEnough(100, 100, CV_8U, image);
    memory = image.data;
    for (const Size& size : {Size(10, 20), Size(100, 100)}) {
        cuda::ensureSizeIsEnough(size, CV_8U, image);
        EXPECT_TRUE(image.size() == size && image.data == memory);
    }
    const GpuMat held = image;
    cuda::ensureSizeIsEnough(101, 100, CV_8U, image);
    EXPECT_NE(image.data, memory);
}

TEST(Devices, DescribeThemselves)
{
    cuda::setDevice(0);
    const cuda::DeviceInfo info;
    cudaDeviceProp expected{};
    ASSERT_EQ(cudaGetDeviceProperties(&expected, 0), cudaSuccess);
    EXPECT_STREQ(info.name(), expected.name);
    EXPECT_EQ(info.majorVersion(), expected.major);
    EXPECT_EQ(info.multiProcessorCount(), expected.multiProcessorCount);
    EXPECT_EQ(info.maxGridSize(), Vec3i(expected.maxGridSize));
    EXPECT_EQ(info.totalGlobalMem(), expected.totalGlobalMem);
    EXPECT_LE(info.freeMemory(), info.totalMemory());
    EXPECT_TRUE(info.isCompatible());
    EXPECT_TRUE(cuda::deviceSupports(cuda::NATIVE_DOUBLE));
    EXPECT_FALSE(cuda::TargetArchs::hasEqualOrGreater(99, 0));
    EXPECT_THROW(cuda::setDevice(99), cv::Exception);
    cudaGetLastError();

    testing::internal::CaptureStdout();
    cuda::printCudaDeviceInfo(0);
    EXPECT_NE(testing::internal::GetCapturedStdout().find(expected.name), std::string::npos);
}

} // namespace
