// SPDX-License-Identifier: Apache-2.0
// Large batches, and how a batch is ordered with other work on its stream.
#include "support/images.hpp"
#include "support/scenes.hpp"
#include "training/jpeg/comparison.hpp"

#include <future>

namespace {

using namespace cv;
using namespace support;
using cuda::GpuMat;

using JpegBatches = WithJpegEngine;

std::vector<File> sceneFiles(int count, Size size, const Encoding& encoding = {})
{
    std::vector<File> files(count);
    for (File& file : files)
        file = encoded(randomScene(theRNG(), size, 3), encoding);
    return files;
}

testing::AssertionResult areAsFromImread(const std::vector<GpuMat>& images,
                                         const std::vector<File>& files)
{
    for (size_t i = 0; i < files.size(); ++i) {
        if (auto same = isAsFromImread(images[i], files[i]); !same)
            return same << " in file " << i;
    }
    return testing::AssertionSuccess();
}

/// Decodes a batch on a stream of its own. Only the emulator counts anything.
backend::Activity activityOf(const warpcv::JpegDecoder& decoder, const std::vector<File>& files,
                             std::vector<GpuMat>& images)
{
    cuda::Stream stream;
    const auto activity =
        backend::observe([&] { decoder.decodeBatch(files, images, IMREAD_COLOR, stream); });
    stream.waitForCompletion();
    return activity.value_or(backend::Activity{});
}

TEST_P(JpegBatches, MixEveryRouteSizeAndOrientation)
{
    RNG random(1);
    const Encoding encodings[] = {{},
                                  optimisedTables,
                                  sampling({{1, 1}}),
                                  sampling({{2, 1}}),
                                  sampling({{1, 2}}),
                                  sampling({{4, 1}}),
                                  progressive,
                                  arithmeticCoding};
    std::vector<File> files(150);
    const auto isCut = [](size_t index) { return index % 13 == 5; };
    for (size_t i = 0; i < files.size(); ++i) {
        const Size size(random.uniform(8, 180), random.uniform(8, 140));
        const Mat pixels = randomImage(random, size, i % 7 == 0 ? CV_8UC1 : CV_8UC3);
        File file = encoded(pixels, encodings[i % std::size(encodings)]);
        if (isCut(i))
            file.erase(file.end() - size.area() / 16 - 4, file.end() - 2);
        files[i] = oriented(file, random.uniform(1, 9), true);
    }
    for (const int flags : {IMREAD_COLOR, IMREAD_ANYCOLOR, IMREAD_GRAYSCALE}) {
        std::vector<GpuMat> images;
        std::vector<std::string> errors;
        decoder.decodeBatch(files, images, errors, flags);
        for (size_t i = 0; i < files.size(); ++i) {
            EXPECT_EQ(errors[i].find("truncated") != std::string::npos, isCut(i)) << i;
            if (isCut(i))
                EXPECT_TRUE(images[i].empty()) << i;
            else
                EXPECT_TRUE(isAsFromImread(images[i], files[i], flags)) << i;
        }
    }
}

TEST_P(JpegBatches, TakeAFewLaunchesAndThenNoAllocation)
{
    const std::vector<File> files = sceneFiles(70, {48, 40});
    std::vector<GpuMat> images;
    decoder.decodeBatch(files, images);
    const backend::Activity activity = activityOf(decoder, files, images);
    EXPECT_LE(activity.launches, 3);
    EXPECT_EQ(activity.allocations + activity.deviceWaits, 0);
    EXPECT_TRUE(areAsFromImread(images, files));
}

TEST(JpegHardware, ANewDecoderBorrowsNvjpegFromAnEarlierOne)
{
    const std::vector<File> files = sceneFiles(1, {48, 40}, progressive);
    std::vector<GpuMat> images;
    warpcv::JpegDecoder(1 << 20, warpcv::JPEG_ENGINE_HARDWARE).decodeBatch(files, images);
    const warpcv::JpegDecoder decoder(1 << 20, warpcv::JPEG_ENGINE_HARDWARE);
    // The emulator counts nvJPEG's handles and workers as allocations.
    EXPECT_EQ(activityOf(decoder, files, images).allocations, 0);
    EXPECT_TRUE(areAsFromImread(images, files));
}

TEST_P(JpegBatches, MayExceedTheDecodersBuffers)
{
    if (backend::isEmulator())
        GTEST_SKIP() << "the emulator would take minutes";
    std::vector<File> distinct(3);
    std::vector<Mat> expected;
    for (File& file : distinct) {
        file = encoded(randomImage(theRNG(), {2000, 1500}, CV_8UC3));
        expected.push_back(imdecode(file, IMREAD_COLOR));
    }
    // Together they have over 100 MB of data, and 200 million pixels.
    std::vector<Mat> files(70);
    for (size_t i = 0; i < files.size(); ++i)
        files[i] = Mat(distinct[i % distinct.size()]);
    std::vector<GpuMat> images;
    cuda::Stream stream;
    decoder.decodeBatch(files, images, IMREAD_COLOR, stream);
    stream.waitForCompletion();
    for (size_t i = 0; i < files.size(); ++i)
        ASSERT_LE(norm(Mat(images[i]), expected[i % distinct.size()], NORM_INF), kJpegTolerance)
            << i;
}

/// Queues a host function that holds the stream up until it is released, or for two seconds at
/// most.
class Hold {
public:
    explicit Hold(cuda::Stream& stream) : stream_(stream)
    {
        stream.enqueueHostCallback(
            [](int /*status*/, void* hold) {
                static_cast<Hold*>(hold)->released_.wait_for(std::chrono::seconds(2));
            },
            this);
    }

