// SPDX-License-Identifier: Apache-2.0
// Each of these binds the functions and classes of one part of the library.
#pragma once

#include <nanobind/nanobind.h>

namespace cv::warpcv::python {

// The drop-in functions.
void bindAlgorithm(nanobind::module_& module);
void bindArithmetic(nanobind::module_& module);
void bindReductions(nanobind::module_& module);
void bindFilters(nanobind::module_& module);
void bindWarping(nanobind::module_& module);
void bindImgproc(nanobind::module_& module);
void bindDetectors(nanobind::module_& module);
void bindOpticalFlow(nanobind::module_& module);
void bindKeypointDetectors(nanobind::module_& module);
void bindMatcher(nanobind::module_& module);
void bindStereo(nanobind::module_& module);
void bindSubtractors(nanobind::module_& module);

// WarpCV's own.
void bindKeypointFunctions(nanobind::module_& module);
void bindParameters(nanobind::module_& module);
void bindOutputRecords(nanobind::module_& module);
void bindPresets(nanobind::module_& module);
void bindFrames(nanobind::module_& module);
void bindCrops(nanobind::module_& module);
void bindDetections(nanobind::module_& module);
void bindBlobs(nanobind::module_& module);
void bindFrameBlobs(nanobind::module_& module);
void bindPostprocessing(nanobind::module_& module);
void bindDrawing(nanobind::module_& module);
void bindBatches(nanobind::module_& module);
void bindFusion(nanobind::module_& module);
void bindJpeg(nanobind::module_& module);

} // namespace cv::warpcv::python
