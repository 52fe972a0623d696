// SPDX-License-Identifier: Apache-2.0
// The arguments and entry points of TV-L1's kernels.
//
// The unknowns are the two components of the flow, and with gamma a third for the lighting. Each
// has three planes: its value, and its two dual variables. There are two sets of these, which the
// solver fills in turn, so only the device knows which one is current.
#pragma once

#include "optflow/planes.hpp"

namespace cv::warpcv::detail {

/// The state of one solve. It starts as zeros.
struct alignas(64) SolveControl {
    unsigned tickets;  ///< How many tiles have been handed out, over all the rounds.
    unsigned finished; ///< How many of those are done.
    unsigned released; ///< The latest round that may start, or kSolved.
    unsigned current;  ///< The set that holds the result, once it is solved.
    unsigned nextTest; ///< The iterations that must have run before convergence is tested again.
    unsigned long long change; ///< The sum of squares of this round's last step, in fixed point.

    static constexpr unsigned kSolved = ~0U;
};

struct Unknowns {
    device::FloatPlanes sets[2];
    const uint8_t* control; ///< The last solve's. If it is null, the first set is current.
    bool flipped;           ///< Whether the other set has been filled since that solve.
};

/// Shrinks both frames, as cv::cuda's linear resize does.
struct Tvl1ShrinkJob {
    device::FloatPlanes src, dst;
    float step;
};

/// Starts a level in the set that is not current, from the smaller level or else from a guess.
struct Tvl1StartJob {
    Unknowns smaller;
    device::FloatPlanes sets[2];
    int unknowns;
    device::FlowField guess; ///< May be absent.
    float scale;             ///< Of the flow.
};

/// Warps the second frame by the flow, and writes its two derivatives and the constant of the
/// residual.
struct Tvl1WarpJob {
    Unknowns state;
    device::FloatPlanes frames, terms;
};

struct Tvl1SolveJob {
    Unknowns state;
    device::FloatPlanes terms;
    uint8_t* control;
    float lambdaTheta, theta, tauOverTheta, gamma;
    float
        changeUnit; ///< One over the change at which it has converged, or 0 to run every iteration.
    int iterations;
};

cudaError_t launchTvl1Shrink(const Tvl1ShrinkJob& job, cudaStream_t stream);
cudaError_t launchTvl1Start(const Tvl1StartJob& job, cudaStream_t stream);
cudaError_t launchTvl1Warp(const Tvl1WarpJob& job, cudaStream_t stream);
cudaError_t launchTvl1Solve(const Tvl1SolveJob& job, cudaStream_t stream);
cudaError_t launchTvl1Result(const Unknowns& state, const device::FlowField& flow,
                             cudaStream_t stream);

} // namespace cv::warpcv::detail
