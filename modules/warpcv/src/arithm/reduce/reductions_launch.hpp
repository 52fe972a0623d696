// SPDX-License-Identifier: Apache-2.0
// The reductions' entry points. Each makes one launch, except launchIntegral, which makes two.
#pragma once

#include "runtime/reduce_launch.hpp"

namespace cv::warpcv::detail {

using device::Moment;

cudaError_t launchMoments(const ReduceLaunch& launch, Moment moment);

// The next three treat the image as one channel.

/// Finds the minimum and the maximum, and the index at which each first occurs.
cudaError_t launchRange(const ReduceLaunch& launch);
cudaError_t launchLargestMagnitude(const ReduceLaunch& launch);
cudaError_t launchCountNonZero(const ReduceLaunch& launch);

/// The arguments of a reduction along one axis, or of an integral image.
struct AxisLaunch {
    device::Elements src, dst;
    int cols, rows, channels; ///< These describe the source.
    bool generic;
    cudaStream_t stream;

    /// A narrow and tall image is cut into this many parts, one above the other. If there are
    /// several, `partTotals` must hold a double for each column of each part, and `finishedParts` a
    /// counter that is 0 for each column.
    int parts;
    uint8_t* partTotals;
    unsigned* finishedParts;
};

/// The values are those of cv::ReduceTypes.
enum class AxisReduction { Sum, Mean, Maximum, Minimum, SquareSum };

/// Reduces each column, which gives one row. Takes any number of channels.
cudaError_t launchReduceToRow(const AxisLaunch& launch, AxisReduction operation);

/// Reduces each row, which gives one column.
cudaError_t launchReduceToColumn(const AxisLaunch& launch, AxisReduction operation);

/// `dst` is one pixel wider and taller than `src`. It is 64F, or 32S for the plain sums of 8U.
cudaError_t launchIntegral(const AxisLaunch& launch, bool squares);

struct WindowLaunch {
    device::Image sums; ///< 32S. All three images have this one's size.
    device::Plane squareSums, deviations;
    int left, top, width, height;
    cudaStream_t stream;
};

cudaError_t launchWindowDeviations(const WindowLaunch& launch);

} // namespace cv::warpcv::detail
