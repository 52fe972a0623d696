// SPDX-License-Identifier: Apache-2.0
// The entry point of Canny's kernels.
#pragma once

#include "device/sampling/gradient_args.hpp"
#include "device/skeletons/bit_plane.hpp"

namespace cv::warpcv::detail {

struct CannyJob {
    device::GradientSource source;
    device::Aperture aperture;
    device::Border border;
    bool squares;    ///< Whether a magnitude is dx^2 + dy^2, and not |dx| + |dy|.
    float low, high; ///< The thresholds, in the same units as the magnitudes.
    device::RunForest weak;
    device::BitPlane strong;
    device::Plane edges;
};

/// Launches four kernels.
cudaError_t launchCanny(const CannyJob& job, cudaStream_t stream);

} // namespace cv::warpcv::detail
