// SPDX-License-Identifier: Apache-2.0
// The Python classes for GpuMat and Stream. The wheel has its own, in classes/. A build as a module
// of OpenCV uses cv2's, through contrib/cv2_classes.cpp.
#pragma once

#include "opencv2/warpcv/core.hpp"

#include <nanobind/nanobind.h>

namespace cv::warpcv::python {

namespace nb = nanobind;

void bindCoreClasses(nb::module_& module);

/// Each returns null for an object of any other class.
cuda::GpuMat* gpuMatIn(nb::handle object);
cuda::Stream* streamIn(nb::handle object);

nb::object objectOf(const cuda::GpuMat& image);
nb::object objectOf(const cuda::Stream& stream);

} // namespace cv::warpcv::python
