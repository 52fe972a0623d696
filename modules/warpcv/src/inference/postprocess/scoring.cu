// SPDX-License-Identifier: Apache-2.0
// Writes the candidates' scores and classes to the workspace. Where each anchor has an entry, its
// score is 0 if it is not a candidate. It is kImpossibleScore if the head was evidently misread.
#include "device/core/atomics.cuh"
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

    __device__ static Best impossible() { return {__uint_as_float(kImpossibleScore), 0}; }
    __device__ bool isImpossible() const { return __float_as_uint(score) == kImpossibleScore; }
};

/// The denominator of a softmax, relative to its highest logit.
struct Normaliser {
    float peak, total;

    __device__ void add(const Normaliser& other)
    {
        const float higher = fmaxf(peak, other.peak);
        total = total * expf(peak - higher) + other.total * expf(other.peak - higher);
        peak = higher;
    }
};

struct ShareMemory {
    Best bests[kShares][kAnchorsPerBlock];
    Normaliser normalisers[kShares][kAnchorsPerBlock];
};

/// Whether a score is outside 0 to 1, with a tolerance for quantised models. NaN does not count: it
/// is merely not a candidate.
__device__ bool isNoProbability(float score)
{
    return fabsf(score - 0.5F) > 0.5F + 1.F / 64;
}

__device__ float largestOf(const Box& box)
{
    return fmaxf(fmaxf(fabsf(box.x), fabsf(box.y)), fmaxf(fabsf(box.width), fabsf(box.height)));
}

/// Whether a box is too near the origin, and too small, for the last anchor of any head.
__device__ bool isTiny(const Box& box)
{
    constexpr float kPixels = 8;
    return largestOf(box) > 0 && largestOf(box) < kPixels;
}

/// One anchor, for one of the threads that share it. If Plain, there is no activation and an anchor
/// has one class.
template <bool IsFloat32, bool Plain>
class AnchorScorer {
public:
    __device__ AnchorScorer(const ScoringJob& job, unsigned anchor, int share)
        : job_(job.decode), wanted_(job.wanted), anchor_(anchor), share_(share),
          scores_(anchorOf(job_.scores, blockIdx.y, anchor))
    {
    }

    __device__ Normaliser normaliserOfShare() const
    {
        Normaliser sum{-FLT_MAX, 0};
#pragma unroll 4
        for (int i = share_; i < job_.scores.values; i += kShares)
            sum.add({storedScore(i), 1});
        return sum;
    }

    __device__ Best bestOfShare(const Normaliser& softmax) const
    {
        const float objectness =
            job_.objectness ? valueAt(job_.boxes, anchorOf(job_.boxes, blockIdx.y, anchor_), 4)
                            : 1.F;
        Best best{0, 0};
        bool impossible = isNoProbability(objectness);
#pragma unroll 1
        for (int first = share_; first < job_.classes; first += kShares * kLoadsInFlight) {
            float scores[kLoadsInFlight];
#pragma unroll
            for (int i = 0; i < kLoadsInFlight; ++i)
                scores[i] =
                    first + i * kShares < job_.classes ? storedScore(first + i * kShares) : NAN;
            uint32_t labelled = 0;
#pragma unroll
            for (int i = 0; i < kLoadsInFlight; ++i) {
                const float score = Plain ? scores[i] : activated(scores[i], softmax);
                const Best own{score * objectness, first + i * kShares};
                best.offer(own);
                impossible = impossible || isNoProbability(score);
                labelled |= own.score > job_.scoreThreshold ? 1U << i : 0;
            }
            for (; !Plain && job_.multiLabel && labelled != 0; labelled &= labelled - 1) {
                const int classId = first + (__ffs(static_cast<int>(labelled)) - 1) * kShares;
                appendIfUsable({activated(storedScore(classId), softmax) * objectness, classId});
            }
        }
        return impossible && job_.isFromNetwork ? Best::impossible()
                                                : Best{fminf(best.score, FLT_MAX), best.classId};
    }

    /// `box` is the anchor's.
    __device__ void finish(Best best, const Box& box) const
    {
        if (job_.labels.exists())
            best.classId = labelOf(job_.labels, blockIdx.y, anchor_);
        const bool scoresEnough = best.score > job_.scoreThreshold;
        if (startsInvalidTile() ||
            (scoresEnough && job_.isFromNetwork && (best.classId < 0 || isInOtherUnits(box))))
            best = Best::impossible();
        const bool isCandidate =
            best.isImpossible() || (scoresEnough && !job_.multiLabel && best.classId >= 0 &&
                                    wanted_.has(best.classId) && isUsable(box));
        if (!job_.isListed()) {
            store(job_.entry(Entries::Scores, blockIdx.y, anchor_), isCandidate ? best.score : 0.F);
            store(job_.entry(Entries::Tags, blockIdx.y, anchor_), best.classId);
        } else if (isCandidate) {
            append(best, box);
        }
    }

private:
    __device__ float storedScore(int index) const
    {
        return loadValue<IsFloat32>(scores_ + index * job_.scores.valueStep, job_.scores.depth);
    }

    __device__ float activated(float value, const Normaliser& softmax) const
    {
        if (job_.activation == Activation::None)
            return value;
        const bool isSigmoid = job_.activation == Activation::Sigmoid;
        const float power = expf(isSigmoid ? -value : value - softmax.peak);
        return (isSigmoid ? 1 : power) * quickReciprocal(isSigmoid ? 1 + power : softmax.total);
    }

