// SPDX-License-Identifier: Apache-2.0
// What differs between a program that runs on a GPU and one that runs on the emulator.
#pragma once

#include <opencv2/core/cuda.hpp>

#include <functional>
#include <optional>

namespace backend {

bool isEmulator();

/// On the emulator, makes any kernel access to the view's allocation outside the view a fault.
void confineAccess(const cv::cuda::GpuMat& view);

/// On the emulator, runs blocks and threads last to first.
void setReverseOrder(bool reverse);

struct Activity {
    int launches;
    int allocations;
    int copies;
    int streamWaits;
    int deviceWaits;
};

/// Runs `work`. On the emulator, also returns the counts of its CUDA runtime calls.
std::optional<Activity> observe(const std::function<void()>& work);

struct CapturedGraph {
    int nodes;
    std::function<void()> replay; ///< Queues the graph on the stream that it was captured from.
};

/// Captures what `work` queues on `stream`, and throws if it allocates or waits. On the emulator,
/// does nothing and returns no graph.
std::optional<CapturedGraph> capture(cv::cuda::Stream& stream, const std::function<void()>& work);

} // namespace backend
