// SPDX-License-Identifier: Apache-2.0
// Checks and applies the geometry of Image2BlobParams, for images whose sizes the host knows.
#pragma once

#include "inference/placement.hpp"
#include "opencv2/warpcv/blob_params.hpp"
#include "runtime/call.hpp"

namespace cv::warpcv::detail {

/// Returns how a batch is fitted to the blob, and the blob's size. It reads only the images' sizes.
/// `count` must be at least 1.
device::Fitting fittingFor(const Caller& caller, const Image2BlobParams& param,
                           const ImageView* images, size_t count);

/// Throws if the resized copy's size overflows.
device::Placement placeImage(const Caller& caller, const device::Fitting& fitting,
                             const ImageView& image);

std::vector<BlobTransform> transformsFor(const Caller& caller, const Image2BlobParams& param,
                                         const ImageView* images, size_t count);

/// A view that has a size but no data.
ImageView viewOfSize(const Size& size);

} // namespace cv::warpcv::detail
