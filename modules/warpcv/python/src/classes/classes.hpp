// SPDX-License-Identifier: Apache-2.0
// The classes and functions of cv2.cuda that belong to OpenCV's core module.
#pragma once

#include <nanobind/nanobind.h>

namespace cv::warpcv::python {

void bindStreams(nanobind::module_& module);
void bindGpuMat(nanobind::module_& module);
void bindHostMemory(nanobind::module_& module);
void bindDevices(nanobind::module_& module);

} // namespace cv::warpcv::python
