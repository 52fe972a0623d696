// SPDX-License-Identifier: Apache-2.0
// What the host tells the kernels that make each element from its neighbours.
#pragma once

#include "device/operands.hpp"

namespace cv::warpcv::device {

/// The images, and the rectangle of pixels around each one that its result depends on.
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

enum class Fold { Weighted, Sum, Least, Greatest };

/// Consecutive taps in one row of a neighbourhood.
struct Span {
    int row, first, length;
};

/// A stencil folds the taps of its spans, and then `layers` such results from one row after
/// another. So a separable filter has one span, and any other has one layer.
///
/// Its table holds the weights, if it has any, and then the spans. The weights are those of each
/// span's taps and then of the layers, in the type that the kernel computes in.
struct StencilJob {
    static constexpr int kNearBytes = 1280;

    Neighbourhood around;
    int spans, layers;
    double scale;                  ///< Of a Sum.
    double constant[kMaxChannels]; ///< For the direct kernel, which needs no pixel to hold it.
    int spansOffset, tableBytes;
    const uint8_t* farTable; ///< Null: it is below.
    alignas(double) uint8_t nearTable[kNearBytes];

    __device__ const uint8_t* table() const { return farTable != nullptr ? farTable : nearTable; }
};

/// The work of one block of stencil_tile.cuh, and its layout in shared memory.
struct StencilTile {
    static constexpr int kThreads = 256;

    /// One more than a multiple of 4, so that with any number of channels, the runs of floats that
    /// a warp walks lie in different banks.
    static constexpr int kAcrossRun = 13;
    static constexpr int kRowsTogether = 8;
    static constexpr int kAcrossSlots = kThreads / kRowsTogether;

    static constexpr int kDownWidth = 4;
    static constexpr int kDownRun = 8;

    int elements, rows; ///< No more than give each thread one run down.
    int runs;           ///< Across, in a row.
    int offset, step;   ///< Of the staged rows, which their folded values then replace.
    int sharedBytes;
};

/// For byte_stencil.cuh: a centred square, with as many of these as its rule has use for.
struct ByteStencilJob {
    static constexpr int kLongestSide = 5;
    static constexpr int kRowsPerThread = 8;

    /// Bytes are multiplied as subnormal floats, so the weights that meet them carry kLift, and the
    /// scale makes up the rest of 2^149. That rounds alike for weights within kWeightRange of 1.
    static constexpr float kLift = 0x1p100F;
    static constexpr float kFinalLift = 0x1p49F;
    static constexpr float kWeightRange = 0x1p24F;

    Neighbourhood around;
    float weights[kLongestSide * kLongestSide];
    float scale;
    uint32_t taken[kLongestSide * kLongestSide]; ///< 1 or 0 for each tap.
    uint32_t flip;                               ///< All ones turn the greatest into the least.
};

} // namespace cv::warpcv::device
