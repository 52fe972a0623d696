// SPDX-License-Identifier: Apache-2.0
// TV-L1's iterations for one warp, in one launch that tests convergence itself, so the host never
// waits. The work is rounds of a few iterations over all the tiles. Blocks take tiles by ticket,
// and wait for the round before. They hold tickets in order, so whatever a block waits for is held
// by a block that is running, however few of them the GPU has room for.
#include "device/collective/warp_sums.cuh"
#include "device/core/atomics.cuh"
#include "optflow/patch.cuh"
#include "optflow/tvl1/unknowns.cuh"
#include "runtime/device_facts.hpp"

#include <cfloat>

namespace cv::warpcv::detail {
namespace {

using namespace device;

constexpr int kTvl1Warps = 8;
constexpr int kRoundIterations = 4;

/// Later warps have often converged after so many.
constexpr int kFirstIterations = 2;

/// The change at which a solve has converged, in the fixed point that makes its sum repeatable.
constexpr float kConvergedChange = 1 << 20;

using Tvl1Patch = SolverPatch<kTvl1Warps, kRoundIterations>;

__device__ int iterationsBefore(unsigned round)
{
    return round == 0 ? 0 : kFirstIterations + static_cast<int>(round - 1) * kRoundIterations;
}

template <int Count>
class Tvl1Tile {
public:
    __device__ Tvl1Tile(const Tvl1SolveJob& job, unsigned tile, const FloatPlanes& set)
        : job_(job),
          patch_(set, tile), slopes_{patch_.read(job.terms, 0), patch_.read(job.terms, 1)}
    {
        const PatchValues constants = patch_.read(job.terms, 2);
#pragma unroll
        for (int k = 0; k < Count; ++k) {
            values_[k] = patch_.read(set, kPlanesPerUnknown * k);
            dualsX_[k] = patch_.read(set, kPlanesPerUnknown * k + 1);
            dualsY_[k] = patch_.read(set, kPlanesPerUnknown * k + 2);
        }
#pragma unroll
        for (int y = 0; y < kPatchHeight; ++y)
            constantsOf(y) = constants.rows[y];
    }

    /// Returns the sum of squares of this thread's steps.
    __device__ __forceinline__ float stepValues(bool measures)
    {
        __shared__ PatchRow lastRows[Count][kTvl1Warps][kWarpLanes];
#pragma unroll
        for (int k = 0; k < Count; ++k)
            lastRows[k][threadY()][threadX()] = dualsY_[k].rows[kPatchHeight - 1];
        __syncthreads();
        PatchRow above[Count];
#pragma unroll
        for (int k = 0; k < Count; ++k)
            above[k] = lastRows[k][max(threadY() - 1, 0)][threadX()];
        float change = 0;
        forEachInPatch([&](int x, int y) {
            const auto slope = [&](int k) { return k < 2 ? slopes_[k](x, y) : job_.gamma; };
            float residual = constantsOf(y).elements[x];
#pragma unroll
            for (int k = 0; k < Count; ++k)
                residual = fmaf(slope(k), values_[k](x, y), residual);
            const float inverse =
                quickReciprocal(fmaf(slope(0), slope(0), fmaf(slope(1), slope(1), FLT_MIN)));
            const float along =
                fminf(fmaxf(-residual * inverse, -job_.lambdaTheta), job_.lambdaTheta);
#pragma unroll
            for (int k = 0; k < Count; ++k) {
                const float left =
                    x == 0 ? __shfl_up_sync(kEveryLane, dualsX_[k](1, y), 1) : dualsX_[k](0, y);
                const float divergence = dualsX_[k](x, y) - left + dualsY_[k](x, y) -
                                         (y == 0 ? above[k].elements[x] : dualsY_[k](x, y - 1));
                const float step = fmaf(along, slope(k), job_.theta * divergence);
                values_[k](x, y) += step;
                if (k < 2 && measures && patch_.owns(x, y))
                    change = fmaf(step, step, change);
            }
        });
        return change;
    }

    /// A difference across the image's edge is 0, which also keeps the duals outside it at 0.
    __device__ __forceinline__ void stepDuals()
    {
        __shared__ PatchRow firstRows[Count][kTvl1Warps][kWarpLanes];
#pragma unroll
        for (int k = 0; k < Count; ++k)
            firstRows[k][threadY()][threadX()] = values_[k].rows[0];
        __syncthreads();
#pragma unroll
        for (int k = 0; k < Count; ++k) {
            const PatchRow below = firstRows[k][min(threadY() + 1, kTvl1Warps - 1)][threadX()];
            forEachInPatch([&](int x, int y) {
                const float right =
                    x == 1 ? __shfl_down_sync(kEveryLane, values_[k](0, y), 1) : values_[k](1, y);
                const float under =
                    y == kPatchHeight - 1 ? below.elements[x] : values_[k](x, y + 1);
                const float across =
                    (right - values_[k](x, y)) *
                    (within(patch_.left() + x, job_.terms.cols - 1) ? job_.tauOverTheta : 0);
                const float down =
                    (under - values_[k](x, y)) *
                    (within(patch_.top() + y, job_.terms.rows - 1) ? job_.tauOverTheta : 0);
                const float shrink =
                    quickReciprocal(1 + quickRoot(fmaf(across, across, down * down)));
                dualsX_[k](x, y) = (dualsX_[k](x, y) + across) * shrink;
                dualsY_[k](x, y) = (dualsY_[k](x, y) + down) * shrink;
            });
        }
    }

