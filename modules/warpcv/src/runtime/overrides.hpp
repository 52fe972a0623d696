// SPDX-License-Identifier: Apache-2.0
#pragma once

#include <opencv2/core/cvdef.h>

#include <optional>

namespace cv::warpcv::detail {

/// Lets tests and benchmarks reach paths that planning would not choose. None alters a result.
struct Overrides {
    int rowsPerThread = 0;        ///< 0: planned.
    std::optional<bool> staged{}; ///< Wherever the images allow it. Empty: planned.
    bool genericKernels = false;
    std::optional<bool> packed{}; ///< Whether a thread's outputs lie side by side. Empty: planned.
    int blockWidth = 0;           ///< A power of two; with blockHeight. 0: planned.
    int blockHeight = 0;
};

/// The calling thread's. Exported, but not part of the API.
CV_EXPORTS Overrides& overrides();

} // namespace cv::warpcv::detail
