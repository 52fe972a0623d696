// SPDX-License-Identifier: Apache-2.0
// The blob kernels' entry points. Each launch function makes exactly one.
#pragma once

#include "device/resample_args.hpp"
#include "runtime/launch_shape.hpp"

#include <cuda_runtime_api.h>

namespace cv::warpcv::detail {

constexpr int kImagesPerLaunch = 64;

struct BlobLaunch {
    device::ResampleJob job;
    const device::ResampleSource* sources;
    int count;
    bool staged;
    LaunchShape shape;
    cudaStream_t stream;
};

/// False for the rare sizes and values that launchByteBlob cannot take.
bool suitsByteKernels(const BlobLaunch& launch);

/// 8U with 1, 3 or 4 channels.
cudaError_t launchByteBlob(BlobLaunch launch);

/// 32F with 1, 3 or 4 channels.
cudaError_t launchFloatBlob(const BlobLaunch& launch);

/// Anything.
cudaError_t launchGenericBlob(const BlobLaunch& launch);

} // namespace cv::warpcv::detail
