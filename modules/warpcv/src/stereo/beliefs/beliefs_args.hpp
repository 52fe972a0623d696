// SPDX-License-Identifier: Apache-2.0
// Belief propagation, after P. Felzenszwalb and D. Huttenlocher, "Efficient belief propagation for
// early vision", 2006, and its constant-space form, after Q. Yang, L. Wang and N. Ahuja, 2010.
//
// Both go from the coarsest level of a pyramid to the finest. In each pass, the pixels of one
// colour of a checkerboard send a message to their four neighbours. Pixels on the rim send only
// zeros.
#pragma once

#include "device/core/operands.hpp"

#include <cuda_runtime_api.h>

namespace cv::warpcv::device {

constexpr int kMaxBeliefDisparities = 2048;
constexpr int kMaxBeliefLevels = 16;
constexpr int kMaxSparseDisparities = 4096;
constexpr int kMaxSparseLevels = 8;
constexpr int kMaxSparsePlanes = 1024;

/// Messages are named by the way that they travel: up, down, left or right.
constexpr int kDirections = 4;

/// Lists of costs are padded to whole quads, and move a quad at a time.
constexpr int kQuad = 4;

struct LevelSize {
    int cols, rows;

    __host__ __device__ size_t pixels() const { return size_t{1} * cols * rows; }
    __host__ __device__ size_t indexOf(int x, int y) const { return size_t{1} * y * cols + x; }
    __host__ __device__ bool isInterior(int x, int y) const
    {
        return x > 0 && x < cols - 1 && y > 0 && y < rows - 1;
    }
};

struct MatchingCosts {
    Plane left, right;
    int channels;
    float weight;
    float mostDifference;
};

struct Smoothness {
    float perStep, most;
};

struct BeliefLevel : LevelSize {
    uint8_t* costs; ///< The finest level has none: they are computed where they are needed.

    /// Four for each pixel, in the sender's place. The finest level has only one for each pair of
    /// neighbours, which an answer overwrites.
    uint8_t* messages;
};

struct BeliefJob {
    MatchingCosts matching;
    Plane givenCosts; ///< Its data is null if the costs come from the images.
    Smoothness smoothness;
    int disparities;
    bool areShorts; ///< The type of costs and messages. If not, they are floats.
    int passes;
    int levelCount;
    BeliefLevel levels[kMaxBeliefLevels];
    Plane disparity; ///< 16S.

    __host__ __device__ int pitch() const { return (disparities + kQuad - 1) / kQuad * kQuad; }
};

struct SparseLevel : LevelSize {
    int planes;           ///< A pixel's candidates.
    uint8_t* costs;       ///< Floats.
    uint8_t* disparities; ///< 16 bits.
    uint8_t* messages;    ///< Floats: four lists for each pixel, in the sender's place.

    __host__ __device__ unsigned pitch() const { return (planes + kQuad - 1U) / kQuad * kQuad; }
    __host__ __device__ unsigned halfRow() const { return (cols + 1U) / 2; }

    /// A row's even pixels come before its odd ones, so that a pass uses whole cache lines.
    __host__ __device__ unsigned slotOf(unsigned x, unsigned y) const
    {
        return (2 * y + x % 2) * halfRow() + x / 2;
    }

    /// The elements in a list for each pixel.
    __host__ __device__ size_t elements() const { return size_t{pitch()} * slotOf(0, rows); }

    __host__ __device__ uint8_t* costsAt(int x, int y) const
    {
        return costs + size_t{slotOf(x, y)} * (pitch() * unsigned{sizeof(float)});
    }
    __host__ __device__ uint8_t* disparitiesAt(int x, int y) const
    {
        return disparities + size_t{slotOf(x, y)} * (pitch() * unsigned{sizeof(uint16_t)});
    }
    __host__ __device__ uint8_t* messageFrom(int x, int y, int direction) const
    {
        return messages +
               size_t{slotOf(x, y) * kDirections + direction} * (pitch() * unsigned{sizeof(float)});
    }
};

/// The constant-space method at one level.
struct SparseJob {
    MatchingCosts matching;
    Smoothness smoothness;
    int minDisparity, disparities;
    bool prefersLocalMinima;
    bool rounds; ///< Whether values are rounded as if they were stored in 16 bits.
    int halvings;
    SparseLevel level;
    SparseLevel coarser; ///< It has no planes at the coarsest level.
};

} // namespace cv::warpcv::device

namespace cv::warpcv::detail {

/// Sums the costs of the next finer level.
cudaError_t launchCoarserCosts(const device::BeliefJob& job, int level, cudaStream_t stream);

/// On the finest level, the last pass also chooses the disparities of its colour. One more pass
/// then does only that, for the other colour.
cudaError_t launchBeliefPass(const device::BeliefJob& job, int level, int pass,
                             cudaStream_t stream);

cudaError_t launchCandidates(const device::SparseJob& job, cudaStream_t stream);
cudaError_t launchSparsePass(const device::SparseJob& job, int pass, cudaStream_t stream);
cudaError_t launchSparseVerdicts(const device::SparseJob& job, const device::Plane& disparity,
                                 cudaStream_t stream);

} // namespace cv::warpcv::detail
