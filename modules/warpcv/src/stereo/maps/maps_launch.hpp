// SPDX-License-Identifier: Apache-2.0
// The kernels that work on a map of disparities.
#pragma once

#include "device/core/operands.hpp"

#include <cuda_runtime_api.h>

namespace cv::warpcv::detail {

struct ReprojectionJob {
    device::Elements disparity;
    int cols, rows;
    device::Plane points;
    int channels;
    float q[4][4];
};

cudaError_t launchReprojection(const ReprojectionJob& job, cudaStream_t stream);

/// It keeps 240 times a difference of disparities within an int.
constexpr int kMostColouredDisparities = 1 << 22;

struct ColouringJob {
    device::Elements disparity;
    int cols, rows;
    device::Plane colours;
    int range;
};

cudaError_t launchColouring(const ColouringJob& job, cudaStream_t stream);

/// Copies a map, and filters the pixels of one colour of a checkerboard.
struct EdgeFilterJob {
    device::Elements source;
    int cols, rows;
    device::Plane result;
    device::Plane image;
    int channels;
    int colour;
    int radius;
    int edgeStep; ///< The least step to a neighbour that makes a pixel an edge.
    int mostStep; ///< What a step counts as, at most.

    /// A weight is 2 to the sum of these, times the squared difference of colour and the distance.
    float perColour, perDistance;
};

cudaError_t launchEdgeFilter(const EdgeFilterJob& job, cudaStream_t stream);

} // namespace cv::warpcv::detail
