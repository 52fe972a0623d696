// SPDX-License-Identifier: Apache-2.0
// Non-maximum suppression of oriented boxes, as in Ultralytics. A box is dropped if any better
// candidate overlaps it, whether or not that one is kept. No decision depends on another, so a warp
// takes each candidate, and nothing needs sorting.
#include "device/collective/warp_sums.cuh"
#include "device/core/dependent_launch.cuh"
#include "inference/postprocess/values.cuh"
#include "runtime/device_facts.hpp"
#include "runtime/launch.cuh"

namespace cv::warpcv::detail {
namespace {

using namespace device;

constexpr int kThinningWarps = 8;
constexpr int kRivalsInFlight = 4;

/// A box, as the Gaussian that has its moments.
struct Gaussian {
    float x, y, varianceX, varianceY, covariance;

    __device__ float determinant() const
    {
        return fmaxf(varianceX * varianceY - covariance * covariance, 0.F);
    }
};

struct Rival {
    uint64_t rank;
    int group;
    Gaussian shape;

    __device__ static Rival at(const DecodeJob& job, unsigned index)
    {
        const auto word = [&](Entries array) {
            return load<uint32_t>(job.entry(array, blockIdx.y, index));
        };
        const auto number = [&](Entries array) { return __uint_as_float(word(array)); };
        return {uint64_t{word(Entries::Scores)} << 32 | ~word(Entries::Tags),
                static_cast<int>(word(Entries::Group)),
                {number(Entries::CentreX), number(Entries::CentreY), number(Entries::VarianceX),
                 number(Entries::VarianceY), number(Entries::Covariance)}};
    }
};

/// Whether the probabilistic IoU, which is one minus the Hellinger distance, exceeds the threshold.
__device__ bool overlapsLikely(const Gaussian& a, const Gaussian& b, float threshold)
{
    constexpr float kEpsilon = 1e-7F;
    const Gaussian sum{a.x - b.x, a.y - b.y, a.varianceX + b.varianceX, a.varianceY + b.varianceY,
                       a.covariance + b.covariance};
    const float spread = sum.determinant();
    const float apart = 0.25F *
                        (sum.varianceX * sum.y * sum.y + sum.varianceY * sum.x * sum.x -
                         2 * sum.covariance * sum.x * sum.y) *
                        quickReciprocal(spread + kEpsilon);
    // So far apart, the result rounds to 0 or less.
    constexpr float kFar = 40;
    if (apart > kFar)
        return false;
    const float unlike =
        0.5F * logf(spread / (4 * sqrtf(a.determinant() * b.determinant()) + kEpsilon) + kEpsilon);
    const float bhattacharyya = fmaxf(apart + unlike, kEpsilon);
    return 1 - sqrtf(1 - expf(-bhattacharyya) + kEpsilon) > threshold;
}

__device__ bool survives(const DecodeJob& job, const Rival& own, unsigned count)
{
    unsigned better = 0;
    for (unsigned first = 0; first < count; first += kRivalsInFlight * kWarpLanes) {
        Rival rivals[kRivalsInFlight];
#pragma unroll
        for (int i = 0; i < kRivalsInFlight; ++i)
            rivals[i] = Rival::at(job, min(first + i * kWarpLanes + threadIdx.x, count - 1));
        bool suppressed = false;
#pragma unroll
        for (int i = 0; i < kRivalsInFlight; ++i) {
            const bool isBetter =
                first + i * kWarpLanes + threadIdx.x < count && rivals[i].rank > own.rank;
            suppressed =
                suppressed || (isBetter && rivals[i].group == own.group &&
                               overlapsLikely(own.shape, rivals[i].shape, job.limit.threshold));
            better += __popc(__ballot_sync(kEveryLane, isBetter ? 1 : 0));
        }
        if (__ballot_sync(kEveryLane, suppressed ? 1 : 0) != 0 ||
            better >= static_cast<unsigned>(job.maxCandidates))
            return false;
    }
    return true;
}

__global__ void __launch_bounds__(kThinningWarps* kWarpLanes)
    orientedThinningKernel(const __grid_constant__ DecodeJob job)
{
    waitForPreviousKernel();
    const auto count = loadAt<unsigned>(job.counters, blockIdx.y);
    for (unsigned index = blockIdx.x * kThinningWarps + threadIdx.y; index < count;
         index += gridDim.x * kThinningWarps) {
        const Rival own = Rival::at(job, index);
        const auto score = static_cast<uint32_t>(own.rank >> 32);
        const bool kept = score == kImpossibleScore || survives(job, own, count);
        if (threadIdx.x == 0)
            store(job.entry(Entries::Survivors, blockIdx.y, index), kept ? score : 0U);
    }
}

} // namespace

cudaError_t launchOrientedThinning(const DecodeJob& job, cudaStream_t stream)
{
    // The host does not know how long the lists are, so the grid is one that fills the GPU.
    const int resident = deviceFacts().residentThreads() / (2 * kThinningWarps * kWarpLanes);
    const int blocks = std::min(divideUp(static_cast<int>(job.entries), kThinningWarps),
                                divideUp(resident, job.boxes.images));
    return launch<orientedThinningKernel>(
        {dim3(blocks, job.boxes.images), dim3(kWarpLanes, kThinningWarps), 0}, stream, job);
}

} // namespace cv::warpcv::detail
