// SPDX-License-Identifier: Apache-2.0
// Overlap checks between the inputs and outputs of a batch.
#pragma once

#include "runtime/call.hpp"
#include "runtime/memory_span.hpp"

#include <opencv2/core/cuda.hpp>

#include <vector>

namespace cv::warpcv::detail {

std::vector<MemorySpan> regionsOf(const std::vector<cuda::GpuMat>& images);

/// Whether a kernel works when an output is exactly the same memory as its own input.
enum class InPlace { NeedsCopy, Works };

/// Throws if an output overlaps another. Spans with no data are ignored.
void requireOutputsApart(const Caller& caller, const std::vector<MemorySpan>& outputs);

/// Whether an output overlaps an input, or another output.
bool anyOverlap(const std::vector<MemorySpan>& outputs, const std::vector<MemorySpan>& inputs,
                InPlace inPlace);

} // namespace cv::warpcv::detail