    __device__ __forceinline__ void write(const FloatPlanes& set) const
    {
#pragma unroll
        for (int k = 0; k < Count; ++k) {
            patch_.write(set, kPlanesPerUnknown * k, values_[k]);
            patch_.write(set, kPlanesPerUnknown * k + 1, dualsX_[k]);
            patch_.write(set, kPlanesPerUnknown * k + 2, dualsY_[k]);
        }
    }

private:
    /// The residual's constant terms, for which there are no registers left.
    __device__ static PatchRow& constantsOf(int y)
    {
        __shared__ PatchRow rows[kPatchHeight][kTvl1Warps][kWarpLanes];
        return rows[y][threadY()][threadX()];
    }

    const Tvl1SolveJob& job_;
    Tvl1Patch patch_;
    PatchValues slopes_[2];
    PatchValues values_[Count], dualsX_[Count], dualsY_[Count];
};

/// A block's next piece of work. It is in shared memory, because a tile needs nearly all the
/// registers.
struct Assignment {
    unsigned round; ///< Or kSolved.
    unsigned tile;
    unsigned read; ///< The set that holds the round's input.
};

/// Hands out the tiles, and ends each round. Only one thread of a block uses it.
class Dispatcher {
public:
    __device__ explicit Dispatcher(const Tvl1SolveJob& job)
        : job_(job), control_(*contended<SolveControl>(job.control)),
          tiles_(Tvl1Patch::tilesOf(job.terms))
    {
    }

    __device__ unsigned takeTicket() const { return atomicAdd(&control_.tickets, 1U); }

    /// Waits until the ticket's tile may start. The round of `last` has started already.
    __device__ Assignment await(unsigned ticket, const Assignment& last) const
    {
        const unsigned round = ticket / tiles_;
        unsigned released = round;
        if (round != last.round) {
            while ((released = latest(control_.released)) < round) {
            }
            __threadfence();
        }
        return {released == SolveControl::kSolved ? released : round,
                inTurn(ticket % tiles_, tiles_, round % 2 == 0),
                (last.read + round - last.round) % 2};
    }

    __device__ void finish(unsigned round, float change, unsigned written) const
    {
        constexpr float kMostOfTile = 0x1p40F;
        atomicAdd(&control_.change, static_cast<unsigned long long>(fminf(
                                        change * job_.changeUnit * kConvergedChange, kMostOfTile)));
        __threadfence();
        if (atomicAdd(&control_.finished, 1U) + 1 != (round + 1) * tiles_)
            return;
        __threadfence();
        const float excess = static_cast<float>(latest(control_.change)) * (1 / kConvergedChange);
        const int done = iterationsBefore(round + 1);
        const bool tests =
            job_.changeUnit != 0 && static_cast<unsigned>(done) >= latest(control_.nextTest);
        // As in cv::cuda, a solve that is n times short of converging runs n more iterations
        // untested.
        if (tests)
            latest(control_.nextTest) =
                done + __float2int_rz(fminf(excess, static_cast<float>(job_.iterations)));
        latest(control_.change) = 0;
        latest(control_.current) = written;
        __threadfence();
        latest(control_.released) =
            done >= job_.iterations || (tests && excess <= 1) ? SolveControl::kSolved : round + 1;
    }

private:
    template <class Field>
    __device__ static volatile Field& latest(Field& field)
    {
        return field;
    }

    const Tvl1SolveJob& job_;
    SolveControl& control_;
    unsigned tiles_;
};

template <int Count>
__global__ void __launch_bounds__(kTvl1Warps* kWarpLanes, Count == 2 ? 2 : 1)
    tvl1SolveKernel(const __grid_constant__ Tvl1SolveJob job)
{
    __shared__ Assignment work;
    __shared__ float changes[kTvl1Warps];
    waitForPreviousKernel();
    if (threadInBlock() == 0)
        work = Dispatcher(job).await(Dispatcher(job).takeTicket(), {0, 0, currentSet(job.state)});
    for (__syncthreads(); work.round != SolveControl::kSolved; __syncthreads()) {
        Tvl1Tile<Count> tile(job, work.tile, job.state.sets[work.read]);
#pragma unroll 1
        for (int left = min(iterationsBefore(work.round + 1), job.iterations) -
                        iterationsBefore(work.round);
             left > 1; --left) {
            tile.stepValues(false);
            tile.stepDuals();
        }
        const float change = sumOfLanes(tile.stepValues(true));
        if (threadX() == 0)
            changes[threadY()] = change;
        tile.stepDuals();
        tile.write(job.state.sets[work.read ^ 1]);
        __syncthreads();
        if (threadInBlock() != 0)
            continue;
        const Dispatcher dispatcher(job);
        // The ticket is on its way while the tile is reported.
        const unsigned ticket = dispatcher.takeTicket();
        float total = 0;
        for (const float ofWarp : changes)
            total += ofWarp;
        dispatcher.finish(work.round, total, work.read ^ 1);
        work = dispatcher.await(ticket, work);
    }
}

} // namespace

cudaError_t launchTvl1Solve(const Tvl1SolveJob& job, cudaStream_t stream)
{
    const unsigned blocks = std::min<unsigned>(Tvl1Patch::tilesOf(job.terms),
                                               deviceFacts().processors * (job.gamma == 0 ? 2 : 1));
    const LaunchShape shape = withoutOverlap({dim3(blocks), dim3(kWarpLanes, kTvl1Warps), 0});
    return job.gamma == 0 ? launch<tvl1SolveKernel<2>>(shape, stream, job)
                          : launch<tvl1SolveKernel<3>>(shape, stream, job);
}

} // namespace cv::warpcv::detail
