// SPDX-License-Identifier: Apache-2.0
// The analysis kernels' entry points. Each makes one launch.
#pragma once

#include "device/operands.hpp"

namespace cv::warpcv::detail {

/// The planes are xx, xy and yy, of that depth, and then the two eigenvalues.
cudaError_t launchEigenvalues(const device::Plane (&planes)[5], int depth, int elements, int rows,
                              cudaStream_t stream);

/// The planes are blue, green, red and grey.
cudaError_t launchPlanarGray(const device::Plane (&planes)[4], int depth, int cols, int rows,
                             cudaStream_t stream);

/// The Gaussian at x is 2 to the power of minus the square of `(x - base - offset) * scale`.
struct SpotAxis {
    int base;
    float offset, scale;
};

struct SpotJob {
    device::Elements first; ///< The first map.
    int cols, rows;
    size_t imageStep, planeStep;
    int images, planes;
    SpotAxis across, down;
    float peak;
    device::Plane keypoints; ///< If it has data, it gives each map's offsets, and perhaps its peak.
    int keypointFloats;
};

cudaError_t launchSpots(const SpotJob& job, cudaStream_t stream);

} // namespace cv::warpcv::detail
