// SPDX-License-Identifier: Apache-2.0
// Chooses the candidates of a level of the constant-space method: on the coarsest from all
// disparities, and on each other from those of the pixel's parent. A thread rates a quad of
// options, and ranks them by counting the better ones.
#include "device/core/borders.cuh"
#include "device/core/dependent_launch.cuh"
#include "device/core/threads.cuh"
#include "runtime/launch.cuh"
#include "stereo/beliefs/square_costs.cuh"

#include <cfloat>

namespace cv::warpcv::detail {
namespace {

using namespace device;

constexpr int kCandidateThreads = 128;

/// The next float above a value that is neither -0 nor +infinity.
__device__ __forceinline__ float justAbove(float value)
{
    return sameBits<float>(sameBits<int>(value) + (value < 0 ? -1 : 1));
}

struct CandidatesJob : SparseJob {
    int blocksInRow;
    int options, quads;

    __host__ __device__ bool isCoarsest() const { return coarser.planes == 0; }
};

/// A pixel's shared memory has, for each quad of options, their costs, their keys, and the options
/// in order of rank.
constexpr int kSharedPerQuad = 2 * sizeof(Quad) + sizeof(DisparityQuad);

class Choice {
public:
    __device__ Choice(const CandidatesJob& job, int x, int y)
        : job_(job), x_(x), y_(y),
          // The last column or row of an odd size has no parent of its own.
          parentX_(min(x / 2, job.coarser.cols - 1)), parentY_(min(y / 2, job.coarser.rows - 1))
    {
        const int quads = blockHeight() * job.quads;
        costs_ = sharedArray<Quad>() + threadY() * job.quads;
        keys_ = sharedArray<Quad>() + quads + threadY() * job.quads;
        ranked_ = reinterpret_cast<DisparityQuad*>(sharedArray<Quad>() + 2 * quads) +
                  threadY() * job.quads;
    }

    template <bool IsGrey, bool IsSmall>
    __device__ void rate(int quad) const
    {
        Quad arriving[kDirections]{};
        DisparityQuad disparities;
#pragma unroll
        for (int i = 0; i < kQuad; ++i)
            disparities.elements[i] = static_cast<uint16_t>(quad * kQuad + i);
        if (!job_.isCoarsest())
            disparities =
                loadAt<DisparityQuad>(job_.coarser.disparitiesAt(parentX_, parentY_), quad);
        const auto loadArriving = [&] {
#pragma unroll
            for (int direction = 0; direction < kDirections && !job_.isCoarsest(); ++direction) {
                const int x = Replicate()(parentX_ - stepX(direction), job_.coarser.cols);
                const int y = Replicate()(parentY_ - stepY(direction), job_.coarser.rows);
                arriving[direction] = loadAt<Quad>(job_.coarser.messageFrom(x, y, direction), quad);
            }
        };
        const SquareCosts<IsGrey> square(job_, x_, y_, disparities);
        Quad costs;
        // Loading the messages first hides their latency, but a large square needs their registers.
        if constexpr (IsSmall) {
            loadArriving();
            costs = square.ofSmallSquare();
        } else {
            costs = square.ofLargeSquare();
            loadArriving();
        }
#pragma unroll
        for (float& cost : costs.elements)
            cost = stored(cost);
        Quad keys = costs + arriving[0] + arriving[1] + arriving[2] + arriving[3];
#pragma unroll
        for (int i = 1; i < kQuad; ++i)
            keys.elements[i] = quad * kQuad + i < job_.options ? keys.elements[i] : FLT_MAX;
        costs_[quad] = costs;
        keys_[quad] = keys;
    }

    __device__ void promoteIfPreferred(int option) const
    {
        if (preferred(option) >= 0)
            reinterpret_cast<float*>(keys_)[option] = -INFINITY;
    }

    /// An option's rank is the number of better ones. A tie goes to the earlier option, so the keys
    /// of earlier quads are compared with the next float above its own.
    __device__ void rank(int quad) const
    {
        const Quad own = keys_[quad];
        Quad above;
        // A comparison that gives a float is one instruction, and one that gives an int is two.
        Array<float, kQuad> ranks{};
#pragma unroll
        for (int i = 0; i < kQuad; ++i) {
            above.elements[i] = justAbove(own.elements[i]);
#pragma unroll
            for (int earlier = 0; earlier < i; ++earlier)
                ranks[i] += own.elements[earlier] == own.elements[i] ? 1.0F : 0.0F;
        }
#pragma unroll 2
        for (int other = 0; other < job_.quads; ++other) {
            const Quad others = keys_[other];
#pragma unroll
            for (int i = 0; i < kQuad; ++i) {
                const float beaten = other < quad ? above.elements[i] : own.elements[i];
#pragma unroll
                for (const float key : others.elements)
                    ranks[i] += key < beaten ? 1.0F : 0.0F;
            }
        }
#pragma unroll
        for (int i = 0; i < kQuad; ++i)
            reinterpret_cast<uint16_t*>(ranked_)[__float2int_rz(ranks[i])] =
                static_cast<uint16_t>(quad * kQuad + i);
    }

    /// Two threads share each quad of planes. The first writes the costs and the vertical messages.
    __device__ void write(int quad, bool isFirst) const
    {
        const Chosen chosen = chosenFor(quad);
        if (isFirst)
            storeAt(job_.level.costsAt(x_, y_), quad, costsOf(chosen));
        else
            storeAt(job_.level.disparitiesAt(x_, y_), quad, disparitiesOf(chosen));
        // The first pass replaces these before anything reads them.
        if ((x_ + y_) % 2 == 0 && job_.level.isInterior(x_, y_))
            return;
        const int direction = isFirst ? kUp : kLeft;
        const Quad messages[] = {inherited(chosen, direction), inherited(chosen, direction + 1)};
        storeAt(job_.level.messageFrom(x_, y_, direction), quad, messages[0]);
        storeAt(job_.level.messageFrom(x_, y_, direction + 1), quad, messages[1]);
    }

private:
    /// The option for each of four planes. It is -1 for padding, and once the options have run out.
    using Chosen = Array<int, kQuad>;

