// SPDX-License-Identifier: Apache-2.0
// The input of a whole-image reduction, and the scratch through which its blocks merge results.
#pragma once

#include "device/core/operands.hpp"

namespace cv::warpcv::device {

constexpr int kMaxReduceThreads = 512;
constexpr size_t kMaxReduceStateBytes = 80;

/// The elements in a run: whole pixels of 1 to 4 channels, read in three vectorised loads.
__host__ __device__ constexpr int reduceRunLength(bool ofBytes)
{
    return ofBytes ? 48 : 12;
}

struct ReduceInput {
    Elements first, second;
    Mask mask;
    int count; ///< The number of elements in a row.
    int rows;
    unsigned runsPerRow, runs; ///< Set by detail::planRuns.
};

struct ReduceScratch {
    unsigned* finishedBlocks; ///< A counter that is 0 between launches.
    uint8_t* states;          ///< Space for the states of kMaxReduceThreads blocks.
};

/// Where a reduction writes its results.
struct Report {
    Elements values;    ///< One value in each row.
    Elements locations; ///< One location in each row. Null data if not wanted.

    /// If this is not null, the reduction writes Coefficients here in place of the values. They map
    /// the norm to `low`, or the minimum and maximum to `low` and `high`.
    uint8_t* coefficients;
    double low, high;

    double emptyMinimum; ///< The minimum of no elements. The maximum is its negative.
};

/// Each gives one value per channel. MeanAndDeviation gives the means and then the deviations.
enum class Moment { Sum, AbsoluteSum, SquareSum, RootOfSquareSum, MeanAndDeviation };

} // namespace cv::warpcv::device
