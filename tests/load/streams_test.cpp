// SPDX-License-Identifier: Apache-2.0
// Calls mixed with the streams, kernels, copies and graph captures of a larger program.
#include "load/workload.hpp"
#include "support/backend.hpp"
#include "support/checks.hpp"
#include "support/images.hpp"
#include "support/scenes.hpp"

#include <cuda_runtime_api.h>
#include <opencv2/warpcv.hpp>

#include <future>
#include <thread>

namespace {

using namespace load;
using cv::Mat;
using cv::cuda::GpuMat;
using cv::cuda::Stream;
namespace warpcv = cv::warpcv;

class OnAGpu : public testing::Test {
protected:
    void SetUp() override
    {
        if (backend::isEmulator())
            GTEST_SKIP() << "the emulator runs each call to its end, and captures nothing";
    }
};

GpuMat bytesOf(const GpuMat& image)
{
    return {image.rows, static_cast<int>(image.cols * image.elemSize()), CV_8U, image.data,
            image.step};
}

/// One case between a producer and a consumer that are not WarpCV's. Different streams run it, one
/// after another.
class Stage {
public:
    Stage(const Workload& workload, size_t index)
        : workload_(workload), index_(index), source_(bytesOf(workload.source(index))),
          original_(source_.clone()), pageLocked_(Mat(source_)),
          consumed_(bytesOf(workload.output(index)).size(), CV_16U, cv::Scalar(0))
    {
        source_.setTo(0);
    }

    /// The source is 0 between uses, so a call that ran out of order would give a wrong result.
    void queueTurn(int producer, Stream& stream, bool asGraph = false)
    {
        stream.waitEvent(done_);
        if (producer == 0)
            original_.copyTo(source_, original_, stream); // A masked copy is a kernel.
        else if (producer == 1)
            original_.copyTo(source_, stream);
        else
            source_.upload(pageLocked_, stream);
        // Some rows of the table use the default stream, whatever they are given.
        if (operation().waits)
            stream.waitForCompletion();
        const auto runTwice = [&] {
            workload_.run(index_, stream);
            workload_.run(index_, stream);
        };
        if (asGraph)
            backend::capture(stream, runTwice).value().replay();
        else
            workload_.run(index_, stream);
        bytesOf(workload_.output(index_)).convertTo(consumed_, CV_16U, stream);
        source_.setTo(0, stream);
        bytesOf(workload_.output(index_)).setTo(0, stream);
        done_.record(stream);
    }

    testing::AssertionResult consumedTheRightResult() const
    {
        const Mat bytes = support::withDepth(Mat(consumed_), CV_8U);
        const Case& one = workload_.cases()[index_];
        return operation().agrees({one.expected.size(), one.expected.type(), bytes.data},
                                  one.expected)
               << ", in " << one.name();
    }

