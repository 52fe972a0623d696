// SPDX-License-Identifier: Apache-2.0
#include "features/keypoints/orb_pattern.hpp"

#include <opencv2/core.hpp>

#include <algorithm>
#include <array>
#include <cmath>

namespace cv::warpcv::detail {
namespace {

using Pool = std::array<Point, kOrbPoints>;

/// The learned points, or for any other patch random ones from OpenCV's seed.
Pool poolFor(int patchSize)
{
    static constexpr int8_t kLearned[2 * kOrbPoints] = {
#include "features/keypoints/orb_pattern.inc"
    };
    constexpr int kLearnedPatch = 31;
    RNG random(0x34985739);
    const auto coordinate = [&](int index) {
        return patchSize == kLearnedPatch ? kLearned[index]
                                          : random.uniform(-patchSize / 2, patchSize / 2 + 1);
    };
    Pool pool;
    for (int i = 0; i < kOrbPoints; ++i)
        pool[i] = {coordinate(2 * i), coordinate(2 * i + 1)};
    return pool;
}

/// Draws each group of four from the pool: `tuple` distinct points, and then zeros.
Pool tuplesFrom(const Pool& pool, int tuple)
{
    RNG random(0x12345678);
    Pool drawn{};
    for (Point* group = drawn.data(); group != drawn.data() + kOrbPoints; group += 4) {
        for (Point* next = group; next != group + tuple;) {
            *next = pool[random.uniform(0, kOrbPoints)];
            next += std::find(group, next, *next) == next ? 1 : 0;
        }
    }
    return drawn;
}

/// The rows nearest to the middle follow the circle. The others mirror those about the diagonal, so
/// that the disc is the same when it is turned by a right angle.
void shapeDisc(OrbPattern& pattern)
{
    const int radius = pattern.halfPatch;
    const auto widthAt = [&](int row) {
        return cvRound(std::sqrt(std::max(radius * radius - row * row, 0)));
    };
    const double diagonal = radius * std::sqrt(0.5);
    for (int row = 0; row <= radius; ++row) {
        int width = widthAt(row);
        if (row >= diagonal) {
            for (width = 0; width < radius && widthAt(width + 1) >= row;)
                ++width;
        }
        pattern.halfWidths[row] = static_cast<uint8_t>(width);
    }
}

} // namespace

OrbPattern orbPattern(int patchSize, int tuple)
{
    const Pool points = tuple == 2 ? poolFor(patchSize) : tuplesFrom(poolFor(patchSize), tuple);
    OrbPattern pattern{};
    int furthest = 0;
    for (int i = 0; i < kOrbPoints; ++i) {
        pattern.points[i / 4].offsets[i % 4][0] = static_cast<int8_t>(points[i].x);
        pattern.points[i / 4].offsets[i % 4][1] = static_cast<int8_t>(points[i].y);
        furthest = std::max(furthest, points[i].dot(points[i]));
    }
    pattern.halfPatch = patchSize / 2;
    pattern.reach = std::max(cvFloor(std::sqrt(furthest) + 0.501), pattern.halfPatch);
    pattern.tuple = tuple;
    shapeDisc(pattern);
    return pattern;
}

} // namespace cv::warpcv::detail
