// SPDX-License-Identifier: Apache-2.0
// What the blob calls accept.
#pragma once

#include "opencv2/warpcv/blob_params.hpp"
#include "runtime/call.hpp"

namespace cv::warpcv::detail {

/// Throws unless there is an image, and all are readable and of one supported type.
void checkImages(const Caller& caller, const ImageView* images, size_t count);

/// Throws for a bad field, other than those that geometry.hpp checks as it uses them.
void checkParams(const Caller& caller, const Image2BlobParams& param, int imageChannels);

} // namespace cv::warpcv::detail
