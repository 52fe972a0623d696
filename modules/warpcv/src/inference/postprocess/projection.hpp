// SPDX-License-Identifier: Apache-2.0
// Turns a BlobTransform into the mapping from an image's pixels to the cells of a network's output.
#pragma once

#include "inference/postprocess/tensors.hpp"

namespace cv::warpcv::detail {

void checkTransform(const Caller& caller, const BlobTransform& transform);

/// The result's `dst` has the image's size, but no memory yet. Throws for a malformed transform.
BackProjection backProjection(const Caller& caller, const BlobTransform& transform,
                              const Cells& cells, bool alignCorners);

/// The transform for an image of the same size as the planes.
BlobTransform identityTransform(const Cells& cells);

} // namespace cv::warpcv::detail
