// SPDX-License-Identifier: Apache-2.0
// The analysis kernels' entry points. Each makes one launch.
#pragma once

#include "device/core/operands.hpp"

namespace cv::warpcv::detail {

/// `planes` holds the inputs xx, xy and yy, which have `depth`, and then the two eigenvalue
/// outputs.
cudaError_t launchEigenvalues(const device::Plane (&planes)[5], int depth, int elements, int rows,
                              cudaStream_t stream);

/// `planes` holds the blue, green and red inputs, and then the grey output.
cudaError_t launchPlanarGray(const device::Plane (&planes)[4], int depth, int cols, int rows,
                             cudaStream_t stream);

/// One axis of a Gaussian spot. Its value at x is `exp2(-d * d)`, where
/// `d = (x - base - offset) * scale`.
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
    /// If not null, gives each map's offsets, and its peak if a keypoint has 3 floats.
    device::Plane keypoints;
    int keypointFloats;
};

cudaError_t launchSpots(const SpotJob& job, cudaStream_t stream);

} // namespace cv::warpcv::detail
