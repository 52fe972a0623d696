// SPDX-License-Identifier: Apache-2.0
// The part of transform() that does not depend on the functor.
#pragma once

#include "device/core/image.hpp"

#include <opencv2/core/cuda.hpp>

#include <functional>
#include <initializer_list>

namespace cv::warpcv::detail {

/// Its arguments are the planes (the sources', then the output's), the size and the stream.
using TransformLauncher = std::function<cudaError_t(const device::Plane*, Size, cudaStream_t)>;

/// Checks one or two sources against their types, prepares the output, and launches. Exported, but
/// not part of the API.
CV_EXPORTS void runTransform(std::initializer_list<_InputArray> sources, const int* sourceTypes,
                             OutputArray dst, int dstType, const cuda::Stream& stream,
                             const TransformLauncher& launch);

} // namespace cv::warpcv::detail
