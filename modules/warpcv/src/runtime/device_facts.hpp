// SPDX-License-Identifier: Apache-2.0
#pragma once

#include <algorithm>

namespace cv::warpcv::detail {

/// What planners know about a GPU. They take it as an argument, so a test can plan for any GPU.
struct DeviceFacts {
    int processors;          ///< Streaming multiprocessors (SMs).
    int threadsPerProcessor; ///< The maximum number of resident threads on one SM.
    int sharedBytesPerProcessor;

    /// How many blocks fit on one SM, if their registers do. The driver keeps up to 1 KiB of shared
    /// memory for each.
    int residentBlocks(int threads, int sharedBytes) const
    {
        return std::min(threadsPerProcessor / threads,
                        sharedBytesPerProcessor / (sharedBytes + 1024));
    }

    int residentThreads() const { return processors * threadsPerProcessor; }

    /// How many times `threads` threads would fill the GPU.
    double waves(double threads) const { return threads / residentThreads(); }
};

/// The facts of the current GPU, unless a test has replaced them in Overrides.
DeviceFacts deviceFacts();

/// A small image leaves most of the GPU idle, so a launch takes as long as its slowest thread. A
/// light kernel gives each thread as little work as it can, at the cost of more instructions in
/// all. Returns whether such a kernel of `threads` threads would fill the GPU at most `waves`
/// times.
bool suitsLightKernel(double threads, double waves);

} // namespace cv::warpcv::detail
