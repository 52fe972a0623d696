// SPDX-License-Identifier: Apache-2.0
// Pixel formats: which planes they have, and how kernels read them.
#pragma once

#include "inference/blob/kernels/resample_args.hpp"
#include "opencv2/warpcv/types.hpp"
#include "runtime/memory_span.hpp"

namespace cv::warpcv::detail {

constexpr bool isYuv(int format)
{
    return format >= PIXEL_NV12 && format <= PIXEL_UYVY;
}

// The functions below need a view whose type, YUV matrix and range have been checked.

int planeCount(const ImageView& image);

/// The memory of one plane. If it has a single row, the step is the length of that row.
MemorySpan planeOf(const ImageView& image, int plane);

int sampleBytes(const ImageView& image);

device::SourceFormat sourceFormat(const ImageView& image);

/// Describes the image to the kernels. The caller fills in the placement.
device::PlanarSource planarSource(const ImageView& image);

} // namespace cv::warpcv::detail
