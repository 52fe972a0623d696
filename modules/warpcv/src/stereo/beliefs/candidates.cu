// SPDX-License-Identifier: Apache-2.0
// Chooses the candidates of a level of the constant-space method: on the coarsest from all
// disparities, and on each other from those of the pixel's parent. A thread rates one option, and
// ranks it by counting the better ones.
#include "device/core/dependent_launch.cuh"
#include "device/core/threads.cuh"
#include "runtime/launch.cuh"
#include "stereo/beliefs/lists.cuh"

#include <cfloat>

namespace cv::warpcv::detail {
namespace {

using namespace device;

constexpr int kCandidateThreads = 256;

/// The cost of one disparity over the square of the image that a pixel of the level covers.
template <bool IsGrey>
class SquareCost {
public:
    __device__ SquareCost(const SparseJob& job, int x, int y, int disparity)
        : matching_(job.matching), halvings_(job.halvings),
          firstMatched_(disparity < job.minDisparity ? INT_MAX : disparity - (x << halvings_)),
          left_(matching_.left.row(y << halvings_) + (x << halvings_) * channels()),
          right_(matching_.right.row(y << halvings_) + ((x << halvings_) - disparity) * channels())
    {
    }

    __device__ float operator()() const
    {
        if (halvings_ > 1)
            return sumInPairs<kMaxSparseLevels - 1>(0);
        float sum = 0;
#pragma unroll
        for (int i = 0; i < 4; ++i) {
            if (i == 0 || halvings_ == 1)
                sum +=
                    __fmul_rn(matching_.weight, i % 2 < firstMatched_ ? matching_.mostDifference
                                                                      : differenceOf(i % 2, i / 2));
        }
        return sum;
    }

private:
    __device__ int channels() const
    {
        return IsGrey ? 1 : matching_.channels;
    }

    __device__ float differenceOf(int x, int y) const
    {
        const uint8_t* left = left_ + y * matching_.left.step + x * channels();
        const uint8_t* right = right_ + y * matching_.right.step + x * channels();
        float difference = differenceAt(left, right, 0);
        if constexpr (!IsGrey)
            difference = fmaf(difference, kBlueShare,
                              fmaf(differenceAt(left, right, 1), kGreenShare,
                                   __fmul_rn(differenceAt(left, right, 2), kRedShare)));
        return fminf(difference, matching_.mostDifference);
    }

    /// Sums 2^Depth evenly spaced columns as a tree, or all of them if there are fewer.
    template <int Depth>
    __device__ float sumInPairs(int x) const
    {
        if constexpr (Depth == 0) {
            return sumOfColumn(x);
        } else {
            float sum = 0;
#pragma unroll 1
            for (int half = 0; half < (Depth <= halvings_ ? 2 : 1); ++half)
                sum += sumInPairs<Depth - 1>(x + (half << halvings_ >> Depth));
            return sum;
        }
    }

    __device__ float sumOfColumn(int x) const
    {
        const int side = 1 << halvings_;
        if (x < firstMatched_)
            return __fmul_rn(__fmul_rn(matching_.weight, matching_.mostDifference),
                             static_cast<float>(side));
        float sum = 0;
#pragma unroll 1
        for (int y = 0; y < side; y += 4) {
#pragma unroll
            for (int i = 0; i < 4; ++i)
                sum = fmaf(differenceOf(x, y + i), matching_.weight, sum);
        }
        return sum;
    }

    const MatchingCosts& matching_;
    int halvings_;
    int firstMatched_; ///< The columns before it have no pixel to compare with.
    const uint8_t* left_;
    const uint8_t* right_;
};

struct CandidatesJob : SparseJob {
    int blocksInRow;

    __host__ __device__ bool isCoarsest() const { return coarser.planes == 0; }
    __host__ __device__ int options() const { return isCoarsest() ? disparities : coarser.planes; }
};

template <bool IsGrey>
class Choice {
public:
    __device__ Choice(const CandidatesJob& job, int x, int y)
        : job_(job), x_(x), y_(y),
          // The last column or row of an odd size has no parent of its own.
          parentX_(min(x / 2, job.coarser.cols - 1)), parentY_(min(y / 2, job.coarser.rows - 1)),
          costs_(sharedArray<float>() + 2 * threadY() * job.options()),
          keys_(costs_ + job.options())
    {
    }

    __device__ void rate(int option) const
    {
        const float cost =
            stored(SquareCost<IsGrey>(job_, x_, y_, __float2int_rz(disparityOf(option)))());
        float key = cost;
#pragma unroll
        for (int direction = 0; direction < kDirections && !job_.isCoarsest(); ++direction) {
            const int x = min(max(parentX_ - stepX(direction), 0), job_.coarser.cols - 1);
            const int y = min(max(parentY_ - stepY(direction), 0), job_.coarser.rows - 1);
            key += loadAt<float>(job_.coarser.messageFrom(x, y, direction), option);
        }
        costs_[option] = cost;
        keys_[option] = key;
    }

