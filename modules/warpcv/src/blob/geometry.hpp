// SPDX-License-Identifier: Apache-2.0
// The geometry of Image2BlobParams, checked, for images whose sizes the host knows.
#pragma once

#include "device/placement.hpp"
#include "opencv2/warpcv/blob_params.hpp"
#include "runtime/call.hpp"

namespace cv::warpcv::detail {

/// How a batch is fitted, and to what size. Only the images' sizes are read; there is at least one.
device::Fitting fittingFor(const Caller& caller, const Image2BlobParams& param,
                           const ImageView* images, size_t count);

/// Throws if the resized copy's size overflows.
device::Placement placeImage(const Caller& caller, const device::Fitting& fitting,
                             const ImageView& image);

std::vector<BlobTransform> transformsFor(const Caller& caller, const Image2BlobParams& param,
                                         const ImageView* images, size_t count);

/// An image of which only the size is known.
ImageView viewOfSize(const Size& size);

} // namespace cv::warpcv::detail
