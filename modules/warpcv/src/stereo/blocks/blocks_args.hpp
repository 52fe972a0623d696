// SPDX-License-Identifier: Apache-2.0
// Block matching by sums of squared differences.
//
// With pixels centred on 0, that sum is the left window's energy, plus the right window's, minus
// twice their product. The first is the same for every disparity, so a *cost* leaves it out.
#pragma once

#include "device/core/image.hpp"

#include <cuda_runtime_api.h>

namespace cv::warpcv::device {

constexpr int kMaxBlockDisparities = 256;
constexpr int kMaxBlockSize = 51;
constexpr int kMaxPrefilterSize = 255;

/// Disparities come in batches. As in cv::cuda, a tie goes to the first batch, and to the last
/// disparity in it.
constexpr int kBatchDisparities = 8;

/// A cost and its disparity, packed so that the least value wins.
struct BlockMatch {
    unsigned long long bits;

    __device__ static BlockMatch of(int cost, int batch, int fromLast)
    {
        return {static_cast<unsigned long long>(cost + kBias) << 8 |
                static_cast<unsigned>(batch * kBatchDisparities + fromLast)};
    }

    /// It loses to any match.
    __device__ static BlockMatch none() { return {~0ULL}; }

    __device__ bool exists() const { return static_cast<long long>(bits) >= 0; }
    __device__ int cost() const { return static_cast<int>(bits >> 8) - kBias; }
    __device__ int disparity() const
    {
        return static_cast<int>(bits & 0xFF) ^ (kBatchDisparities - 1);
    }

    /// More than any window's energy.
    static constexpr int kBias = 1 << 26;
};

struct BlocksJob {
    int cols, rows;
    int disparities, radius;
    Plane images[2];   ///< The left and the right, after any prefilter.
    Plane energies[2]; ///< Ints. The left one is needed only with `rivals`.
    Plane winners;     ///< BlockMatches.
    Plane rivals;      ///< The best of those that are not next to the winner. Its data may be null.

    /// A pixel has an answer if every window that it needs is inside the images.
    bool hasAnswers() const { return cols > disparities + 2 * radius && rows > 2 * radius; }
};

} // namespace cv::warpcv::device

namespace cv::warpcv::detail {

struct PrefilterJob {
    device::Plane sources[2], results[2];
    int cols, rows;
    int cap;
};

cudaError_t launchSobelPrefilter(const PrefilterJob& job, cudaStream_t stream);
cudaError_t launchNormalizingPrefilter(const PrefilterJob& job, int size, cudaStream_t stream);

/// It also clears the winners and the rivals.
cudaError_t launchEnergies(const device::BlocksJob& job, cudaStream_t stream);

/// Finds the winners, and then any rivals. Some pixel must have an answer.
cudaError_t launchBlockCosts(const device::BlocksJob& job, cudaStream_t stream);

struct BlockVerdictJob {
    device::BlocksJob blocks;
    device::Plane disparity;
    int textureThreshold;
    float rivalMargin; ///< What the winner's sum is multiplied by.
};

cudaError_t launchBlockVerdicts(const BlockVerdictJob& job, cudaStream_t stream);

} // namespace cv::warpcv::detail
