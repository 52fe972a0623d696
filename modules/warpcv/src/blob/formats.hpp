// SPDX-License-Identifier: Apache-2.0
// Pixel formats: which planes they have, and how kernels read them.
#pragma once

#include "device/resample_args.hpp"
#include "opencv2/warpcv/types.hpp"
#include "runtime/region.hpp"

namespace cv::warpcv::detail {

constexpr bool isYuv(int format)
{
    return format >= PIXEL_NV12 && format <= PIXEL_UYVY;
}

// The rest take a view whose type, matrix and range have been checked.

int planeCount(const ImageView& image);

/// A single row's step is its length.
Region planeOf(const ImageView& image, int plane);

int sampleBytes(const ImageView& image);

device::SourceFormat sourceFormat(const ImageView& image);

/// With no placement yet.
device::PlanarSource planarSource(const ImageView& image);

} // namespace cv::warpcv::detail
