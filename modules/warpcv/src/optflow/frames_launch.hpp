// SPDX-License-Identifier: Apache-2.0
// The kernel that starts the flows that work in floats.
#pragma once

#include "optflow/planes.hpp"

namespace cv::warpcv::detail {

struct FloatFramesJob {
    device::Plane frames[2];
    bool areBytes; ///< If not, they are floats.
    float scale;
    device::FloatPlanes planes;
};

cudaError_t launchFloatFrames(const FloatFramesJob& job, cudaStream_t stream);

} // namespace cv::warpcv::detail
