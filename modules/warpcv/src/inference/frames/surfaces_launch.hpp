// SPDX-License-Identifier: Apache-2.0
// The conversions between BGR images and surfaces that have a plane of luma and one of chroma
// pairs.
#pragma once

#include "device/core/image.hpp"
#include "device/pointwise/yuv_format.hpp"

#include <cuda_runtime_api.h>

namespace cv::warpcv::detail {

struct SurfaceJob {
    device::Image image;
    device::Plane luma, chroma;
    int depth, channels; ///< The image's.
    bool isRgb, vComesFirst;
    device::YuvFormat toBgr;
    float fromBgr[3][4]; ///< Gives the luma and the two chromas, as stored, from a pixel and a 1.
};

cudaError_t launchFromSurface(const SurfaceJob& job, cudaStream_t stream);
cudaError_t launchToSurface(const SurfaceJob& job, cudaStream_t stream);

} // namespace cv::warpcv::detail
