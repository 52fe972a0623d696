// SPDX-License-Identifier: Apache-2.0
// The entry points of the reductions. Each makes one launch, but for the integral's two.
#pragma once

#include "device/reduce_args.hpp"

namespace cv::warpcv::detail {

/// Where a reduction's numbers go.
struct Report {
    device::Elements values;    ///< One after another, a step apart.
    device::Elements locations; ///< Likewise, if they are wanted.

    /// If there is room for Coefficients here, it gets those that take the norm to `low`, or the
    /// range to `low` and `high`, and no values are written.
    uint8_t* coefficients;
    double low, high;

    double emptyMinimum; ///< The minimum of no elements. The maximum is its negative.
};

struct ReduceLaunch {
    device::ReduceInput input; ///< With a second image, it has one channel.
    device::ReduceRoom room;   ///< Without it, one block does all the work.
    int channels;              ///< 1 to 4.
    Report report;
    bool generic; ///< See Overrides.
    cudaStream_t stream;
};

/// A value for each channel; for MeanAndDeviation, the means and then the deviations.
enum class Moment { Sum, AbsoluteSum, SquareSum, RootOfSquareSum, MeanAndDeviation };

cudaError_t launchMoments(const ReduceLaunch& launch, Moment moment);

// These have one channel.

/// The minimum and the maximum, with the index of the first of each.
cudaError_t launchRange(const ReduceLaunch& launch);
cudaError_t launchLargestMagnitude(const ReduceLaunch& launch);
cudaError_t launchCountNonZero(const ReduceLaunch& launch);

/// From an image to another.
struct FoldLaunch {
    device::Elements src, dst;
    int cols, rows, channels; ///< Of the source.
    bool generic;
    cudaStream_t stream;
};

enum class Fold { Sum, Mean, Greatest, Least, SquareSum };

/// Into one row, for any number of channels.
cudaError_t launchFoldDown(const FoldLaunch& launch, Fold fold);

/// Into one column.
cudaError_t launchFoldAcross(const FoldLaunch& launch, Fold fold);

/// `dst` is a pixel larger each way. It is 64F, or 32S for the plain sums of 8U.
cudaError_t launchIntegral(const FoldLaunch& launch, bool squares);

struct WindowLaunch {
    device::Image sums; ///< 32S, of the size of the other two.
    device::Plane squareSums, deviations;
    int left, top, width, height;
    cudaStream_t stream;
};

cudaError_t launchWindowDeviations(const WindowLaunch& launch);

} // namespace cv::warpcv::detail
