// SPDX-License-Identifier: Apache-2.0
// The arguments of the kernel for erosion and dilation by a shape (shapes.cu).
//
// A shape is a set of vertical runs of taps. A block stages its source, and then grows it: each
// staged element becomes the extreme of the run of elements that starts there. Once that run is as
// long as one of the shape's, a single read takes all of its taps.
#pragma once

#include "device/access/staging_layout.hpp"
#include "device/skeletons/stencil_args.hpp"

namespace cv::warpcv::device {

struct alignas(8) ShapeStep {
    enum class Action : uint16_t {
        Stage, ///< Stages the source of the piece of the shape whose corner is (x, y).
        Grow,  ///< Lengthens the runs by `count`, which is at most their length.
        Take   ///< Takes `count` runs side by side, from (x, y) of the piece.
    };

    Action action;
    uint16_t count, x, y;
};

struct ShapeJob {
    static constexpr int kMaxThreads = 256;
    static constexpr int kNearSteps = 128;

    /// An odd number of words for each thread avoids bank conflicts.
    static constexpr int kBytesPerThread = 12;
    static constexpr int kRowsPerThread = 4;

    Neighbourhood around;
    int pieceCols, pieceRows;
    int stagingStep;
    int stepCount;
    const uint8_t* farSteps; ///< The steps in global memory, or null if they are in nearSteps.
    ShapeStep nearSteps[kNearSteps];
};

} // namespace cv::warpcv::device
