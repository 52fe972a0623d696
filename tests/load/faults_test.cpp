// SPDX-License-Identifier: Apache-2.0
// What a long-lived program does to a library: it fills device memory, resets the GPU and exits.
#include "load/workload.hpp"
#include "support/backend.hpp"
#include "support/checks.hpp"
#include "support/device_objects.hpp"
#include "support/images.hpp"

#include <cuda_runtime_api.h>
#include <opencv2/imgcodecs.hpp>
#include <opencv2/warpcv.hpp>

namespace {

using namespace load;
using cv::Mat;
using cv::cuda::GpuMat;
using cv::cuda::Stream;
namespace warpcv = cv::warpcv;

/// Holds all the available device memory except `spared` MiB.
class FullDevice {
public:
    explicit FullDevice(size_t spared = 0)
    {
        const std::shared_ptr<void> room = take(spared << 20);
        for (size_t bytes = size_t{1} << 40; bytes > 0; bytes /= 2) {
            while (const std::shared_ptr<void> block = take(bytes))
                held_.push_back(block);
        }
        cudaGetLastError();
    }

private:
    static std::shared_ptr<void> take(size_t bytes)
    {
        void* data = nullptr;
        return cudaMalloc(&data, bytes) == cudaSuccess ? std::shared_ptr<void>(data, cudaFree)
                                                       : nullptr;
    }

    std::vector<std::shared_ptr<void>> held_;
};

/// Returns which of the cases threw.
std::vector<bool> runOnAFullDevice(const Workload& workload, size_t spared, Stream& stream)
{
    const FullDevice full(spared);
    std::vector<bool> threw(workload.cases().size());
    for (size_t i = 0; i < threw.size(); ++i) {
        try {
            workload.run(i, stream);
        } catch (const cv::Exception&) {
            threw[i] = true;
        }
        EXPECT_EQ(cudaGetLastError(), cudaSuccess) << workload.cases()[i].name();
    }
    return threw;
}

class OutOfMemory : public testing::Test {
protected:
    void SetUp() override
    {
        if (backend::isEmulator())
            GTEST_SKIP() << "only a GPU can be filled";
    }
};

TEST_F(OutOfMemory, EveryCallThrowsOrIsRightAndThenWorks)
{
    Workload workload(casesOf(support::operations()));
    const std::vector<Case>& cases = workload.cases();
    Stream stream;
    // Memory runs out at a different point each time: loading a kernel, growing a pool, planning.
    for (const size_t spared : {0, 2, 8, 14, 16, 20, 32, 48, 96}) {
        workload.clear(stream);
        const std::vector<bool> threw = runOnAFullDevice(workload, spared, stream);
        const Mat bytes = workload.fetch(stream);
        for (size_t i = 0; i < cases.size(); ++i) {
            EXPECT_TRUE(threw[i] ||
                        cases[i].operation->agrees(workload.outputIn(bytes, i), cases[i].expected))
                << cases[i].name();
        }
        const auto thrown = std::count(threw.begin(), threw.end(), true);
        std::printf("With %zu MiB spared, %td of %zu calls threw.\n", spared, thrown, cases.size());
        EXPECT_TRUE(spared > 0 || thrown > 0);
    }
    EXPECT_TRUE(workload.runsRight(stream));
}

TEST_F(OutOfMemory, ScratchAndOutputsSayItAndLeaveTheOutputAsItWas)
{
    const GpuMat src(Mat::ones(8000, 8000, CV_32F));
    const support::GuardedImage dst(src.size(), CV_32F);
    const auto box = warpcv::createBoxFilter(CV_32F, -1, {301, 301});
    GpuMat small(Mat::ones(2, 2, CV_32F));
    const uchar* const smallData = small.data;
    {
        const FullDevice full;
        EXPECT_TRUE(support::refuses([&] { box->apply(src, dst.view()); }, "out of memory"));
        EXPECT_TRUE(support::refuses([&] { warpcv::pyrUp(src, small); }, "out of memory"));
    }
    EXPECT_TRUE(dst.untouched());
    EXPECT_EQ(small.data, smallData);
    EXPECT_EQ(warpcv::sum(small)[0], 4);
    box->apply(src, dst.view());
    EXPECT_NEAR(Mat(dst.view().row(4000)).at<float>(4000), 1, 1e-4);
}

/// It is constructed before CUDA starts, and so destroyed after CUDA has shut down.
struct Survivor {
    std::vector<support::Operation> operations;
    std::optional<warpcv::JpegDecoder> decoder;
    bool callsAtExit = false;

    Survivor() = default;
    Survivor(const Survivor&) = delete;
    Survivor& operator=(const Survivor&) = delete;

    ~Survivor()
    {
        if (!callsAtExit)
            return;
        // The call may fail this late, but it must then throw rather than crash.
        try {
            Stream stream = cv::cuda::wrapStream(reinterpret_cast<size_t>(cudaStreamPerThread));
            Mat total;
            warpcv::calcSum(Mat(Mat::ones(600, 12, CV_8U)), total, cv::noArray(), stream);
        } catch (const cv::Exception& error) {
            std::fputs(error.what(), stderr);
        }
        std::fputs("survived", stderr);
    }
} survivor;

void useEverythingAndExit()
{
    // A new table, so that nothing else holds its filters and plans.
    survivor.operations = support::newOperations();
    std::vector<uchar> file;
    cv::imencode(".jpg", Mat(Mat::ones(16, 16, CV_8U)), file);
    GpuMat image;
    survivor.decoder.emplace().decode(file, image);
    const bool right = Workload(casesOf(survivor.operations)).runsRight(Stream::Null());
    survivor.callsAtExit = true;
    std::exit(right ? 0 : 1);
}

TEST(Exit, StaticObjectsOutliveCuda)
{
    testing::GTEST_FLAG(death_test_style) = "threadsafe";
    EXPECT_EXIT(useEverythingAndExit(), testing::ExitedWithCode(0), "survived");
}

TEST(DeviceReset, EveryOperationAndItsObjectsWorkAfterwards)
{
    const std::vector<Case> cases = casesOf(support::operations());
    for (int round = 0; round < 3; ++round) {
        {
            Stream stream;
            EXPECT_TRUE(Workload(cases).runsRight(round == 1 ? Stream::Null() : stream));
        }
        support::resetDevice();
    }
}

// All the other tests run with OpenCV's BufferPool off.
TEST(BufferPool, CallsLeaveItsStackAsItWas)
{
    cv::cuda::setBufferPoolUsage(true);
    Workload workload(casesOf(support::operations()));
    Stream own;
    for (Stream* stream : {&own, &Stream::Null()}) {
        cv::cuda::BufferPool pool(*stream);
        GpuMat held = pool.getBuffer(100, 100, CV_8U);
        const uchar* const top = pool.getBuffer(1, 1, CV_8U).data;
        warpcv::setTo(held, 7, *stream);
        EXPECT_TRUE(workload.runsRight(*stream));
        EXPECT_EQ(pool.getBuffer(1, 1, CV_8U).data, top);

        // An output from the pool is written in place, and an empty one is allocated from the pool.
        GpuMat doubled(pool.getAllocator());
        warpcv::add(held, held, doubled, cv::noArray(), -1, *stream);
        stream->waitForCompletion();
        EXPECT_EQ(doubled.data, top);
        EXPECT_EQ(warpcv::sum(doubled)[0], 14 * 100 * 100);
    }
}

} // namespace
