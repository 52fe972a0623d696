// SPDX-License-Identifier: Apache-2.0
#pragma once

#include "outputs/tensors.hpp"

namespace cv::warpcv::detail {

/// Checks all of decodeDetections' arguments that are not memory.
DecodeJob decodeJob(const Caller& caller, const BlobView& head, const DetectionParams& param);

size_t workspaceBytes(const Head& head);

/// Checks the rest, and queues the launches.
void decode(const Call& call, const BlobView& head, const Transforms& transforms,
            const DetectionBuffers& buffers, const DetectionParams& param);

} // namespace cv::warpcv::detail
