// SPDX-License-Identifier: Apache-2.0
// The entry points of the Hough detectors. Each makes one launch.
//
// An accumulator (`votes`) has 32-bit cells, which must start at 0. A list of points holds
// PackedPoints.
#pragma once

#include "device/sampling/gradient_args.hpp"
#include "ranking/ranking_launch.hpp"

#include <cstdlib>

namespace cv::warpcv::detail {

constexpr int kMaxHoughSide = 65535;
constexpr int kMaxHoughCells = 1 << 30;

/// The maximum number of bins of a histogram in shared memory.
constexpr int kMaxSharedBins = 12000;

/// A point in 32 bits. Comparing `bits` orders points in raster order.
struct PackedPoint {
    uint32_t bits;

    __host__ __device__ static PackedPoint at(unsigned x, unsigned y) { return {y << 16 | x}; }

    __host__ __device__ int x() const { return static_cast<int>(bits & 0xFFFF); }
    __host__ __device__ int y() const { return static_cast<int>(bits >> 16); }
};

/// Stream compaction: appends the coordinates of an 8-bit image's non-zero pixels to `points`.
cudaError_t launchListPoints(const device::Image& image, const device::List& points,
                             cudaStream_t stream);

/// The accumulator for lines. It has a row for each angle and a column for each distance.
struct LineSpace {
    device::Image image, votes;
    float rho, theta;

    __host__ __device__ float distanceOf(int column) const
    {
        return (static_cast<float>(column) - static_cast<float>(votes.cols - 1) / 2) * rho;
    }

    __host__ __device__ float angleOf(int row) const { return static_cast<float>(row) * theta; }
};

cudaError_t launchLineVotes(const LineSpace& space, const device::List& points,
                            cudaStream_t stream);

/// Converts the keys of peaks to the detector's output: a row of (rho, theta) and a row of votes.
struct LineReport {
    LineSpace space;
    const uint8_t* keys;
    device::Image rows;
};

cudaError_t launchReportLines(const LineReport& report, cudaStream_t stream);

/// A line segment, which packs into a key that sorts the longest first. From the top bit down, the
/// key holds the length along the major axis, the index of the first pixel, whether the major axis
/// is y, whether the segment runs backwards along it, and the offset along the minor axis.
struct Segment {
    int x, y, dx, dy;

    __host__ __device__ device::Key key(int cols) const
    {
        const bool steep = abs(dy) > abs(dx);
        const int along = steep ? dy : dx;
        const uint64_t pixel = static_cast<uint64_t>(y) * cols + x;
        const uint64_t direction = (steep ? 2 : 0) + (along < 0 ? 1 : 0);
        return static_cast<uint64_t>(abs(along)) << 48 | pixel << 18 | direction << 16 |
               static_cast<uint16_t>(steep ? dx : dy);
    }

    static Segment of(device::Key key, int cols)
    {
        const auto pixel = static_cast<int>(key >> 18 & (kMaxHoughCells - 1));
        const int along = static_cast<int>(key >> 48) * ((key >> 16 & 1) != 0 ? -1 : 1);
        const int aside = static_cast<int16_t>(key);
        const bool steep = (key >> 17 & 1) != 0;
        return {pixel % cols, pixel / cols, steep ? aside : along, steep ? along : aside};
    }
};

struct SegmentSearch {
    LineSpace space;
    device::List lines; ///< The keys of the accumulator's peaks.
    int minLength, maxGap;
};

cudaError_t launchFindSegments(const SegmentSearch& search, const device::List& found,
                               cudaStream_t stream);

/// Edge pixels, and where to find their gradients.
struct EdgePoints {
    device::Image edges;
    device::List points;
    device::GradientSource gradients;
};

struct CircleSpace {
    EdgePoints edges;
    device::Image votes;
    float cellsPerPixel;
    int minRadius, maxRadius;
};

cudaError_t launchCentreVotes(const CircleSpace& space, cudaStream_t stream);

/// A circle's key holds, from the top bit down, the bitwise complement of its centre's index, its
/// votes, and its radius minus minRadius.
struct RadiusSearch {
    static constexpr int kRadiusBits = 14;

    CircleSpace space;
    const uint8_t* centres; ///< (x, y) pairs of floats.
    int count;
    int minVotes;
};

cudaError_t launchFindRadii(const RadiusSearch& search, const device::List& found,
                            cudaStream_t stream);

} // namespace cv::warpcv::detail
