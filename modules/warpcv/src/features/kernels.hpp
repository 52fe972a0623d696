// SPDX-License-Identifier: Apache-2.0
// The entry points of edges and corners.
#pragma once

#include "device/bit_plane.hpp"
#include "device/gradient_args.hpp"
#include "device/list.hpp"

namespace cv::warpcv::detail {

struct CannyJob {
    device::GradientSource source;
    device::Aperture aperture;
    device::Border border;
    bool squares;    ///< Whether a magnitude is the sum of the squares, not of the absolute values.
    float low, high; ///< In those terms.
    device::RunForest weak;
    device::BitPlane strong;
    device::Plane edges;
};

/// Four launches.
cudaError_t launchCanny(const CannyJob& job, cudaStream_t stream);

/// The widest block whose derivatives a tile takes for itself.
constexpr int kMaxTiledCornerBlock = 16;

struct CornerJob {
    device::GradientSource source; ///< 8U or 32F; given derivatives are 32F.
    device::Aperture aperture;
    device::Border border;
    float scale; ///< Of the derivatives.
    int block;
    bool harris;
    float k;
    device::Plane responses;
};

cudaError_t launchCornerResponses(const CornerJob& job, cudaStream_t stream);

/// From the keys of corners to pairs of floats.
struct CornerPointsJob {
    const uint8_t* keys;
    uint8_t* points;
    int count;
    unsigned cols;
};

cudaError_t launchCornerPoints(const CornerPointsJob& job, cudaStream_t stream);

} // namespace cv::warpcv::detail
