// SPDX-License-Identifier: Apache-2.0
// The front end of decodeDetections, shared by the raw call and the one on arrays.
#pragma once

#include "inference/postprocess/tensors.hpp"

namespace cv::warpcv::detail {

/// Checks the head's shape and the parameters, but no pointers.
DecodeJob decodeJob(const Caller& caller, const BlobView& head, const DetectionParams& param);

size_t workspaceBytes(const Head& head);

/// Checks all the arguments, and queues the launches.
void decode(const Call& call, const BlobView& head, const Transforms& transforms,
            const DetectionBuffers& buffers, const DetectionParams& param);

} // namespace cv::warpcv::detail
