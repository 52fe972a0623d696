// SPDX-License-Identifier: Apache-2.0
// The fused kernels of this process, which a background thread builds.
#pragma once

#include "runtime/fusion/chain.hpp"

namespace cv::warpcv::detail {

/// Launches the chain on the current GPU and returns null, or returns why it has no kernel. A
/// kernel is built once its chain has been seen twice, or at once if this `waitsForCompiler`.
const char* launchFused(const ChainLaunch& launch, cudaStream_t stream, bool waitsForCompiler);

} // namespace cv::warpcv::detail
