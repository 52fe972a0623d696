// SPDX-License-Identifier: Apache-2.0
// Turns a BlobTransform into the mapping from an image's pixels to the cells of a network's output.
#pragma once

#include "inference/postprocess/tensors.hpp"

namespace cv::warpcv::detail {

void checkTransform(const Caller& caller, const BlobTransform& transform);

/// Throws unless the transforms suit a batch. Returns the device memory that holds them, if any.
MemorySpan checkedTransforms(const Caller& caller, const Transforms& transforms, int images);

/// The most images that one launch can take with these transforms.
int imagesPerLaunch(const Transforms& transforms);

/// Gives a launch the transforms of `count` images, from image `first`.
void attach(BatchTransforms& target, const Transforms& transforms, int first, int count);

/// The result's `dst` has the image's size, but no memory yet. Throws for a malformed transform.
BackProjection backProjection(const Caller& caller, const BlobTransform& transform,
                              const Cells& cells, bool alignCorners);

/// The transform for an image of the same size as the planes.
BlobTransform identityTransform(const Cells& cells);

} // namespace cv::warpcv::detail
