// SPDX-License-Identifier: Apache-2.0
#pragma once

#include "runtime/call.hpp"
#include "runtime/region.hpp"

#include <opencv2/core/cuda.hpp>

#include <vector>

namespace cv::warpcv::detail {

std::vector<Region> regionsOf(const std::vector<cuda::GpuMat>& images);

/// Whether a kernel can write an output that is the very memory of the input of its index.
enum class InPlace { NeedsCopy, Works };

/// Throws if an output overlaps another. Regions with no data are passed over.
void requireOutputsApart(const Caller& caller, const std::vector<Region>& outputs);

/// Whether an output overlaps an input, or another output.
bool anyOverlap(const std::vector<Region>& outputs, const std::vector<Region>& inputs,
                InPlace inPlace);

} // namespace cv::warpcv::detail
