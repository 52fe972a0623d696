// SPDX-License-Identifier: Apache-2.0
#pragma once

#include "runtime/device_facts.hpp"

#include <opencv2/core/cvdef.h>

#include <optional>

namespace cv::warpcv::detail {

/// Lets tests and benchmarks force paths that the planners would not choose.
struct Overrides { // NOLINT(clang-analyzer-optin.performance.Padding): a thread has only one
    int rowsPerThread = 0;        ///< 0 lets the planner choose.
    std::optional<bool> staged{}; ///< Applies where the images allow it. Empty: planned.
    bool genericKernels = false;
    std::optional<bool> packed{}; ///< Whether a thread's outputs lie side by side. Empty: planned.
    int blockWidth = 0;           ///< A power of two; with blockHeight. 0: planned.
    int blockHeight = 0;
    /// A GPU to plan for, no larger than the real one. It changes the order of a reduction's sums.
    std::optional<DeviceFacts> device{};
    std::optional<bool> light{}; ///< Whether to use light kernels, where a call has one.
};

/// The calling thread's overrides. The function is exported, but is not part of the API.
CV_EXPORTS Overrides& overrides();

/// What each thread's overrides start as. A test program may set them before its first call.
CV_EXPORTS Overrides& initialOverrides();

} // namespace cv::warpcv::detail
