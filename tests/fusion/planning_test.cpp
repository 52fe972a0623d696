// SPDX-License-Identifier: Apache-2.0
// What a scope fuses, stores and says. The random programs check the results more widely.
#include "fusion/scopes.hpp"
#include "opencv2/warpcv.hpp"
#include "support/backend.hpp"
#include "support/checks.hpp"
#include "support/images.hpp"

#include <cuda_runtime_api.h>
#include <opencv2/core/cuda_stream_accessor.hpp>

#include <malloc.h>

#include <set>
#include <thread>

namespace {

using namespace cv;
using namespace support;
using cuda::GpuMat;
using warpcv::Fusion;

class Planning : public WatchedTest {
protected:
    /// Runs the calls with and without a scope, compares their results, and returns the report.
    static std::string check(const std::function<void(GpuMat& result)>& calls)
    {
        GpuMat plain;
        GpuMat fused;
        calls(plain);
        std::string report = reportOf([&] { calls(fused); });
        EXPECT_TRUE(identical(Mat(fused), Mat(plain))) << report;
        return report;
    }

    /// Two calls that can be fused.
    void brighten(GpuMat& result) const
    {
        GpuMat scaled;
        warpcv::multiply(colour, Scalar::all(1.3), scaled, 1, CV_32F);
        warpcv::add(scaled, Scalar::all(0.7), result);
    }

