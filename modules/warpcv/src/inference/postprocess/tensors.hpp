// SPDX-License-Identifier: Apache-2.0
// Checks a network's output tensors, and describes them for the kernels.
#pragma once

#include "inference/postprocess/postprocess_launch.hpp"
#include "opencv2/warpcv/outputs_raw.hpp"
#include "runtime/call.hpp"
#include "runtime/memory_span.hpp"

namespace cv::warpcv::detail {

/// Throws for a bad shape, depth or layout. The data may be null.
Head headOf(const Caller& caller, const BlobView& head, int layout);

/// Throws for a bad shape, depth or layout. The data may be null. A blob of three dimensions has
/// one plane for each image.
Cells cellsOf(const Caller& caller, const BlobView& blob, int dataLayout);

/// The tensor must have passed headOf() or cellsOf(). Throws if its data is null or misaligned.
MemorySpan checkedMemory(const Caller& caller, const BlobView& tensor);

/// Throws unless there are none, one, or as many as images.
void checkTransformCount(const Caller& caller, const Transforms& transforms, int images);

/// Throws if memory that is written overlaps the other.
void requireApart(const Caller& caller, const MemorySpan& written, const MemorySpan& other);

} // namespace cv::warpcv::detail
