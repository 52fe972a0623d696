// SPDX-License-Identifier: Apache-2.0
// The entry points of the generalised Hough detectors. Angles are in radians. As in OpenCV, a level
// is one bin of a quantised angle.
#pragma once

#include "imgproc/hough/hough_launch.hpp"

#include <cstring>

namespace cv::warpcv::detail {

constexpr float kFullCircle = 6.2831853F;
constexpr int kMaxLevels = 65535;

/// An edge pixel and the angle of its gradient. As keys, these sort in raster order.
struct OrientedPoint {
    PackedPoint point;
    float angle;

    __host__ __device__ static OrientedPoint of(device::Key key)
    {
        OrientedPoint oriented{{~device::highHalf(key)}, 0};
        const uint32_t bits = device::lowHalf(key);
        memcpy(&oriented.angle, &bits, sizeof bits);
        return oriented;
    }
};

/// Appends the key of an OrientedPoint for each edge pixel whose gradient is not zero.
cudaError_t launchOrientPoints(const EdgePoints& edges, const device::List& found,
                               cudaStream_t stream);

/// The range of a table's items that belong to one level. A table has `levels + 1` ranges.
struct alignas(8) LevelRange {
    unsigned first, count;
};

/// Items grouped by level, such as Ballard's R-table.
struct LevelTable {
    const uint8_t* ranges;
    const uint8_t* items;
    int levels;

    __host__ __device__ float levelsPerRadian() const
    {
        return static_cast<float>(levels) / kFullCircle;
    }
};

/// The table's items are the template's points relative to its centre, as pairs of floats.
struct BallardJob {
    EdgePoints edges;
    LevelTable offsets;
    device::Image votes;
    float cellsPerPixel;
};

cudaError_t launchBallardVotes(const BallardJob& job, cudaStream_t stream);

/// Two edge pixels whose gradient directions differ by the angle xi. The pair's level comes from
/// the angle between the first gradient and the line that joins the pixels, which is invariant to
/// rotation and scale.
struct alignas(16) PointPair {
    PackedPoint first, second;
    float angle; ///< The direction of the first gradient.
    float distance;
};

/// Each level keeps its first `limit` pairs in raster order. To avoid listing many more than that,
/// the first points are split into kPairBands bands, and each band's pairs are counted beforehand.
struct PairSearch {
    static constexpr int kPairBands = 256;
    static constexpr int kIndexBits = 24;

    const uint8_t* points; ///< The sorted keys of OrientedPoints.
    int count;
    float xi, tolerance, maxDistance;
    int levels, limit;
    device::Image counts; ///< A row for each band, and a column for each level.
};

/// Launches two kernels. They leave in `counts` each level's exclusive prefix sum over the bands.
cudaError_t launchCountPairs(const PairSearch& search, cudaStream_t stream);

cudaError_t launchListPairs(const PairSearch& search, const device::List& found,
                            cudaStream_t stream);

/// Builds a LevelTable of PointPairs from the sorted keys that launchListPairs found.
struct PairTableJob {
    PairSearch search;
    const uint8_t* keys;
    int count;
    uint8_t* ranges;
    uint8_t* pairs;
};

cudaError_t launchTabulatePairs(const PairTableJob& job, cudaStream_t stream);

/// Voting compares each pair of the template with every pair of the image on the same level.
struct PairTables {
    LevelTable templ, image;
};

/// Bins of `binWidth`, in one row of `votes`. The first bin is centred on `minValue`.
struct Binning {
    float minValue, maxValue, binWidth;
    device::Image votes;
};

/// Two pairs agree if the image's pair is rotated from the template's by `angle`, or by up to
/// `tolerance` more.
struct PairRotation {
    float angle, tolerance;
};

cudaError_t launchAngleVotes(const PairTables& tables, const Binning& bins, cudaStream_t stream);

cudaError_t launchScaleVotes(const PairTables& tables, PairRotation rotation, const Binning& bins,
                             cudaStream_t stream);

struct Pose {
    PairRotation rotation;
    float2 centre;         ///< The template's centre.
    float2 scaledRotation; ///< The angle's cosine and sine, times the scale.
    float cellsPerPixel;
    device::Image votes;
};

cudaError_t launchPositionVotes(const PairTables& tables, const Pose& pose, cudaStream_t stream);

} // namespace cv::warpcv::detail
