// SPDX-License-Identifier: Apache-2.0
// The augmenting kernels' entry points. Each takes an array with parameters for every image, and
// makes as few launches as their size allows.
#pragma once

#include "batch/launch.hpp"
#include "device/stencil_args.hpp"

namespace cv::warpcv::detail {

struct LightingRange {
    float black[device::kMaxChannels];
    float span[device::kMaxChannels];
    float inverseSpan[device::kMaxChannels];
};

struct LightingCurve {
    float contrast;
    float gamma[device::kMaxChannels];
};

cudaError_t launchLighting(const BatchLaunch& batch, const LightingRange& range,
                           const LightingCurve* curves, bool generic);

/// A sample is `offset + spread * r`, where r is standard normal or in [0, 1).
struct NoiseShape {
    enum class Kind { Gaussian, Uniform, UniformWhole };

    Kind kind;
    float offset[device::kMaxChannels];
    float spread[device::kMaxChannels];
};

/// cudaErrorNotSupported if it was built without cuRAND's header.
cudaError_t launchNoise(const BatchLaunch& batch, uint64_t seed, const NoiseShape* shapes);

constexpr int kLongestBlur = device::StencilTile::kThreads - 1;

/// The weight at a distance d is `peak * 2^(d * d * exponent)`.
struct BlurKernel {
    int size;
    float peak, exponent;
};

/// What a tile must leave free at the start of shared memory.
int blurTableBytes(int largestSize);

/// `around` gives the type and the borders. `tile` has room for the largest kernel.
cudaError_t launchBlur(const BatchLaunch& batch, const device::Neighbourhood& around,
                       const device::StencilTile& tile, const BlurKernel* kernels);

} // namespace cv::warpcv::detail
