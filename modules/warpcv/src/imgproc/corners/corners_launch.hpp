// SPDX-License-Identifier: Apache-2.0
// The entry points of the corner kernels. Each makes one launch.
#pragma once

#include "device/collective/list.hpp"
#include "device/sampling/gradient_args.hpp"

namespace cv::warpcv::detail {

/// The maximum blockSize for which the tiled kernel computes the derivatives itself.
constexpr int kMaxTiledCornerBlock = 16;

struct CornerJob {
    device::GradientSource source; ///< An 8U or 32F image.
    device::Aperture aperture;
    device::Border border;
    float scale; ///< Multiplies the derivatives.
    int block;
    bool harris;
    float k;
    device::Plane responses;
};

cudaError_t launchCornerResponses(const CornerJob& job, cudaStream_t stream);

// For larger blocks and apertures, a box filter sums the three products between these two.
cudaError_t launchDerivativeProducts(const device::Image& dx, const device::Plane& dy, float scale,
                                     const device::Plane& products, cudaStream_t stream);
cudaError_t launchResponsesOfSums(const CornerJob& job, const device::Image& sums,
                                  cudaStream_t stream);

/// Converts the sort keys of corners to (x, y) pairs of floats.
struct CornerPointsJob {
    const uint8_t* keys;
    uint8_t* points;
    int count;
    unsigned cols;
};

cudaError_t launchCornerPoints(const CornerPointsJob& job, cudaStream_t stream);

} // namespace cv::warpcv::detail
