// SPDX-License-Identifier: Apache-2.0
// Measures GPU, wall and host times, and registers them with Google Benchmark.
#pragma once

#include <benchmark/benchmark.h>
#include <cuda_runtime_api.h>
#include <opencv2/core/cuda.hpp>

#include <chrono>
#include <functional>
#include <string>
#include <utility>

namespace perf {

/// Buffers are rotated through at least this much memory, so that the L2 cache is cold.
constexpr size_t kRotationBytes = size_t{256} << 20;

void check(cudaError_t status);

/// Throws if there is no GPU. Call it before any stream exists.
void prepareGpu();

template <class Work>
double elapsedMicroseconds(Work work)
{
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start)
        .count();
}

/// `measure(state)` runs once, and sets the time itself.
template <class Measure>
void registerMeasurement(const std::string& name, Measure measure)
{
    benchmark::RegisterBenchmark(name.c_str(), measure)
        ->UseManualTime()
        ->Iterations(1)
        ->Unit(benchmark::kMicrosecond);
}

/// Something to time. `call` queues it once; `turn` counts up, to choose the buffers.
struct Subject {
    std::function<void(size_t turn, cv::cuda::Stream& stream)> call;
    int launchesPerCall = 1;
    bool weighsScratch = false; ///< Reports scratch_bytes. Needs a capturable WarpCV call.
};

struct Effort {
    int samples = 7;
    int callsPerSample = 40;
};

/// A short measurement, which is precise enough to choose among launch shapes.
constexpr Effort kQuick{3, 12};

/// The median GPU time of a call. CUDA events time a series of calls that were all queued before
/// the first one ran, so the host's speed does not count.
double gpuMicroseconds(const Subject& subject, Effort effort = {});

struct WallTimes {
    double call;
    double emptyLaunch; ///< Measured alternately with the call, since the host's speed drifts.
};

/// Median microseconds from a call on an idle stream to the end of its work.
WallTimes wallMicroseconds(const Subject& subject, int mostSamples = 101);

/// Measures a WarpCV call's scratch by capturing it and adding up the graph's allocation nodes.
double scratchBytes(const Subject& subject);

/// Registers a benchmark whose time is GPU time, with the counters `wall_us`, `empty_us` and
/// perhaps `scratch_bytes`.
void registerBenchmark(const std::string& name, const std::function<Subject()>& prepare);

using PreparePair = std::function<std::pair<Subject, Subject>()>;

/// Registers a benchmark whose time is what the host takes to queue the first subject's call, with
/// the second's as the counter `stock_us`.
void registerHostBenchmark(const std::string& name, const PreparePair& prepare);

/// As registerHostBenchmark(), but times the whole of a blocking call on the default stream.
void registerDefaultStreamBenchmark(const std::string& name, const PreparePair& prepare);

/// Registers a benchmark of GPU time alone, measured with kQuick, for a sweep of launch shapes.
void registerQuickBenchmark(const std::string& name, const std::function<Subject()>& prepare);

/// Returns `<block width>x<block height>x<rows per thread>[_staged]`.
std::string shapeName(cv::Size block, int rowsPerThread, bool staged);

} // namespace perf
