// SPDX-License-Identifier: Apache-2.0
// A network's outputs, checked.
#pragma once

#include "opencv2/warpcv/outputs_raw.hpp"
#include "outputs/kernels.hpp"
#include "runtime/call.hpp"
#include "runtime/region.hpp"

namespace cv::warpcv::detail {

/// Throws for a bad shape, depth or layout. The data may be null.
Head headOf(const Caller& caller, const BlobView& head, int layout);

/// Likewise. Three dimensions are one plane.
Cells cellsOf(const Caller& caller, const BlobView& blob, int dataLayout);

/// For a tensor that has passed one of the above. Throws if its data is null or misaligned.
Region checkedMemory(const Caller& caller, const BlobView& tensor);

/// Throws unless there are none, one, or as many as images.
void checkTransformCount(const Caller& caller, const Transforms& transforms, int images);

/// Throws if memory that is written overlaps the other.
void requireApart(const Caller& caller, const Region& written, const Region& other);

} // namespace cv::warpcv::detail
