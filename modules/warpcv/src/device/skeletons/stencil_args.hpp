// SPDX-License-Identifier: Apache-2.0
// The arguments of the stencil kernels, which compute each element from its neighbours.
#pragma once

#include "device/core/operands.hpp"
#include "device/core/small_divisor.hpp"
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
    double constant[kMaxChannels]; ///< The border, which need not fit the source's depth.
    int spansOffset, tableBytes;
    const uint8_t* farTable; ///< The table in global memory, or null if it is in nearTable.
    alignas(double) uint8_t nearTable[kNearBytes];

    __device__ const uint8_t* table() const { return farTable != nullptr ? farTable : nearTable; }
};

/// The work of one block of stencil_tile.cuh, and its layout in shared memory. Offsets and steps
/// count floats.
struct StencilTile {
    static constexpr int kThreads = 256;

    /// The results that a thread accumulates in either pass.
    static constexpr int kRun = 16;

    /// In the horizontal pass, this many neighbouring lanes take the same run of consecutive rows.
    static constexpr int kRowsTogether = 8;

    /// The taps in a piece of an unweighted sum. Their sum is exact for 16-bit elements.
    static constexpr int kSumPiece = 128;

    /// BothAxes stages a separable stencil's whole window at once. The others have one run for each
    /// thread, and stage the window in pieces. Across has one layer, and Down has one column.
    enum class Form { BothAxes, Across, Down };

    Form form;
    int pixels, rows;         ///< Multiples of kRun.
    int pieceCols, pieceRows; ///< In taps.
    int weightStep;           ///< From one row of the horizontal pass's weights to the next.
    int downWeights;          ///< The offset of the vertical pass's weights.
    int offset, step;         ///< Of the staged rows, which the horizontal pass overwrites.
    int planeStep;            ///< From one channel of a staged row to the next.
    SmallDivisor channels, elements, runsOfChannel, runsOfRow, stagingWarps;
    int sharedBytes;
};

/// StencilJob's doubles, as the kernels that compute in float need them.
struct StencilFloats {
    float scale;
    float constant[kMaxChannels];
};

/// The job of filters/light.cu.
struct LightStencilJob {
    static constexpr int kMaxSide = 7;

    Neighbourhood around;
    StencilFloats floats;
    uint32_t taken[kMaxSide]; ///< A bit for each tap of a row.
    uint32_t layerEnds;       ///< A bit for each row after which the vertical pass takes a value.
    float across[kMaxSide][kMaxSide];
    float down[kMaxSide];

    /// The side of the kernel that serves.
    __host__ __device__ int side() const
    {
        const int longer = around.cols > around.rows ? around.cols : around.rows;
        return longer < 3 ? 3 : longer | 1;
    }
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