    ~Hold() { stream_.waitForCompletion(); }
    Hold(const Hold&) = delete;
    Hold& operator=(const Hold&) = delete;

    void release() { release_.set_value(); }

private:
    cuda::Stream& stream_;
    std::promise<void> release_;
    std::future<void> released_ = release_.get_future();
};

TEST_P(JpegBatches, ACallKeepsItsOrderWhileItsStreamIsHeldUp)
{
    if (backend::isEmulator())
        GTEST_SKIP() << "the emulator runs each call to its end";
    const Size size(160, 120);
    const std::vector<File> first = sceneFiles(20, size);
    const std::vector<File> second = sceneFiles(20, size);
    const std::vector<File> third = sceneFiles(20, size);
    std::vector<GpuMat> images;
    std::vector<GpuMat> copies;
    std::vector<GpuMat> others;
    decoder.decodeBatch(second, copies);
    decoder.decodeBatch(second, others);
    decoder.decodeBatch(first, images);
    cuda::Stream stream;
    cuda::Stream otherStream;
    Hold hold(stream);
    for (size_t i = 0; i < images.size(); ++i)
        images[i].copyTo(copies[i], stream);
    decoder.decodeBatch(second, images, IMREAD_COLOR, stream);
    if (GetParam() == warpcv::JPEG_ENGINE_KERNELS) {
        EXPECT_FALSE(stream.queryIfComplete()) << "the call waited for the caller's stream";
    }
    // The next call must leave the decoder's buffers alone until the held stream has read them.
    auto next = std::async(std::launch::async,
                           [&] { decoder.decodeBatch(third, others, IMREAD_COLOR, otherStream); });
    next.wait_for(std::chrono::milliseconds(100));
    hold.release();
    next.get();
    stream.waitForCompletion();
    otherStream.waitForCompletion();
    EXPECT_TRUE(areAsFromImread(copies, first));
    EXPECT_TRUE(areAsFromImread(images, second));
    EXPECT_TRUE(areAsFromImread(others, third));
}

INSTANTIATE_TEST_SUITE_P(, JpegBatches, testing::ValuesIn(kJpegEngines), nameOfJpegEngine);

} // namespace