    const support::Operation& operation() const { return *workload_.cases()[index_].operation; }

private:
    const Workload& workload_;
    size_t index_;
    GpuMat source_, original_;
    cv::cuda::HostMem pageLocked_;
    GpuMat consumed_;
    cv::cuda::Event done_{cv::cuda::Event::DISABLE_TIMING};
};

using ShortLivedStreams = OnAGpu;

// If programmatic dependent launch is used on such streams, this test hangs until CTest's time
// limit fails it.
TEST_F(ShortLivedStreams, EndWithTheRightResults)
{
    constexpr int kStreams = 3000;
    constexpr int kCallsOfAStream = 4;
    Workload workload(withLargeCases(support::operations()));
    // Loading a kernel waits for the GPU, and so would let the queues drain.
    ASSERT_TRUE(workload.runsRight(Stream::Null()));
    std::vector<Stage> stages;
    std::vector<Stage*> all;
    std::vector<Stage*> queuing;
    stages.reserve(workload.cases().size());
    for (size_t i = 0; i < workload.cases().size(); ++i) {
        all.push_back(&stages.emplace_back(workload, i));
        if (!all.back()->operation().waits)
            queuing.push_back(all.back());
    }
    cv::RNG random(7);
    // Without the calls that wait, the host gets far ahead of the GPU.
    for (const std::vector<Stage*>* chosen : {&all, &queuing}) {
        for (int count = 0; count < kStreams; ++count) {
            Stream stream(cudaStreamNonBlocking);
            for (int k = 0; k < kCallsOfAStream; ++k) {
                const size_t turn = count * kCallsOfAStream + k;
                const size_t index = turn < chosen->size() ? turn : random(chosen->size());
                (*chosen)[index]->queueTurn(random.uniform(0, 3), stream);
            }
        }
        ASSERT_EQ(cudaDeviceSynchronize(), cudaSuccess);
        for (const Stage& stage : stages)
            EXPECT_TRUE(stage.consumedTheRightResult());
    }
}

// Each graph is destroyed while it runs. If programmatic dependent launch is used in graphs, this
// test hangs.
TEST_F(ShortLivedStreams, EndWhenTheyReplayGraphs)
{
    Workload workload(withLargeCases(support::operations()));
    ASSERT_TRUE(workload.runsRight(Stream::Null()));
    std::vector<Stage> stages;
    for (size_t i = 0; i < workload.cases().size(); ++i) {
        if (!workload.cases()[i].operation->waits)
            stages.emplace_back(workload, i);
    }
    for (size_t turn = 0; turn < 3 * stages.size(); ++turn) {
        Stream stream(cudaStreamNonBlocking);
        stages[turn % stages.size()].queueTurn(turn / stages.size() == 1 ? 1 : 0, stream, true);
    }
    ASSERT_EQ(cudaDeviceSynchronize(), cudaSuccess);
    for (const Stage& stage : stages)
        EXPECT_TRUE(stage.consumedTheRightResult());
}

// These calls are several launches each, with programmatic dependent launch on the default stream.
TEST_F(ShortLivedStreams, LeaveCallsOnTheDefaultStreamAlone)
{
    cv::RNG random(3);
    const GpuMat src(support::randomScene(random, {3840, 2160}, 1));
    const auto clahe = warpcv::createCLAHE();
    const auto canny = warpcv::createCannyEdgeDetector(50, 120);
    GpuMat even;
    GpuMat local;
    GpuMat edges;
    GpuMat sums;
    const auto sumOfEdges = [&] {
        warpcv::equalizeHist(src, even);
        clahe->apply(even, local);
        canny->detect(local, edges);
        warpcv::integral(edges, sums);
        return warpcv::sum(sums)[0];
    };
    const double expected = sumOfEdges();
    ASSERT_GT(expected, 0);

    const GpuMat other(src.size(), CV_8U);
    auto churning = std::async(std::launch::async, [&] {
        for (int count = 0; count < 20000; ++count) {
            Stream stream(cudaStreamNonBlocking);
            src.copyTo(other, src, stream);
            warpcv::bitwise_not(src, other, cv::noArray(), stream);
            src.copyTo(other, stream);
        }
    });
    do
        ASSERT_EQ(sumOfEdges(), expected);
    while (churning.wait_for(std::chrono::seconds(0)) != std::future_status::ready);
    churning.get();
    EXPECT_EQ(cudaDeviceSynchronize(), cudaSuccess);
}

/// Holds two streams back, so that the work that is queued on them then runs at the same time.
class StreamPair {
public:
    template <class Work>
    void runTogether(Work work)
    {
        gate_.enqueueHostCallback(
            [](int /*status*/, void* /*data*/) {
                std::this_thread::sleep_for(std::chrono::microseconds(300));
            },
            nullptr);
        open_.record(gate_);
        for (int side = 0; side < 2; ++side) {
            streams_[side].waitEvent(open_);
            work(side, streams_[side]);
        }
        for (Stream& stream : streams_)
            stream.waitForCompletion();
    }

private:
    Stream gate_;
    cv::cuda::Event open_;
    Stream streams_[2];
};

using TwoStreamsOnOneImage = OnAGpu;

TEST_F(TwoStreamsOnOneImage, EveryCallKeepsToItsHalf)
{
    StreamPair pair;
    for (const Case& one : casesOf(support::operations())) {
        const GpuMat src(one.pixels);
        const cv::Size size = one.expected.size();
        // The halves start one pixel in, so that they meet inside a word wherever they can.
        GpuMat image(size.height, 2 * size.width + 1, one.expected.type());
        const auto half = [&](int side) {
            return image.colRange(1 + side * size.width, 1 + (side + 1) * size.width);
        };
        for (int round = 0; round < 5; ++round) {
            bytesOf(image).setTo(0xCD);
            pair.runTogether(
                [&](int side, Stream& stream) { one.operation->run(src, half(side), stream); });
            for (int side = 0; side < 2; ++side)
                ASSERT_TRUE(one.operation->agrees(Mat(half(side)), one.expected)) << one.name();
        }
    }
}

TEST_F(TwoStreamsOnOneImage, MaskedCallsKeepToTheirMasks)
{
    using Call =
        std::function<void(const GpuMat& src, GpuMat& dst, const GpuMat& mask, Stream& stream)>;
    const Call calls[] = {[](auto& src, auto& dst, auto& mask, auto& stream) {
                              warpcv::add(src, src, dst, mask, -1, stream);
                          },
                          [](auto& src, auto& dst, auto& mask, auto& stream) {
                              warpcv::subtract(src, cv::Scalar::all(9), dst, mask, -1, stream);
                          },
                          [](auto& src, auto& dst, auto& mask, auto& stream) {
                              warpcv::bitwise_not(src, dst, mask, stream);
                          },
                          [](auto& src, auto& dst, auto& mask, auto& stream) {
                              warpcv::bitwise_or(src, src, dst, mask, stream);
                          },
                          [](auto& src, auto& dst, auto& mask, auto& stream) {
                              warpcv::copyTo(src, dst, mask, stream);
                          },
                          [](auto& /*src*/, auto& dst, auto& mask, auto& stream) {
                              warpcv::setTo(dst, {1, 2, 3}, mask, stream);
                          }};
    const cv::Size size(1920, 1080);
    Mat disc = Mat::zeros(size, CV_8U);
    cv::circle(disc, {960, 540}, 500, 255, cv::FILLED);
    cv::RNG random(1);
    StreamPair pair;
    for (const Mat& inside : {disc, support::randomMask(random, size)}) {
        const GpuMat masks[] = {GpuMat(inside), GpuMat(Mat(inside == 0))};
        for (const int type : {CV_8UC1, CV_8UC3, CV_16UC1, CV_32FC3, CV_64FC1}) {
            const GpuMat src(support::randomImage(random, size, type));
            for (const Call& call : calls) {
                GpuMat expected(size, type);
                GpuMat dst(size, type);
                call(src, expected, GpuMat(), Stream::Null());
                for (int round = 0; round < 5; ++round) {
                    bytesOf(dst).setTo(0xCD);
                    pair.runTogether(
                        [&](int side, Stream& stream) { call(src, dst, masks[side], stream); });
                    ASSERT_EQ(cv::norm(Mat(bytesOf(dst)), Mat(bytesOf(expected)), cv::NORM_INF), 0)
                        << "call " << &call - calls << ", " << cv::typeToString(type);
                }
            }
        }
    }
}

using BesideACapture = OnAGpu;

// In the global capture mode, which PyTorch uses, CUDA forbids every thread to allocate or wait.
TEST_F(BesideACapture, EveryCallWorksAndSoDoesTheCapture)
{
    Workload workload(casesOf(support::operations()));
    const GpuMat ones(Mat::ones(600, 12, CV_8U));
    GpuMat total(1, 1, CV_64F);
    Stream captured(cudaStreamNonBlocking);
    Stream stream(cudaStreamNonBlocking);
    workload.planTransforms(stream);
    // The first round loads the kernels.
    for (int round = 0; round < 2; ++round) {
        workload.clear(stream);
        total.setTo(0);
        for (size_t i = 0; i < workload.cases().size(); ++i) {
            SCOPED_TRACE(workload.cases()[i].name());
            const auto work = [&] {
                warpcv::calcSum(ones, total, cv::noArray(), captured);
                std::async(std::launch::async, [&] { workload.run(i, stream); }).get();
            };
            EXPECT_NO_THROW(backend::capture(captured, work).value().replay());
            captured.waitForCompletion();
        }
        EXPECT_EQ(Mat(total).at<double>(), ones.size().area());
        EXPECT_TRUE(workload.holdsRightResults(stream));
    }
}

} // namespace