    /// The local minimum that makes this option preferred, and lends it its cost, or -1. As in
    /// cv::cuda, that is mostly the disparity before it. Preferring the minimum itself gives maps
    /// that are as good, but differ in a tenth of their pixels.
    __device__ int preferred(int option) const
    {
        if (!job_.isCoarsest() || !job_.prefersLocalMinima || option >= job_.options() - 1 ||
            (option != 1 && option < 4))
            return -1;
        const int minimum = option == 1 ? 1 : option - 1;
        return costs_[minimum] < costs_[minimum - 1] && costs_[minimum] < costs_[minimum + 1]
                   ? minimum
                   : -1;
    }

    __device__ void promoteIfPreferred(int option) const
    {
        if (preferred(option) >= 0)
            keys_[option] = -INFINITY;
    }

    __device__ void keepIfAmongBest(int option) const
    {
        const float own = keys_[option];
        int rank = 0;
#pragma unroll 4
        for (int other = 0; other < job_.options(); ++other)
            rank += keys_[other] < own || (keys_[other] == own && other < option) ? 1 : 0;
        const int minimum = preferred(option);
        if (rank < job_.level.planes)
            write(rank, costs_[minimum >= 0 ? minimum : option], disparityOf(option),
                  job_.isCoarsest() ? -1 : option);
    }

    /// For the planes that no option fills, and the lists' padding.
    __device__ void leaveEmpty(int plane) const
    {
        write(plane, stored(FLT_MAX), 0, -1);
    }

private:
    __device__ float stored(float value) const
    {
        return job_.rounds ? asShort(value) : value;
    }

    __device__ float disparityOf(int option) const
    {
        return job_.isCoarsest()
                   ? wholeToFloat(option)
                   : loadAt<float>(job_.coarser.disparitiesAt(parentX_, parentY_), option);
    }

    /// The messages start as the parent's for option `inherited`, or as zeros if that is negative.
    __device__ void write(int plane, float cost, float disparity, int inherited) const
    {
        const SparseLevel& level = job_.level;
        storeAt(level.costsAt(x_, y_), plane, cost);
        storeAt(level.disparitiesAt(x_, y_), plane, disparity);
        // The first pass replaces these before anything reads them.
        if ((x_ + y_) % 2 == 0 && level.isInterior(x_, y_))
            return;
        Array<float, kDirections> messages{};
#pragma unroll
        for (int direction = 0; direction < kDirections && inherited >= 0; ++direction)
            messages[direction] =
                loadAt<float>(job_.coarser.messageFrom(parentX_, parentY_, direction), inherited);
#pragma unroll
        for (int direction = 0; direction < kDirections; ++direction)
            storeAt(level.messageFrom(x_, y_, direction), plane, messages[direction]);
    }

    const CandidatesJob& job_;
    int x_, y_, parentX_, parentY_;
    float* costs_;
    float* keys_;
};

template <bool IsGrey>
__global__ void __launch_bounds__(kCandidateThreads)
    candidatesKernel(const __grid_constant__ CandidatesJob job)
{
    const int x = static_cast<int>(blockIdx.x % job.blocksInRow) * blockHeight() + threadY();
    const Choice<IsGrey> choice(job, x, static_cast<int>(blockIdx.x / job.blocksInRow));
    const auto forEach = [&](int begin, int end, auto visit) {
#pragma unroll 1
        for (int i = begin + threadX(); x < job.level.cols && i < end; i += blockWidth())
            visit(i);
    };
    waitForPreviousKernel();
    forEach(0, job.options(), [&](int option) { choice.rate(option); });
    __syncthreads();
    if (job.isCoarsest()) {
        forEach(0, job.options(), [&](int option) { choice.promoteIfPreferred(option); });
        __syncthreads();
    }
    forEach(0, job.options(), [&](int option) { choice.keepIfAmongBest(option); });
    forEach(min(job.options(), job.level.planes), job.level.pitch(),
            [&](int plane) { choice.leaveEmpty(plane); });
}

} // namespace

cudaError_t launchCandidates(const SparseJob& job, cudaStream_t stream)
{
    CandidatesJob candidates{job, 0};
    const int width = std::min(candidates.options(), kCandidateThreads);
    const int pixels = kCandidateThreads / width;
    candidates.blocksInRow = divideUp(job.level.cols, pixels);
    const LaunchShape shape{dim3(tileCount(candidates.blocksInRow, job.level.rows)),
                            dim3(width, pixels), 2 * sizeof(float) * pixels * candidates.options()};
    return job.matching.channels == 1 ? launch<candidatesKernel<true>>(shape, stream, candidates)
                                      : launch<candidatesKernel<false>>(shape, stream, candidates);
}

} // namespace cv::warpcv::detail
