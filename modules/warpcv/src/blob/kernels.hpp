// SPDX-License-Identifier: Apache-2.0
// The blob kernels' entry points. Each makes one launch.
#pragma once

#include "device/resample_args.hpp"

#include <cuda_runtime_api.h>

namespace cv::warpcv::detail {

constexpr int kImagesPerLaunch = 64;

struct BlobLaunch {
    device::ResampleJob job;
    const device::ResampleSource* sources;
    int count;
    cudaStream_t stream;
};

/// 8U with 1, 3 or 4 channels, within the limits of device::ByteSampler.
cudaError_t launchByteBlob(const BlobLaunch& launch);

/// 32F with 1, 3 or 4 channels.
cudaError_t launchFloatBlob(const BlobLaunch& launch);

/// Anything.
cudaError_t launchGenericBlob(const BlobLaunch& launch);

} // namespace cv::warpcv::detail
