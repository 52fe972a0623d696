// SPDX-License-Identifier: Apache-2.0
#pragma once

#include "training/jpeg/jpeg_args.hpp"

namespace cv::warpcv::detail {

/// Runs `count` IndexJobs, of which the longest has `maxBits`. For each, `usedBits` receives a
/// uint32_t: where the last block ends, or 0 if the scan is not known to be whole and regular.
cudaError_t launchBlockIndex(const uint8_t* jobs, int count, uint32_t maxBits, uint8_t* usedBits,
                             cudaStream_t stream);

/// Runs PlaneJobs, whose scans must be whole and regular.
cudaError_t launchInverseDct(const TiledJobs& planes, cudaStream_t stream);

/// Runs PictureJobs.
cudaError_t launchPictures(const TiledJobs& pictures, cudaStream_t stream);

} // namespace cv::warpcv::detail
