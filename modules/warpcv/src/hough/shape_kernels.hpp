// SPDX-License-Identifier: Apache-2.0
// The entry points of the generalised Hough detectors. Angles are in radians.
#pragma once

#include "hough/kernels.hpp"

#include <cstring>

namespace cv::warpcv::detail {

constexpr float kFullTurn = 6.2831853F;
constexpr int kMaxLevels = 65535;

/// An edge pixel and the angle of its gradient, as a key that sorts in reading order.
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

/// Those whose gradient has a direction.
cudaError_t launchOrientPoints(const EdgePoints& edges, const device::List& found,
                               cudaStream_t stream);

/// The items of a table that belong to one level of angle. There are `levels + 1` of these.
struct alignas(8) LevelRange {
    unsigned first, count;
};

struct LevelTable {
    const uint8_t* ranges;
    const uint8_t* items;
    int levels;

    __host__ __device__ float levelsPerRadian() const
    {
        return static_cast<float>(levels) / kFullTurn;
    }
};

/// The table's items are the template's points less its centre, as pairs of floats.
struct BallardJob {
    EdgePoints edges;
    LevelTable offsets;
    device::Image votes;
    float cellsPerPixel;
};

cudaError_t launchBallardVotes(const BallardJob& job, cudaStream_t stream);

/// Two edge pixels whose gradients differ by the chosen angle. Its level is by the angle between
/// the first gradient and the line that joins them, which no turn or scale changes.
struct alignas(16) PointPair {
    PackedPoint first, second;
    float angle; ///< Of the first gradient.
    float distance;
};

/// A level keeps its first `limit` pairs in reading order. So that few others are listed, they are
/// first counted for each of kPairBands bands of the first point.
struct PairSearch {
    static constexpr int kPairBands = 256;
    static constexpr int kIndexBits = 24;

    const uint8_t* points; ///< The sorted keys of OrientedPoints.
    int count;
    float turn, tolerance, farthest;
    int levels, limit;
    device::Image counts; ///< A row for each band, and a column for each level.
};

/// Two launches, which leave in `counts` how many pairs the earlier bands have.
cudaError_t launchCountPairs(const PairSearch& search, cudaStream_t stream);

cudaError_t launchListPairs(const PairSearch& search, const device::List& found,
                            cudaStream_t stream);

/// From the sorted keys of that list to a LevelTable of PointPairs.
struct PairTableJob {
    PairSearch search;
    const uint8_t* keys;
    int count;
    uint8_t* ranges;
    uint8_t* pairs;
};

cudaError_t launchTabulatePairs(const PairTableJob& job, cudaStream_t stream);

/// Every pair of the template meets every pair of the image that is on its level.
struct PairMeeting {
    LevelTable templ, image;
};

/// Bins of `step`, centred from `least` on, in one row of `votes`.
struct Binning {
    float least, most, step;
    device::Image votes;
};

/// Pairs agree if the image's is turned from the template's by `angle`, or up to `tolerance` more.
struct Turn {
    float angle, tolerance;
};

cudaError_t launchAngleVotes(const PairMeeting& meeting, const Binning& bins, cudaStream_t stream);

cudaError_t launchScaleVotes(const PairMeeting& meeting, Turn turn, const Binning& bins,
                             cudaStream_t stream);

struct Pose {
    Turn turn;
    float2 centre;   ///< Of the template.
    float2 rotation; ///< The cosine and the sine, times the scale.
    float cellsPerPixel;
    device::Image votes;
};

cudaError_t launchPlaceVotes(const PairMeeting& meeting, const Pose& pose, cudaStream_t stream);

} // namespace cv::warpcv::detail