    RNG random{1};
    const GpuMat colour{randomImage(random, {203, 131}, CV_8UC3)};
};

testing::AssertionResult says(const std::string& report, const std::string& part)
{
    return testing::AssertionResult(occurrences(report, part) != 0) << report;
}

TEST_F(Planning, AChainIsOneLaunchAndOneWait)
{
    EXPECT_EQ(check([&](GpuMat& result) { brighten(result); }),
              "2 recorded calls, 1 launch.\nFused: multiply, add\n  Cut: flush() was called.\n");
    GpuMat result;
    const auto frame = [&] {
        const Fusion scope(kAtOnce);
        brighten(result);
    };
    frame();
    if (const auto activity = backend::observe(frame)) {
        EXPECT_EQ(activity->launches, 1);
        EXPECT_EQ(activity->allocations, 0);
        EXPECT_EQ(activity->streamWaits, 1);
        EXPECT_EQ(activity->deviceWaits, 0);
    }
}

TEST_F(Planning, ATemporaryIsNeverWrittenEvenIfItOutlivesADownload)
{
    const Mat before(colour.size(), CV_32FC3, Scalar::all(-5));
    const uchar* memory = GpuMat(before).data;
    Mat downloaded;
    GpuMat result(colour.size(), CV_8UC3);
    {
        const Fusion scope(kAtOnce);
        GpuMat floats;
        colour.convertTo(floats, CV_32F, 2);
        floats.convertTo(result, CV_8U, 0.5);
        result.download(downloaded);
        if (floats.data != memory)
            GTEST_SKIP() << "the cache had another block of that size";
    }
    EXPECT_TRUE(identical(downloaded, Mat(colour)));
    const GpuMat again(colour.size(), CV_32FC3);
    ASSERT_EQ(again.data, memory);
    EXPECT_TRUE(identical(Mat(again), before));
}

TEST_F(Planning, APostponedResultIsRightAfterItsInputChanges)
{
    check([&](GpuMat& result) {
        const GpuMat input = colour.clone();
        GpuMat last;
        input.convertTo(result, CV_16S, 3);
        warpcv::abs(result, last);
        const Mat read(last);
        GpuMat(input).upload(Mat::zeros(input.size(), input.type()));
    });
}

TEST_F(Planning, UnreadCallsAreDropped)
{
    EXPECT_TRUE(says(reportOf([&] {
                         GpuMat unread;
                         brighten(unread);
                     }),
                     "0 launches.\nDropped as unread: multiply, add"));
}

TEST_F(Planning, EveryKindOfHeadIsFused)
{
    const Mat turn = getRotationMatrix2D({50, 40}, 20, 1.1);
    const GpuMat yuv = uploadAsRoi(random, randomImage(random, {50, 45}, CV_8U));
    const GpuMat map(randomImage(random, {60, 50}, CV_32FC2));
    const std::pair<const char*, std::function<void(GpuMat&)>> heads[] = {
        {"resize",
         [&](GpuMat& to) {
             warpcv::resize(colour, to, {90, 70});
         }},
        {"resize", [&](GpuMat& to) { warpcv::resize(colour, to, colour.size()); }},
        {"warpAffine",
         [&](GpuMat& to) {
             warpcv::warpAffine(colour, to, turn, {90, 70});
         }},
        {"remap", [&](GpuMat& to) { warpcv::remap(colour, to, map, noArray(), INTER_CUBIC); }},
        {"cvtColor", [&](GpuMat& to) { warpcv::cvtColor(yuv, to, COLOR_YUV2BGR_NV12); }},
        {"cvtColor", [&](GpuMat& to) { warpcv::cvtColor(yuv, to, COLOR_YUV2RGBA_NV21); }},
        {"cvtColor", [&](GpuMat& to) { warpcv::cvtColor(yuv, to, COLOR_YUV2RGB_I420); }},
        {"cvtColor", [&](GpuMat& to) { warpcv::cvtColor(yuv, to, COLOR_YUV2BGR_YV12); }},
        {"copyMakeBorder",
         [&](GpuMat& to) { warpcv::copyMakeBorder(colour, to, 1, 2, 3, 4, BORDER_WRAP); }},
        {"resize, copyMakeBorder",
         [&](GpuMat& to) {
             warpcv::resize(colour, to, {90, 70});
             warpcv::copyMakeBorder(to, to, 9, 9, 2, 0, BORDER_CONSTANT, Scalar(1, 2, 3));
         }},
        {"Filter::apply", [&](GpuMat& to) {
             warpcv::createGaussianFilter(CV_8UC3, -1, {5, 5}, 1)
                 ->apply(colour.rowRange(0, 30), to);
         }}};
    for (const auto& [name, head] : heads) {
        const std::string report = check([&head = head](GpuMat& result) {
            GpuMat first;
            head(first);
            warpcv::cvtColor(first, result, COLOR_BGR2GRAY);
        });
        EXPECT_TRUE(says(report, std::string("1 launch.\nFused: ") + name + ", cvtColor"));
    }
}

TEST_F(Planning, ABorderTakesAReshapedResizeAsItIs)
{
    for (const int channels : {1, 3}) {
        check([&](GpuMat& result) {
            GpuMat resized;
            warpcv::resize(colour.reshape(4 - channels), resized, {60, 40});
            warpcv::copyMakeBorder(resized.reshape(channels), result, 2, 2, 6, 6, BORDER_CONSTANT);
        });
    }
}

TEST_F(Planning, ATableMayBeItsOwnSource)
{
    const Mat entries = randomImage(random, {256, 1}, CV_8U);
    check([&](GpuMat& result) {
        GpuMat table(entries);
        const Ptr<cuda::LookUpTable> lookUp = warpcv::createLookUpTable(table);
        warpcv::add(table, Scalar(1), table);
        lookUp->transform(table, result);
    });
}

TEST_F(Planning, ExactReductionsAreFusedAndOthersAreNot)
{
    for (const int depth : {CV_8U, CV_8S, CV_16U, CV_16S, CV_32F}) {
        for (const bool counts : {false, true}) {
            const GpuMat source = depth == CV_8S || depth == CV_16U ? colour.row(0) : colour;
            const std::string report = check([&](GpuMat& result) {
                GpuMat image;
                (counts ? source.reshape(1) : source).convertTo(image, depth, 1.5, -90);
                counts ? warpcv::countNonZero(image, result) : warpcv::calcSum(image, result);
            });
            EXPECT_TRUE(says(report, counts || depth != CV_32F ? "1 launch." : "2 launches."));
        }
    }
}

TEST_F(Planning, EachCutHasItsReason)
{
    cuda::Stream stream;
    const std::pair<const char*, std::function<void(GpuMat&)>> sequels[] = {
        {"transpose needs a kernel of its own",
         [](GpuMat& image) { warpcv::transpose(image, image); }},
        {"abs works on another size", [](GpuMat& image) { warpcv::abs(image.row(1), image); }},
        {"Filter::apply reads a result at other pixels",
         [](GpuMat& image) {
             GpuMat eroded;
             warpcv::createBoxMinFilter(CV_32FC3, {2, 1})->apply(image, eroded);
             image = eroded;
         }},
        {"abs is on another stream", [&](GpuMat& image) { warpcv::abs(image, image, stream); }},
        {"normalize cannot be recorded",
         [](GpuMat& image) { warpcv::normalize(image, image, 1, 0, NORM_INF, -1); }},
        {"another CUDA call came next",
         [](GpuMat& image) { queueIncrement(image, cuda::Stream::Null()); }}};
    for (const auto& [reason, sequel] : sequels) {
        const std::string report = check([&, &sequel = sequel](GpuMat& result) {
            brighten(result);
            sequel(result);
        });
        EXPECT_TRUE(says(report, std::string("Fused: multiply, add\n  Cut: ") + reason));
    }
}

TEST_F(Planning, ALongScopeIsCutAndItsReportCountsRepeats)
{
    const GpuMat corner = colour(Rect(0, 0, 8, 2));
    const std::string report = check([&](GpuMat& result) {
        corner.convertTo(result, CV_32S);
        for (int i = 0; i < 4000; ++i)
            warpcv::add(result, Scalar(i, 1, 2), result);
    });
    EXPECT_TRUE(says(report, "4001 recorded calls"));
    EXPECT_TRUE(says(report, " times)"));
    EXPECT_LT(occurrences(report, "\n"), 20);
}

TEST_F(Planning, ABadArgumentThrowsAtItsOwnCall)
{
    check([&](GpuMat& result) {
        brighten(result);
        EXPECT_TRUE(refuses([&] { warpcv::add(result, colour.row(0), result); }, "src2 is 203x1"));
    });
    EXPECT_TRUE(refuses([] { Fusion(4).flush(); }, "flags is 4"));
}

TEST_F(Planning, CallsRunOneByOneUntilTheirKernelIsCompiled)
{
    const auto calls = [&](GpuMat& result) {
        GpuMat wide;
        colour.convertTo(wide, CV_16U, 7);
        warpcv::rshift(wide, Scalar(1, 2, 3), wide);
        wide.convertTo(result, CV_16F);
    };
    GpuMat plain;
    calls(plain);
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(2);
    for (int frame = 0;; ++frame) {
        GpuMat result;
        const std::string report = reportOf([&] { calls(result); }, 0);
        ASSERT_TRUE(identical(Mat(result), Mat(plain)));
        if (frame >= 2 && says(report, "Fused"))
            break;
        ASSERT_TRUE(says(report, "One by one, because their kernel is not compiled yet"));
        ASSERT_LT(std::chrono::steady_clock::now(), deadline);
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    EXPECT_FALSE(std::filesystem::is_empty(kernelFolder()));
}

TEST_F(Planning, MemoryStaysFlatOverManyFrames)
{
    const int frames = backend::isEmulator() ? 4000 : 100'000;
    const auto heapBytes = [] { return mallinfo2().uordblks + mallinfo2().hblkhd; };
    // Other programs change the GPU's free memory, but a leak would also give ever new addresses.
    std::vector<const uchar*> addresses(frames);
    for (const bool oneScope : {false, true}) {
        std::optional<Fusion> outer;
        if (oneScope)
            outer.emplace(kAtOnce);
        GpuMat result;
        size_t before = 0;
        for (int frame = 0; frame < frames; ++frame) {
            if (frame == frames / 10)
                before = heapBytes();
            std::optional<Fusion> inner;
            if (!oneScope)
                inner.emplace(kAtOnce);
            GpuMat floats;
            colour(Rect(0, 0, 5 + frame % 7, 3)).convertTo(floats, CV_32F);
            warpcv::sqr(floats, result);
            addresses[frame] = frame % 2 == 0 ? floats.data : result.data;
        }
        EXPECT_LE(heapBytes(), before + (64 << 10));
        EXPECT_LE(std::set(addresses.begin(), addresses.end()).size(), 100U);
    }
}

TEST_F(Planning, ACapturedStreamIsNotRecorded)
{
    cuda::Stream stream;
    GpuMat first(colour.size(), colour.type());
    GpuMat second(colour.size(), colour.type());
    const Fusion scope(kAtOnce);
    warpcv::bitwise_not(colour, first, noArray(), stream);
    const auto graph = backend::capture(stream, [&] {
        warpcv::bitwise_not(first, second, noArray(), stream);
        warpcv::abs(second, second, stream);
    });
    if (!graph)
        GTEST_SKIP() << "the emulator captures no graph";
    EXPECT_EQ(graph->nodes, 2);
    graph->replay();
    EXPECT_TRUE(identical(rawCopyOf(second, stream), Mat(colour)));
}

} // namespace
