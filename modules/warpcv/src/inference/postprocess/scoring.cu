// SPDX-License-Identifier: Apache-2.0
// Writes each anchor's best class and its score to the workspace. The score is 0 if the anchor is
// not a candidate, and kImpossibleScore if its values show that the head was misread.
#include "device/core/dependent_launch.cuh"
#include "device/core/threads.cuh"
#include "inference/postprocess/values.cuh"
#include "runtime/launch.cuh"

#include <cfloat>

namespace cv::warpcv::detail {
namespace {

using namespace device;

/// One image has too few anchors to fill a GPU, so several threads share each anchor's classes.
constexpr int kAnchorsPerBlock = 32;
constexpr int kShares = 8;
constexpr int kLoadsInFlight = 10;

struct Best {
    float score;
    int classId;

    __device__ void offer(const Best& other)
    {
        if (other.score > score || (other.score == score && other.classId < classId))
            *this = other;
    }
};

/// Whether a score is outside 0 to 1, with a tolerance for quantised models. NaN does not count: it
/// is merely not a candidate.
__device__ bool isImpossible(float score)
{
    return fabsf(score - 0.5F) > 0.5F + 1.F / 64;
}

__device__ bool isUsable(const Box& box)
{
    return fabsf(box.x) <= FLT_MAX && fabsf(box.y) <= FLT_MAX && box.width >= 0 &&
           box.width <= FLT_MAX && box.height >= 0 && box.height <= FLT_MAX;
}

/// Whether a box is too near the origin, and too small, for the last anchor of any head.
__device__ bool isTiny(const Box& box)
{
    constexpr float kPixels = 8;
    const float largest =
        fmaxf(fmaxf(fabsf(box.x), fabsf(box.y)), fmaxf(fabsf(box.width), fabsf(box.height)));
    return largest > 0 && largest < kPixels;
}

/// Detects a head whose boxes are grid offsets or fractions of the image, and so are all tiny. A
/// real box may be tiny too, but then the last anchor, in the opposite corner, is not.
__device__ bool isNotInPixels(const Head& head, const Box& candidate)
{
    // A shorter list of boxes is not a grid over the image, so its last box can be anywhere.
    constexpr int kMinGridAnchors = 64;
    return head.anchors >= kMinGridAnchors && isTiny(candidate) &&
           isTiny(boxOf(head, anchorOf(head, blockIdx.y, head.anchors - 1)));
}

template <bool IsFloat32>
__device__ Best bestOfShare(const DecodeJob& job, const uint8_t* anchor, int share)
{
    const Head& head = job.head;
    const auto value = [&](int i) {
        return loadValue<IsFloat32>(anchor + i * head.valueStep, head.depth);
    };
    const float objectness = job.objectness ? value(4) : 1.F;
    const int firstScore = job.objectness ? 5 : 4;
    Best best{0, 0};
    bool impossible = isImpossible(objectness);
#pragma unroll 1
    for (int first = share; first < job.classes; first += kShares * kLoadsInFlight) {
        float scores[kLoadsInFlight];
#pragma unroll
        for (int i = 0; i < kLoadsInFlight; ++i)
            scores[i] =
                first + i * kShares < job.classes ? value(firstScore + first + i * kShares) : 0;
#pragma unroll
        for (int i = 0; i < kLoadsInFlight; ++i) {
            best.offer({scores[i] * objectness, first + i * kShares});
            impossible = impossible || isImpossible(scores[i]);
        }
    }
    return impossible ? Best{__uint_as_float(kImpossibleScore), 0} : best;
}

template <bool IsFloat32>
__global__ void __launch_bounds__(kAnchorsPerBlock* kShares)
    scoringKernel(const __grid_constant__ DecodeJob job)
{
    __shared__ Best shares[kShares][kAnchorsPerBlock];
    const Head& head = job.head;
    // Threads are arranged so that the loads coalesce in either layout.
    const bool anchorsAdjoin = head.anchorStep < head.valueStep;
    const int slot = anchorsAdjoin ? threadX() % kAnchorsPerBlock : threadX() / kShares;
    const int share = anchorsAdjoin ? threadX() / kAnchorsPerBlock : threadX() % kShares;
    const unsigned index = blockIdx.x * kAnchorsPerBlock + slot;
    const bool exists = index < static_cast<unsigned>(head.anchors);
    waitForPreviousKernel();
    Box box{};
    if (exists) {
        const uint8_t* anchor = anchorOf(head, blockIdx.y, index);
        if (share == 0)
            box = boxOf(head, anchor);
        shares[share][slot] = bestOfShare<IsFloat32>(job, anchor, share);
    }
    __syncthreads();
    if (!exists || share != 0)
        return;
    Best best = shares[0][slot];
#pragma unroll
    for (int other = 1; other < kShares; ++other)
        best.offer(shares[other][slot]);
    if (best.score > job.scoreThreshold && isNotInPixels(head, box))
        best.score = __uint_as_float(kImpossibleScore);
    const bool isCandidate = (best.score > job.scoreThreshold && isUsable(box)) ||
                             __float_as_uint(best.score) == kImpossibleScore;
    store(job.scoreOf(blockIdx.y, index), isCandidate ? best.score : 0.F);
    store(job.classOf(blockIdx.y, index), best.classId);
}

} // namespace

cudaError_t launchScoring(const DecodeJob& job, cudaStream_t stream)
{
    const LaunchShape shape{dim3(divideUp(job.head.anchors, kAnchorsPerBlock), job.head.images),
                            dim3(kAnchorsPerBlock * kShares), 0};
    return job.head.depth == DEPTH_32F ? launch<scoringKernel<true>>(shape, stream, job)
                                       : launch<scoringKernel<false>>(shape, stream, job);
}

} // namespace cv::warpcv::detail
