// SPDX-License-Identifier: Apache-2.0
// Copies between a GpuMat and the host. With a stream and page-locked memory, they do not wait.
#pragma once

#include "casters.hpp"

namespace cv::warpcv::python {

/// `source` may also be a HostMem, or an array that is on the GPU already.
void upload(cuda::GpuMat& image, nb::handle source, const StreamArgument& stream);

/// As in cv2, an output that does not fit is replaced by a new array, and an empty image gives
/// None.
nb::any download(const cuda::GpuMat& image, nb::handle output, const StreamArgument& stream);

} // namespace cv::warpcv::python
