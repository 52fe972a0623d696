// SPDX-License-Identifier: Apache-2.0
// The entry points that find and sort what the detectors report. Each makes one launch.
#pragma once

#include "device/list.hpp"
#include "runtime/launch_shape.hpp"

namespace cv::warpcv::detail {

/// A thread for each item of a list.
inline LaunchShape shapeForItems(int count, int threads, size_t sharedBytes = 0)
{
    return {dim3(divideUp(count, threads)), dim3(threads), sharedBytes};
}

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

/// A peak of votes, from its key.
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
constexpr unsigned kMergedStretches = 8;

/// Only the first `kept` keys of each sorted stretch are valid.
struct SortJob {
    const uint8_t* from;
    uint8_t* to;
    unsigned count, kept;
    unsigned width; ///< Of the stretches that are sorted already.
};

/// Sorts each kSortedBatch keys.
cudaError_t launchSortBatches(const SortJob& job, cudaStream_t stream);

/// Merges each kMergedStretches stretches into one.
cudaError_t launchMerge(const SortJob& job, cudaStream_t stream);

} // namespace cv::warpcv::detail
