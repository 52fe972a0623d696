// SPDX-License-Identifier: Apache-2.0
// The entry points that find and sort what the detectors report. Each makes one launch.
#pragma once

#include "device/list.hpp"

namespace cv::warpcv::detail {

enum class PeakRule {
    /// Above the cells to its left and above, and no lower than those to its right and below.
    Cross,
    /// Above all eight neighbours.
    Strict,
    /// For floats: no lower than any of the eight, and not on the rim.
    Corner,
};

/// A peak's key is the bits of its value, and then the number of its cell. For votes that number is
/// inverted, so that ties go to the first cell; for corners they go to the last, as on the CPU.
struct PeakSearch {
    device::Image cells; ///< Of 32 bits.
    PeakRule rule;
    int threshold; ///< A peak is above it.

    // For corners, whose threshold is `share` of the float at `strongest`.
    const uint8_t* strongest;
    double share;
    device::Plane mask; ///< May be absent.
};

cudaError_t launchFindPeaks(const PeakSearch& search, const device::List& found,
                            cudaStream_t stream);

constexpr unsigned kSortedBatch = 2048;

/// Sorts each kSortedBatch keys in place.
cudaError_t launchSortBatches(const device::List& keys, cudaStream_t stream);

/// Merges sorted stretches of `width` keys in pairs. Only the first `kept` of each are valid.
struct MergeJob {
    const uint8_t* from;
    uint8_t* to;
    unsigned count, width, kept;
};

cudaError_t launchMerge(const MergeJob& job, cudaStream_t stream);

} // namespace cv::warpcv::detail
