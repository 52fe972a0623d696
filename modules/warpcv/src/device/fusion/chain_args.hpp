// SPDX-License-Identifier: Apache-2.0
// The start of a fused kernel's arguments. Its planes follow, and then its stages.
#pragma once

#include "device/core/image.hpp"

namespace cv::warpcv::device {

constexpr int kChainThreads = 256;
constexpr size_t kStageAlignment = 8;

struct alignas(kStageAlignment) ChainFrame {
    int cols, rows;
    bool aligned; ///< Whether every plane's runs are aligned for vectorised accesses.
};

} // namespace cv::warpcv::device
