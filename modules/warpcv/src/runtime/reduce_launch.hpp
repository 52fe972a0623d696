// SPDX-License-Identifier: Apache-2.0
// A reduction of a whole image, as the host describes it to launch_reduce.cuh.
#pragma once

#include "device/skeletons/reduce_args.hpp"

namespace cv::warpcv::detail {

/// Where a reduction writes its results.
struct Report {
    device::Elements values;    ///< One value in each row.
    device::Elements locations; ///< One location in each row. Null data if not wanted.

    /// If this is not null, the reduction writes Coefficients here in place of the values. They map
    /// the norm to `low`, or the minimum and maximum to `low` and `high`.
    uint8_t* coefficients;
    double low, high;

    double emptyMinimum; ///< The minimum of no elements. The maximum is its negative.
};

struct ReduceLaunch {
    device::ReduceInput input;     ///< With a second image, `channels` must be 1.
    device::ReduceScratch scratch; ///< If it is null, one block does all the work.
    int channels;                  ///< 1 to 4.
    Report report;
    bool generic; ///< See Overrides::genericKernels.
    cudaStream_t stream;
};

} // namespace cv::warpcv::detail
