// SPDX-License-Identifier: Apache-2.0
// Many concurrent threads get the same results as one, and memory use does not grow.
#include "load/workload.hpp"
#include "support/backend.hpp"
#include "support/checks.hpp"

#include <cuda_runtime_api.h>
#include <unistd.h>

#include <cstring>
#include <fstream>
#include <future>
#include <numeric>
#include <random>

namespace {

using namespace load;
using cv::Mat;
using cv::cuda::Stream;

constexpr int kThreads = 8;
constexpr double kMebibyte = 1 << 20;

/// Makes every call once per round, in a random order, and checks every result.
class Worker {
public:
    Worker(const std::vector<Case>& cases, unsigned seed)
        : workload_(cases), order_(cases.size()), random_(seed)
    {
        std::iota(order_.begin(), order_.end(), 0);
    }

    testing::AssertionResult repeats(const Mat& serial, size_t rounds)
    {
        for (size_t round = 0; round < rounds; ++round) {
            std::shuffle(order_.begin(), order_.end(), random_);
            workload_.clear(stream_);
            for (const size_t index : order_)
                workload_.run(index, stream_);
            const Mat bytes = workload_.fetch(stream_);
            if (std::memcmp(bytes.data, serial.data, serial.total()) != 0)
                return firstDifference(bytes, serial) << ", in round " << round;
        }
        return testing::AssertionSuccess();
    }

private:
    testing::AssertionResult firstDifference(const Mat& bytes, const Mat& serial) const
    {
        for (const size_t i : order_) {
            auto same =
                support::identical(workload_.outputIn(bytes, i), workload_.outputIn(serial, i));
            if (!same)
                return same << ", in " << workload_.cases()[i].name();
        }
        return testing::AssertionFailure() << "a write between the outputs";
    }

    Workload workload_;
    Stream stream_{cudaStreamNonBlocking};
    std::vector<size_t> order_;
    std::mt19937 random_;
};

void expectAllToRepeat(std::vector<Worker>& workers, const Mat& serial, size_t rounds)
{
    std::vector<std::future<testing::AssertionResult>> results;
    results.reserve(workers.size());
    for (Worker& worker : workers)
        results.push_back(
            std::async(std::launch::async, &Worker::repeats, &worker, serial, rounds));
    for (auto& result : results)
        EXPECT_TRUE(result.get());
}

struct MebibytesInUse {
    double device = 0;
    double host = 0;

    MebibytesInUse()
    {
        const cv::cuda::DeviceInfo gpu;
        device = static_cast<double>(gpu.totalMemory() - gpu.freeMemory()) / kMebibyte;
        double mappedPages = 0;
        double residentPages = 0;
        std::ifstream("/proc/self/statm") >> mappedPages >> residentPages;
        host = residentPages * static_cast<double>(sysconf(_SC_PAGESIZE)) / kMebibyte;
    }
};

TEST(Load, EightThreadsMakeAMillionMixedCalls)
{
    if (backend::isEmulator())
        GTEST_SKIP() << "too slow to emulate";
    const std::vector<Case> cases = casesOf(support::operations());
    Workload alone(cases);
    ASSERT_TRUE(alone.runsRight(Stream::Null()));
    const Mat serial = alone.fetch(Stream::Null());

    std::vector<Worker> workers;
    workers.reserve(kThreads);
    for (int i = 0; i < kThreads; ++i)
        workers.emplace_back(cases, i);
    const size_t callsInARound = kThreads * cases.size();
    const size_t rounds = 1'000'000 / callsInARound + 1;

    // A warm-up, which fills the pools and caches.
    expectAllToRepeat(workers, serial, rounds / 10);
    const MebibytesInUse before;
    expectAllToRepeat(workers, serial, rounds);
    const MebibytesInUse after;
    std::printf("%zu calls of %zu kinds. MiB in use before and after: device %.1f and %.1f, host "
                "%.1f and %.1f.\n",
                rounds * callsInARound, cases.size(), before.device, after.device, before.host,
                after.host);

    // A pool grows by 32 MiB when more calls than ever coincide. The smallest possible leak, 512
    // bytes on the device or 32 on the host, would exceed these limits if one call in four had it.
    EXPECT_LE(after.device - before.device, 64);
    EXPECT_LE(after.host - before.host, 7);
}

} // namespace
