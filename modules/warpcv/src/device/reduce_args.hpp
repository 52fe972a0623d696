// SPDX-License-Identifier: Apache-2.0
// What a reduction of a whole image reads, and where its blocks meet.
#pragma once

#include "device/operands.hpp"

namespace cv::warpcv::device {

constexpr int kMaxReduceThreads = 512;
constexpr size_t kMaxReduceStateBytes = 80;

/// Whole pixels of 1 to 4 channels, in three wide loads.
__host__ __device__ constexpr int reduceRunLength(bool ofBytes)
{
    return ofBytes ? 48 : 12;
}

struct ReduceInput {
    Elements first, second;
    Mask mask;
    int count; ///< Of the elements in a row.
    int rows;
    unsigned runsPerRow, runs; ///< Set by the launch.
};

struct ReduceRoom {
    unsigned* finishedBlocks; ///< 0 between launches.
    uint8_t* states;          ///< For kMaxReduceThreads blocks.
};

} // namespace cv::warpcv::device
