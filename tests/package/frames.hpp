// SPDX-License-Identifier: Apache-2.0
// What a program, its shared library and its plug-in pass to each other.
#pragma once

#include <opencv2/core/cuda.hpp>

/// Returns a new image of half the size, and releases the given one.
using Halve = void(cv::cuda::GpuMat& frame, cv::cuda::GpuMat& halved, cv::cuda::Stream& stream);

extern "C" Halve halve;
