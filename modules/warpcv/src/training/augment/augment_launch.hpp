// SPDX-License-Identifier: Apache-2.0
// The augmentation kernels' entry points. Each takes an array with parameters for every image, and
// makes as few launches as the limit on a kernel's argument size allows.
#pragma once

#include "device/skeletons/stencil_args.hpp"
#include "training/batch/batch_launch.hpp"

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

/// Returns cudaErrorNotSupported if the library was built without cuRAND's header.
cudaError_t launchNoise(const BatchLaunch& batch, uint64_t seed, const NoiseShape* shapes);

constexpr int kMaxBlurSize = device::StencilTile::kThreads - 1;

/// The weight at a distance d is `peak * 2^(d * d * exponent)`.
struct BlurKernel {
    int size;
    float peak, exponent;
};

/// `around` gives the type and the borders. `tile` must be planned for the largest kernel.
cudaError_t launchBlur(const BatchLaunch& batch, const device::Neighbourhood& around,
                       const device::StencilTile& tile, const BlurKernel* kernels);

} // namespace cv::warpcv::detail
