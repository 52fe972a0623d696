// SPDX-License-Identifier: Apache-2.0
// The kernel entry points that find and sort the detectors' candidates. Each makes one launch.
#pragma once

#include "device/collective/list.hpp"
#include "runtime/launch_shape.hpp"

namespace cv::warpcv::detail {

/// A thread for each item of a list.
inline LaunchShape shapeForItems(int count, int threads, size_t sharedBytes = 0)
{
    return {dim3(divideUp(count, threads)), dim3(threads), sharedBytes};
}

enum class PeakRule {
    /// Greater than the cells to its left and above, and no less than those to its right and below.
    Cross,
    /// Greater than all eight neighbours.
    Strict,
    /// For floats: no less than any of the eight neighbours, and not on the image's edge.
    Corner,
};

/// A peak's key has the bits of its value in the high half, and its cell's index in the low half.
/// For votes the index is inverted, so that ties go to the first cell. For corners they go to the
/// last, as on the CPU.
struct PeakSearch {
    device::Image cells; ///< Ints, or floats for PeakRule::Corner.
    PeakRule rule;
    int threshold; ///< A peak must exceed this.

    // These are for corners, whose threshold is `share` times the float at `strongest`.
    const uint8_t* strongest;
    double share;
    device::Plane mask; ///< May be absent.
};

/// A peak of votes, decoded from its key.
struct Peak {
    __host__ __device__ Peak(device::Key key, unsigned cols)
        : x(static_cast<int>(~device::lowHalf(key) % cols)),
          y(static_cast<int>(~device::lowHalf(key) / cols)),
          votes(static_cast<int>(device::highHalf(key)))
    {
    }

    int x, y;
    int votes;
};

cudaError_t launchFindPeaks(const PeakSearch& search, const device::List& found,
                            cudaStream_t stream);

constexpr unsigned kSortedBatch = 256;
constexpr unsigned kMergedSequences = 8;

/// One pass of the merge sort. Only the first `kept` keys of each sorted sequence are valid.
struct SortJob {
    const uint8_t* from;
    uint8_t* to;
    unsigned count, kept;
    unsigned width; ///< The length of the sequences that are already sorted.
};

/// Sorts each batch of kSortedBatch keys.
cudaError_t launchSortBatches(const SortJob& job, cudaStream_t stream);

/// Merges each group of kMergedSequences sorted sequences into one.
cudaError_t launchMerge(const SortJob& job, cudaStream_t stream);

} // namespace cv::warpcv::detail
