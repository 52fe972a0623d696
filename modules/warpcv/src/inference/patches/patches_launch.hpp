// SPDX-License-Identifier: Apache-2.0
#pragma once

#include <cuda_runtime_api.h>

#include <cstdint>

namespace cv::warpcv::detail {

/// Both tensors are dense.
struct PatchesJob {
    const uint8_t* blob;
    uint8_t* patches;
    int frames, channels, cols, rows;
    int patchSize, mergeSize, temporalSize;
    bool isVideo;
    int count; ///< The number of patches.
};

cudaError_t launchPatches(const PatchesJob& job, int elementBytes, cudaStream_t stream);

} // namespace cv::warpcv::detail
