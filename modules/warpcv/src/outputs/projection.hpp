// SPDX-License-Identifier: Apache-2.0
#pragma once

#include "outputs/tensors.hpp"

namespace cv::warpcv::detail {

void checkTransform(const Caller& caller, const BlobTransform& transform);

/// With the image's size, but no memory yet. Throws for a malformed transform.
BackProjection backProjection(const Caller& caller, const BlobTransform& transform,
                              const Cells& cells, bool alignCorners);

/// For an image of the planes' own size.
BlobTransform identityTransform(const Cells& cells);

} // namespace cv::warpcv::detail
