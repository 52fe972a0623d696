// SPDX-License-Identifier: Apache-2.0
// Pixel formats: which planes they have, and how kernels read them.
#pragma once

#include "inference/blob/kernels/resample_args.hpp"
#include "opencv2/warpcv/types.hpp"
#include "runtime/memory_span.hpp"

#include <opencv2/core.hpp>

namespace cv::warpcv::detail {

constexpr bool isYuv(int format)
{
    return format >= PIXEL_NV12 && format <= PIXEL_UYVY;
}

/// Whether it is 4:2:0 with a plane of luma, and one of interleaved chroma.
constexpr bool hasChromaPairs(int format)
{
    return format >= PIXEL_NV12 && format <= PIXEL_P010;
}

// The functions below need a view whose type, YUV matrix and range have been checked.

int planeCount(const ImageView& image);

/// The memory of one plane. If it has a single row, the step is the length of that row.
MemorySpan planeOf(const ImageView& image, int plane);

int sampleBytes(const ImageView& image);

/// A YUV image's standard, in the units of its samples.
struct YuvStandard {
    explicit YuvStandard(const ImageView& image);

    /// The rows give Y, U and V from blue, green and red that run from 0 to 1, and from a 1.
    Matx34d fromBgr() const;

    double blue, green, red; ///< Their shares of the luma.
    int black, grey;         ///< The luma of black, and the chroma of any grey.
    double lumaSpan, chromaSpan;
};

device::SourceFormat sourceFormat(const ImageView& image);

/// Describes the image to the kernels. The caller fills in the placement.
device::PlanarSource planarSource(const ImageView& image);

} // namespace cv::warpcv::detail
