// SPDX-License-Identifier: Apache-2.0
// The arguments and entry points of Farneback's kernels.
//
// Polynomials and equations have five numbers for each pixel. The first four planes' memory holds
// four of them side by side, so that a pixel takes two loads.
#pragma once

#include "optflow/planes.hpp"

namespace cv::warpcv::detail {

constexpr int kMaxPolyRadius = 7;
constexpr int kMaxAveragingRadius = 112;

/// Blurs both frames along one axis, and resizes them along it.
struct BlurredResizeJob {
    device::FloatPlanes src, dst;
    bool isVertical;
    int radius;
    float falloff; ///< A pixel at distance d has the weight 2^(-falloff d^2) times `gain`.
    float gain;
};

/// Fits a quadratic around each pixel of both frames.
struct ExpansionJob {
    device::FloatPlanes frames;
    device::FloatPlanes polynomials[2];
    float weights[kMaxPolyRadius + 1];           ///< For each distance.
    float ofLinear, ofMean, ofSquare, ofProduct; ///< From moments to coefficients.
};

struct EquationInputs {
    device::FloatPlanes polynomials[2];
    device::FloatPlanes equations; ///< The output.
};

/// Sets up a level's equations from the flow of another size.
struct FirstEquationsJob : EquationInputs {
    device::FlowField guess; ///< May be absent.
    float guessScale;
};

/// Averages the equations and solves them, and sets up the next ones from the result.
struct RefinementJob : EquationInputs {
    device::FloatPlanes previous;
    device::FlowField flow; ///< If present, it gets the result in place of the equations.
    bool goesBackwards;
    int radius;
    /// From the window's first row, with zeros before and after for the rows that a thread takes.
    static constexpr int kMargin = 8;
    float weights[2 * kMaxAveragingRadius + 1 + 2 * kMargin];
};

cudaError_t launchBlurredResize(const BlurredResizeJob& job, cudaStream_t stream);
cudaError_t launchExpansion(const ExpansionJob& job, int radius, cudaStream_t stream);
cudaError_t launchFirstEquations(const FirstEquationsJob& job, cudaStream_t stream);
cudaError_t launchRefinement(const RefinementJob& job, cudaStream_t stream);

} // namespace cv::warpcv::detail
