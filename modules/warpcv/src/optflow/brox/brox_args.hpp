// SPDX-License-Identifier: Apache-2.0
// The arguments and entry points of the kernels of Brox's flow.
#pragma once

#include "optflow/planes.hpp"

namespace cv::warpcv::detail {

/// The derivatives of the second frame.
enum BroxSlope { kSlopeX, kSlopeY, kSlopeXX, kSlopeXY, kSlopeYY, kBroxSlopes };

/// Those derivatives where the level's first flow leads, and then how the frames differ there.
enum BroxChange { kChange = kBroxSlopes, kChangeX, kChangeY, kBroxTerms };

/// Each pixel's linear system. The links weigh its left and upper neighbours.
enum BroxCoefficient {
    kLinkLeft,
    kLinkUp,
    kOfUU,
    kOfUV,
    kOfVV,
    kRightU,
    kRightV,
    kBroxCoefficients
};

/// The most iterations of one launch.
constexpr int kBroxIterationsAtOnce = 5;

struct BroxLevel {
    device::FloatPlanes frames;
    device::FloatPlanes smaller; ///< The flow of the level before. Its data is null on the first.
    float growth;                ///< Of that flow.
    device::FloatPlanes slopes, terms;
    device::FloatPlanes start; ///< The level's first flow.
};

struct BroxSystemJob {
    device::FloatPlanes terms, start, flow, coefficients;
    float alpha, gamma;
};

struct BroxSweepJob {
    device::FloatPlanes coefficients, flow, result;
    device::FlowField output; ///< If present, it is written in place of `result`.
    int iterations;
};

/// Shrinks both frames.
cudaError_t launchBroxShrink(const device::FloatPlanes& src, const device::FloatPlanes& dst,
                             cudaStream_t stream);

/// Makes two launches, which write the slopes, the terms and the first flow.
cudaError_t launchBroxLevel(const BroxLevel& level, cudaStream_t stream);

cudaError_t launchBroxSystem(const BroxSystemJob& job, cudaStream_t stream);
cudaError_t launchBroxSweeps(const BroxSweepJob& job, cudaStream_t stream);

} // namespace cv::warpcv::detail
