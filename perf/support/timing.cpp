// SPDX-License-Identifier: Apache-2.0
#include "support/timing.hpp"

#include "support/reference_kernels.hpp"

#include <opencv2/core/cuda_stream_accessor.hpp>

#include <algorithm>
#include <stdexcept>
#include <vector>

namespace perf {
namespace {

using cv::cuda::StreamAccessor;

constexpr int kHostSamples = 31;

/// Beyond about a thousand queued launches the host blocks, and its speed would be what is timed.
constexpr int kMaxQueuedLaunches = 800;

/// In microseconds. A slow call is repeated less often, so that a sample takes about this long.
constexpr double kLongestSample = 20'000;

size_t nextTurn()
{
    static size_t turn = 0;
    return turn++;
}

/// The wall time of a call that is not the first.
double roughMicroseconds(const Subject& subject, cv::cuda::Stream& stream)
{
    const auto call = [&] {
        subject.call(nextTurn(), stream);
        stream.waitForCompletion();
    };
    call();
    return elapsedMicroseconds(call);
}

/// How many calls fit in that time. The result is at least 1.
int callsWithin(double microseconds, double callMicroseconds)
{
    return 1 + static_cast<int>(microseconds / callMicroseconds);
}

double median(std::vector<double> samples)
{
    std::sort(samples.begin(), samples.end());
    return samples[samples.size() / 2];
}

double hostMicroseconds(const Subject& subject, cv::cuda::Stream& stream)
{
    constexpr int kCalls = 20;
    const double elapsed = elapsedMicroseconds([&] {
        for (int i = 0; i < kCalls; ++i)
            subject.call(nextTurn(), stream);
    });
    stream.waitForCompletion();
    return elapsed / kCalls;
}

template <class Time>
void registerInTurns(const std::string& name, const PreparePair& prepare, Time time)
{
    registerMeasurement(name, [prepare, time](benchmark::State& state) {
        const auto [ours, stock] = prepare();
        cv::cuda::Stream stream;
        // The two subjects alternate, since the host's speed drifts.
        std::vector<double> ourTimes;
        std::vector<double> stockTimes;
        for (int i = 0; i < kHostSamples; ++i) {
            ourTimes.push_back(time(ours, stream));
            stockTimes.push_back(time(stock, stream));
        }
        while (state.KeepRunning())
            state.SetIterationTime(median(ourTimes) * 1e-6);
        state.counters["stock_us"] = median(stockTimes);
    });
}

} // namespace

void check(cudaError_t status)
{
    if (status != cudaSuccess)
        throw std::runtime_error(cudaGetErrorString(status));
}

void prepareGpu()
{
    if (cv::cuda::getCudaEnabledDeviceCount() <= 0)
        throw std::runtime_error("The benchmarks need a CUDA GPU, and none was found.");
    // cv::cuda is fastest with its BufferPool on, and large enough for a 4K image of doubles.
    cv::cuda::setBufferPoolUsage(true);
    cv::cuda::setBufferPoolConfig(cv::cuda::getDevice(), size_t{128} << 20, 4);
}

double gpuMicroseconds(const Subject& subject, Effort effort)
{
    cv::cuda::Stream stream;
    const double rough = roughMicroseconds(subject, stream);
    if (effort.samples == 1 && rough > kLongestSample)
        return rough;
    const int calls = std::min({effort.callsPerSample, callsWithin(kLongestSample, rough),
                                std::max(kMaxQueuedLaunches / subject.launchesPerCall, 1)});
    const auto queueCalls = [&] {
        for (int i = 0; i < calls; ++i)
            subject.call(nextTurn(), stream);
    };
    queueCalls();
    stream.waitForCompletion();
    const double headStart = 200 + 2 * elapsedMicroseconds(queueCalls);
    stream.waitForCompletion();

    cv::cuda::Event start;
    cv::cuda::Event end;
    std::vector<double> samples(effort.samples);
    for (double& sample : samples) {
        check(launchDelay(headStart, StreamAccessor::getStream(stream)));
        start.record(stream);
        queueCalls();
        end.record(stream);
        stream.waitForCompletion();
        sample = 1000.0 * cv::cuda::Event::elapsedTime(start, end) / calls;
    }
    return median(samples);
}

WallTimes wallMicroseconds(const Subject& subject, int mostSamples)
{
    cv::cuda::Stream stream;
    const auto untilDone = [&](auto queue) {
        return elapsedMicroseconds([&] {
            queue();
            stream.waitForCompletion();
        });
    };
    std::vector<double> calls;
    std::vector<double> empties;
    const int samples =
        std::min(mostSamples, callsWithin(mostSamples * 2'000, roughMicroseconds(subject, stream)));
    for (int i = 0; i < samples; ++i) {
        calls.push_back(untilDone([&] { subject.call(nextTurn(), stream); }));
        empties.push_back(
            untilDone([&] { check(launchEmpty(StreamAccessor::getStream(stream))); }));
    }
    return {median(calls), median(empties)};
}

double scratchBytes(const Subject& subject)
{
    cv::cuda::Stream stream;
    cudaStream_t handle = StreamAccessor::getStream(stream);
    cudaGraph_t graph = nullptr;
    check(cudaStreamBeginCapture(handle, cudaStreamCaptureModeGlobal));
    subject.call(nextTurn(), stream);
    check(cudaStreamEndCapture(handle, &graph));
    size_t count = 0;
    check(cudaGraphGetNodes(graph, nullptr, &count));
    std::vector<cudaGraphNode_t> nodes(count);
    check(cudaGraphGetNodes(graph, nodes.data(), &count));
    size_t bytes = 0;
    for (cudaGraphNode_t node : nodes) {
        cudaGraphNodeType type{};
        cudaMemAllocNodeParams allocation{};
        check(cudaGraphNodeGetType(node, &type));
        if (type == cudaGraphNodeTypeMemAlloc)
            check(cudaGraphMemAllocNodeGetParams(node, &allocation));
        bytes += allocation.bytesize;
    }
    check(cudaGraphDestroy(graph));
    return static_cast<double>(bytes);
}

void registerBenchmark(const std::string& name, const std::function<Subject()>& prepare)
{
    registerMeasurement(name, [prepare](benchmark::State& state) {
        const Subject subject = prepare();
        while (state.KeepRunning())
            state.SetIterationTime(gpuMicroseconds(subject) * 1e-6);
        const WallTimes wall = wallMicroseconds(subject);
        state.counters["wall_us"] = wall.call;
        state.counters["empty_us"] = wall.emptyLaunch;
        if (subject.weighsScratch)
            state.counters["scratch_bytes"] = scratchBytes(subject);
    });
}

void registerHostBenchmark(const std::string& name, const PreparePair& prepare)
{
    registerInTurns(name, prepare, hostMicroseconds);
}

void registerDefaultStreamBenchmark(const std::string& name, const PreparePair& prepare)
{
    registerInTurns(name, prepare, [](const Subject& subject, cv::cuda::Stream& /*own*/) {
        return elapsedMicroseconds([&] { subject.call(nextTurn(), cv::cuda::Stream::Null()); });
    });
}

void registerQuickBenchmark(const std::string& name, const std::function<Subject()>& prepare)
{
    registerMeasurement(name, [prepare](benchmark::State& state) {
        const Subject subject = prepare();
        while (state.KeepRunning())
            state.SetIterationTime(gpuMicroseconds(subject, kQuick) * 1e-6);
    });
}

std::string shapeName(cv::Size block, int rowsPerThread, bool staged)
{
    return cv::format("%dx%dx%d%s", block.width, block.height, rowsPerThread,
                      staged ? "_staged" : "");
}

} // namespace perf
