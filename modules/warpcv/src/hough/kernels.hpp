// SPDX-License-Identifier: Apache-2.0
// The entry points of the Hough detectors. Each makes one launch.
//
// Votes are 32-bit cells, which start as 0. A list of points holds PackedPoints.
#pragma once

#include "device/gradient_args.hpp"
#include "peaks/kernels.hpp"

#include <cstdlib>

namespace cv::warpcv::detail {

constexpr int kMaxHoughSide = 65535;
constexpr int kMaxHoughCells = 1 << 30;

/// The most bins of a histogram in shared memory.
constexpr int kMaxSharedBins = 12000;

/// Their bits compare in reading order.
struct PackedPoint {
    uint32_t bits;

    __host__ __device__ static PackedPoint at(unsigned x, unsigned y) { return {y << 16 | x}; }

    __host__ __device__ int x() const { return static_cast<int>(bits & 0xFFFF); }
    __host__ __device__ int y() const { return static_cast<int>(bits >> 16); }
};

/// Appends the bytes that are not 0.
cudaError_t launchListPoints(const device::Image& image, const device::List& points,
                             cudaStream_t stream);

/// A row of votes for each angle, and a column for each distance.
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

/// From the keys of peaks to the two rows that the detector gives.
struct LineReport {
    LineSpace space;
    const uint8_t* keys;
    device::Image rows;
};

cudaError_t launchReportLines(const LineReport& report, cudaStream_t stream);

/// A segment in one key, by which the longest sorts first. From the top: its length, its first
/// pixel's number, whether it is steep, whether it runs backwards, and how far it moves sideways.
struct Segment {
    int x, y, dx, dy;

    __host__ __device__ device::Key key(int cols) const
    {
        const bool steep = abs(dy) > abs(dx);
        const int along = steep ? dy : dx;
        const uint64_t pixel = static_cast<uint64_t>(y) * cols + x;
        const uint64_t way = (steep ? 2 : 0) + (along < 0 ? 1 : 0);
        return static_cast<uint64_t>(abs(along)) << 48 | pixel << 18 | way << 16 |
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
    device::List lines; ///< The keys of peaks.
    int leastLength, widestGap;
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
    int leastRadius, greatestRadius;
};

cudaError_t launchCentreVotes(const CircleSpace& space, cudaStream_t stream);

/// A circle's key is the inverted number of its centre, and then its votes and its radius.
struct RadiusSearch {
    static constexpr int kRadiusBits = 14;

    CircleSpace space;
    const uint8_t* centres; ///< Pairs of floats.
    int count;
    int leastVotes;
};

cudaError_t launchFindRadii(const RadiusSearch& search, const device::List& found,
                            cudaStream_t stream);

} // namespace cv::warpcv::detail
