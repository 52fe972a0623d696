// SPDX-License-Identifier: Apache-2.0
// This module's functions in the form that other modules call. Each takes checked images on the
// device and queues its work on the call's stream. It creates no output and does not wait.
#pragma once

#include "runtime/call.hpp"

#include <opencv2/core/cuda.hpp>

namespace cv::warpcv::detail {

/// `code` is one that warpcv::cvtColor takes for these images, which must not overlap.
void queueCvtColor(const Call& call, const cuda::GpuMat& src, const cuda::GpuMat& dst, int code);

} // namespace cv::warpcv::detail
