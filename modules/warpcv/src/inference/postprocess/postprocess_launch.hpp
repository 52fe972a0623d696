// SPDX-License-Identifier: Apache-2.0
// The arguments and entry points of the kernels that read a network's output.
#pragma once

#include "device/core/image.hpp"
#include "inference/postprocess/decode_args.hpp"

#include <algorithm>
#include <cmath>

namespace cv::warpcv::detail {

/// The planes of a network's output, in either layout. Steps are in bytes.
struct Cells {
    const uint8_t* data;
    size_t imageStep, planeStep, rowStep, cellStep;
    int images, planes, cols, rows;
    int depth;
};

/// An image, and where its pixels lie among the cells.
struct BackProjection {
    device::Image dst;
    float toCells[9];      ///< From a pixel's index to a cell's.
    int first[2], last[2]; ///< The first and last cells that are not padding, in x and y.
    float low[2], high[2]; ///< The range of positions, in cells, that the blob covered.

    /// Whether a pixel's column alone decides its column of cells, and likewise its row.
    bool isUpright() const
    {
        return toCells[1] == 0 && toCells[3] == 0 && toCells[6] == 0 && toCells[7] == 0 &&
               toCells[8] == 1;
    }

    /// Whether 32 columns of an upright projection lie over at most 32 columns of cells, even after
    /// rounding, and its rows are as close.
    bool enlarges() const
    {
        return std::max(std::abs(toCells[0]), std::abs(toCells[4])) <= 0.9F && last[0] < 1 << 20 &&
               dst.cols < 1 << 24;
    }
};

enum class MapKind { Image, Classes, Planes, Binary };

struct MapsJob {
    Cells cells;
    bool nearest;
    float outside;
    float threshold; ///< For MapKind::Binary only.
    int depth;       ///< The outputs' depth.
    int tileRows;    ///< For launchUprightClasses only. At most 32.

    // These are for MapKind::Image only. The arrays are in the blob's channel order.
    float inverseScale[device::kMaxChannels], mean[device::kMaxChannels];
    bool swapRB;

    BackProjection images[kOutputsPerLaunch];
};

struct MasksJob {
    Cells prototypes; ///< Its `data`, like the head's, points at the chosen image.
    Head head;
    const uint8_t* detections;
    int slots;
    BackProjection image; ///< The first mask.
};

struct BoxMasksJob {
    Cells prototypes;
    Head head;
    const uint8_t* detections;
    int capacity, slots;
    uint8_t* places;
    uint8_t* words;
    size_t wordsPerImage;
    BackProjection images[kOutputsPerLaunch]; ///< Their `dst` have no memory.
};

/// The public PeakRefinement.
enum class Refinement { Cell, Quarter, Dark };

struct PeaksJob {
    Cells cells;
    device::Plane keypoints;
    Refinement refinement;
    bool alignCorners;
    BatchTransforms transforms;
};

cudaError_t launchMaps(const MapsJob& job, MapKind kind, cudaStream_t stream);

/// These give the same results as launchMaps, faster. Every projection must be upright, and for
/// classes it must also enlarge. For planes, the offsets within one and to the next must fit in 32
/// bits. The planes are shared out among `planeGroups` blocks.
cudaError_t launchUprightPlanes(const MapsJob& job, int planeGroups, cudaStream_t stream);
cudaError_t launchUprightClasses(const MapsJob& job, cudaStream_t stream);

cudaError_t launchMasks(const MasksJob& job, cudaStream_t stream);
cudaError_t launchBoxMasks(const BoxMasksJob& job, cudaStream_t stream);
cudaError_t launchHeatMapPeaks(const PeaksJob& job, cudaStream_t stream);

} // namespace cv::warpcv::detail
