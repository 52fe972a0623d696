// SPDX-License-Identifier: Apache-2.0
// The geometry of regions that the host can read.
#pragma once

#include "inference/placement.hpp"
#include "opencv2/warpcv/blob_regions.hpp"
#include "runtime/call.hpp"

namespace cv::warpcv::detail {

/// Throws unless the parameters alone give the blob's size.
device::Fitting regionFitting(const Caller& caller, const Image2BlobParams& param,
                              const ImageView& image);

/// Throws for a region that is not valid.
std::vector<BlobTransform> hostRegionTransforms(const Caller& caller, const ImageView& image,
                                                const Regions& regions,
                                                const Image2BlobParams& param);

} // namespace cv::warpcv::detail