    __device__ bool isUsable(const Box& box) const
    {
        return fabsf(box.x) <= FLT_MAX && fabsf(box.y) <= FLT_MAX && box.width >= 0 &&
               box.width <= FLT_MAX && box.height >= 0 && box.height <= FLT_MAX &&
               (!job_.angles.exists() || fabsf(angleOf(job_, blockIdx.y, anchor_)) <= FLT_MAX);
    }

    /// Boxes that are grid offsets or fractions are all tiny. A real box may be tiny too, but then
    /// the last anchor, in the opposite corner, is not.
    __device__ bool isInOtherUnits(const Box& box) const
    {
        if (job_.boxForm == BoxForm::Fractions)
            return largestOf(box) >= 8 && largestOf(box) <= FLT_MAX;
        // A shorter list of boxes is not a grid over the image, so its last box can be anywhere.
        constexpr int kMinGridAnchors = 64;
        return job_.boxes.anchors >= kMinGridAnchors && isTiny(box) &&
               isTiny(boxOf(job_, blockIdx.y, job_.boxes.anchors - 1));
    }

    __device__ bool startsInvalidTile() const
    {
        if (job_.tileCounts == nullptr || anchor_ % job_.anchorsPerTile != 0)
            return false;
        const size_t slot = size_t{blockIdx.y} * job_.boxes.anchors + anchor_;
        return loadAt<int>(job_.tileCounts, slot / job_.anchorsPerTile) == DETECTIONS_INVALID;
    }

    __device__ void appendIfUsable(Best candidate) const
    {
        const Box box = boxOf(job_, blockIdx.y, anchor_);
        if (wanted_.has(candidate.classId) && isUsable(box))
            append(candidate, box);
    }

    __device__ void append(Best candidate, const Box& box) const
    {
        const unsigned index = atomicAdd(contended<unsigned>(job_.counters + blockIdx.y * 4), 1U);
        const auto set = [&](Entries array, auto value) {
            store(job_.entry(array, blockIdx.y, index), value);
        };
        set(Entries::Scores, candidate.score);
        set(Entries::Tags, anchor_ * job_.classes + (job_.labels.exists() ? 0 : candidate.classId));
        if (!job_.thinsOrientedBoxes())
            return;
        // The Gaussian that has the moments of the box.
        const Direction along(angleOf(job_, blockIdx.y, anchor_));
        const float first = box.width * box.width * (1.F / 12);
        const float second = box.height * box.height * (1.F / 12);
        set(Entries::Group, job_.groupOf(candidate.classId));
        set(Entries::CentreX, box.x);
        set(Entries::CentreY, box.y);
        set(Entries::VarianceX,
            first * along.cosine * along.cosine + second * along.sine * along.sine);
        set(Entries::VarianceY,
            first * along.sine * along.sine + second * along.cosine * along.cosine);
        set(Entries::Covariance, (first - second) * along.cosine * along.sine);
    }

    const DecodeJob& job_;
    const ClassSet& wanted_;
    unsigned anchor_;
    int share_;
    const uint8_t* scores_;
};

template <bool IsFloat32, bool Plain>
__global__ void __launch_bounds__(kAnchorsPerBlock* kShares)
    scoringKernel(const __grid_constant__ ScoringJob job)
{
    __shared__ ShareMemory shares;
    const Head& scores = job.decode.scores;
    // Threads are arranged so that the loads coalesce in either layout.
    const bool anchorsAdjoin = scores.anchorStep < scores.valueStep;
    const int slot = anchorsAdjoin ? threadX() % kAnchorsPerBlock : threadX() / kShares;
    const int share = anchorsAdjoin ? threadX() / kAnchorsPerBlock : threadX() % kShares;
    const unsigned index = blockIdx.x * kAnchorsPerBlock + slot;
    const bool exists = index < static_cast<unsigned>(scores.anchors);
    const AnchorScorer<IsFloat32, Plain> scorer(job, exists ? index : 0, share);
    waitForPreviousKernel();
    Normaliser softmax{-FLT_MAX, 0};
    if (!Plain && job.decode.activation == Activation::Softmax) {
        shares.normalisers[share][slot] = scorer.normaliserOfShare();
        __syncthreads();
        for (const auto& ofShare : shares.normalisers)
            softmax.add(ofShare[slot]);
    }
    Box box{};
    if (exists) {
        if (share == 0)
            box = boxOf(job.decode, blockIdx.y, index);
        shares.bests[share][slot] = scorer.bestOfShare(softmax);
    }
    __syncthreads();
    if (!exists || share != 0)
        return;
    Best best = shares.bests[0][slot];
#pragma unroll
    for (int other = 1; other < kShares; ++other)
        best.offer(shares.bests[other][slot]);
    scorer.finish(best, box);
}

template <bool Plain>
cudaError_t launchByDepth(const ScoringJob& job, cudaStream_t stream)
{
    const Head& scores = job.decode.scores;
    const LaunchShape shape{dim3(divideUp(scores.anchors, kAnchorsPerBlock), scores.images),
                            dim3(kAnchorsPerBlock * kShares), 0};
    return scores.depth == DEPTH_32F ? launch<scoringKernel<true, Plain>>(shape, stream, job)
                                     : launch<scoringKernel<false, Plain>>(shape, stream, job);
}

} // namespace

cudaError_t launchScoring(const ScoringJob& job, cudaStream_t stream)
{
    return job.decode.activation == Activation::None && !job.decode.multiLabel
               ? launchByDepth<true>(job, stream)
               : launchByDepth<false>(job, stream);
}

} // namespace cv::warpcv::detail