    __device__ Chosen chosenFor(int quad) const
    {
        const DisparityQuad options = ranked_[min(quad, job_.quads - 1)];
        Chosen chosen;
#pragma unroll
        for (int i = 0; i < kQuad; ++i)
            chosen[i] =
                quad * kQuad + i < min(job_.options, job_.level.planes) ? options.elements[i] : -1;
        return chosen;
    }

    __device__ float stored(float value) const
    {
        return job_.rounds ? asShort(value) : value;
    }
    __device__ float costOf(int option) const
    {
        return reinterpret_cast<const float*>(costs_)[option];
    }

    /// The local minimum that makes this option preferred, and lends it its cost, or -1. As in
    /// cv::cuda, that is mostly the disparity before it. Preferring the minimum itself gives maps
    /// that are as good, but differ in a tenth of their pixels.
    __device__ int preferred(int option) const
    {
        if (!job_.isCoarsest() || !job_.prefersLocalMinima || option >= job_.options - 1 ||
            (option != 1 && option < 4))
            return -1;
        const int minimum = option == 1 ? 1 : option - 1;
        return costOf(minimum) < costOf(minimum - 1) && costOf(minimum) < costOf(minimum + 1)
                   ? minimum
                   : -1;
    }

    __device__ Quad costsOf(Chosen chosen) const
    {
#pragma unroll
        for (int i = 0; i < kQuad && job_.isCoarsest(); ++i) {
            const int minimum = preferred(chosen[i]);
            chosen[i] = minimum >= 0 ? minimum : chosen[i];
        }
        Quad costs;
#pragma unroll
        for (int i = 0; i < kQuad; ++i)
            costs.elements[i] = chosen[i] < 0 ? stored(FLT_MAX) : costOf(chosen[i]);
        return costs;
    }

    __device__ DisparityQuad disparitiesOf(const Chosen& chosen) const
    {
        if (!job_.isCoarsest())
            return gathered<uint16_t>(job_.coarser.disparitiesAt(parentX_, parentY_), chosen);
        DisparityQuad disparities;
#pragma unroll
        for (int i = 0; i < kQuad; ++i)
            disparities.elements[i] = static_cast<uint16_t>(max(chosen[i], 0));
        return disparities;
    }

    /// A message starts as the parent's.
    __device__ Quad inherited(const Chosen& chosen, int direction) const
    {
        return job_.isCoarsest()
                   ? Quad{}
                   : gathered<float>(job_.coarser.messageFrom(parentX_, parentY_, direction),
                                     chosen);
    }

    template <class T>
    __device__ static Pack<T, kQuad> gathered(const uint8_t* list, const Chosen& chosen)
    {
        Pack<T, kQuad> values;
#pragma unroll
        for (int i = 0; i < kQuad; ++i)
            values.elements[i] =
                chosen[i] < 0 ? 0 : loadAt<T>(list, static_cast<unsigned>(chosen[i]));
        return values;
    }

    const CandidatesJob& job_;
    int x_, y_, parentX_, parentY_;
    Quad* costs_;
    Quad* keys_;
    DisparityQuad* ranked_;
};

/// IsSmall says that a pixel of the level covers at most four of the image.
template <bool IsGrey, bool IsSmall>
__global__ void __launch_bounds__(kMaxSparseDisparities / kQuad, 1)
    candidatesKernel(const __grid_constant__ CandidatesJob job)
{
    const int x = static_cast<int>(blockIdx.x % job.blocksInRow) * blockHeight() + threadY();
    const Choice choice(job, x, static_cast<int>(blockIdx.x / job.blocksInRow));
    const bool isInside = x < job.level.cols;
    waitForPreviousKernel();
    if (isInside)
        choice.rate<IsGrey, IsSmall>(threadX());
    __syncthreads();
    if (job.isCoarsest()) {
#pragma unroll 1
        for (int option = threadX(); isInside && option < job.options; option += blockWidth())
            choice.promoteIfPreferred(option);
        __syncthreads();
    }
    if (isInside)
        choice.rank(threadX());
    __syncthreads();
#pragma unroll 1
    for (unsigned half = threadIdx.x; isInside && half < job.level.pitch() / kQuad * 2;
         half += blockDim.x)
        choice.write(static_cast<int>(half / 2), half % 2 == 0);
}

template <bool IsGrey>
cudaError_t launchForChannels(const CandidatesJob& job, const LaunchShape& shape,
                              cudaStream_t stream)
{
    return job.halvings <= 1 ? launch<candidatesKernel<IsGrey, true>>(shape, stream, job)
                             : launch<candidatesKernel<IsGrey, false>>(shape, stream, job);
}

} // namespace

cudaError_t launchCandidates(const SparseJob& job, cudaStream_t stream)
{
    const int options = job.coarser.planes == 0 ? job.disparities : job.coarser.planes;
    const int quads = divideUp(options, kQuad);
    const int pixels = std::max(kCandidateThreads / quads, 1);
    const CandidatesJob candidates{job, divideUp(job.level.cols, pixels), options, quads};
    const LaunchShape shape{dim3(tileCount(candidates.blocksInRow, job.level.rows)),
                            dim3(quads, pixels), size_t{kSharedPerQuad} * pixels * quads};
    return job.matching.channels == 1 ? launchForChannels<true>(candidates, shape, stream)
                                      : launchForChannels<false>(candidates, shape, stream);
}

} // namespace cv::warpcv::detail
