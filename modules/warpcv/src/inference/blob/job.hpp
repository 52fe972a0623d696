// SPDX-License-Identifier: Apache-2.0
// What the launches for whole images and for regions have in common.
#pragma once

#include "inference/blob/kernels/region_args.hpp"
#include "opencv2/warpcv/blob_params.hpp"
#include "runtime/tensor.hpp"

namespace cv::warpcv::detail {

/// Throws if the blob's size overflows.
BlobShape blobShape(const Caller& caller, const Image2BlobParams& param, size_t count,
                    int imageChannels, device::Extent size, int dataLayout);

/// Throws if the output is misaligned or overlaps an image.
void checkOutput(const Caller& caller, const BlobShape& shape, const TensorView& output,
                 const ImageView* images, size_t count);

void setPlacement(device::ResampleSource& source, const device::Placement& place);

/// Fills in everything but `tile`, which the planner chooses.
device::ResampleJob resampleJob(const Image2BlobParams& param, const device::SourceFormat& format,
                                device::Interpolation interpolation, const BlobShape& shape,
                                const TensorView& output);

/// Like resampleJob, for up to four of an image's many channels, from channel `first`.
device::ResampleJob bandsJob(Image2BlobParams param, device::SourceFormat format,
                             device::Interpolation interpolation, BlobShape shape,
                             TensorView output, int first);

/// The padding value of channel `c`, in the source's units and clamped to its depth.
float borderInSource(const Image2BlobParams& param, const device::ResampleJob& job, int c);

device::Outside outsideOf(const Image2BlobParams& param, const device::ResampleJob& job);

} // namespace cv::warpcv::detail
