// SPDX-License-Identifier: Apache-2.0
// The arguments of the stencil kernels, which compute each element from its neighbours.
#pragma once

#include "device/core/operands.hpp"
#include "device/core/subnormal_scale.hpp"

namespace cv::warpcv::device {

/// A stencil's images and borders, and the window of source pixels that each result depends on.
struct Neighbourhood {
    Image src;
    Elements dst;
    int depth, channels; ///< Of `src`.
    int cols, rows;
    int anchorX, anchorY;
    Border across, down;
    BytePattern constant;

    __host__ __device__ int rowElements() const { return src.cols * channels; }
    __host__ __device__ int pixelBytes() const { return channels << sizeShift(depth); }
};

enum class StencilOp { Weighted, Sum, Minimum, Maximum };

/// Consecutive taps in one row of a neighbourhood.
struct TapSpan {
    int row, first, length;
};

/// A stencil has two passes. The horizontal pass reduces the taps of all the spans to one value,
/// and the vertical pass reduces `layers` such values from consecutive rows. So a separable filter
/// has one span, and any other has one layer.
///
/// The table holds the weights, if there are any, and then the spans. The weights are those of each
/// span's taps and then those of the layers, in the type that the kernel computes in.
struct StencilJob {
    static constexpr int kNearBytes = 1280;

    Neighbourhood around;
    int spans, layers;
    double scale;                  ///< Multiplies the result of a Sum.
    double constant[kMaxChannels]; ///< The direct kernel's border: need not fit the source's depth.
    int spansOffset, tableBytes;
    const uint8_t* farTable; ///< The table in global memory, or null if it is in nearTable.
    alignas(double) uint8_t nearTable[kNearBytes];

    __device__ const uint8_t* table() const { return farTable != nullptr ? farTable : nearTable; }
};

/// The work of one block of stencil_tile.cuh, and its layout in shared memory.
struct StencilTile {
    static constexpr int kThreads = 256;

    /// The results of one thread in the horizontal pass. It is one more than a multiple of 4, so
    /// that a warp's runs of floats have no bank conflicts with any number of channels.
    static constexpr int kHorizontalRun = 13;
    static constexpr int kRowsTogether = 8;
    static constexpr int kHorizontalSlots = kThreads / kRowsTogether;

    static constexpr int kVerticalWidth = 4;
    static constexpr int kVerticalRun = 8;

    int elements, rows; ///< Small enough that each thread has at most one vertical run.
    int runs;           ///< The number of horizontal runs in a row.
    int offset, step;   ///< Of the staged rows, which the horizontal pass overwrites.
    int sharedBytes;
};

/// The job of filters/byte_stencil.cuh, for a centred square. A rule reads only the fields it
/// needs.
struct ByteStencilJob {
    static constexpr int kMaxSide = 5;
    static constexpr int kRowsPerThread = 8;

    /// Bytes are multiplied as subnormal floats. That rounds like ordinary arithmetic if each
    /// non-zero weight's absolute value is within this factor of 1.
    static constexpr float kWeightRange = 0x1p24F;

    Neighbourhood around;
    float weights[kMaxSide * kMaxSide];
    float scale;
    uint32_t taken[kMaxSide * kMaxSide]; ///< 1 or 0 for each tap.
    uint32_t flip;                       ///< All ones for a minimum, and 0 for a maximum.
};

/// A small stencil, as a stage of a fused kernel.
struct StencilStage {
    static constexpr int kMaxSide = 5;

    Neighbourhood around;
    float weights[kMaxSide * kMaxSide + 1]; ///< As in StencilJob's table.
    float scale;
    uint32_t taken; ///< A bit for each tap, row by row.
};

} // namespace cv::warpcv::device
