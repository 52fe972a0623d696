// SPDX-License-Identifier: Apache-2.0
#pragma once

namespace cv::warpcv::detail {

/// What planners know about a GPU. They take it as an argument, so a test can plan for any GPU.
struct DeviceFacts {
    int processors;          ///< Streaming multiprocessors (SMs).
    int threadsPerProcessor; ///< The maximum number of resident threads on one SM.

    int residentThreads() const { return processors * threadsPerProcessor; }

    /// How many times `threads` threads would fill the GPU.
    double waves(double threads) const { return threads / residentThreads(); }
};

/// The facts of the current GPU, unless a test has replaced them in Overrides.
DeviceFacts deviceFacts();

} // namespace cv::warpcv::detail
