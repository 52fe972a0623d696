// SPDX-License-Identifier: Apache-2.0
// The blob kernels' entry points. Each launch function makes exactly one.
#pragma once

#include "device/affine_args.hpp"
#include "runtime/launch_shape.hpp"

#include <cuda_runtime_api.h>

namespace cv::warpcv::detail {

/// As many as a kernel's argument holds: without chroma planes, with them, and beside a user's
/// step.
constexpr int kImagesPerLaunch = 64;
constexpr int kPlanarImagesPerLaunch = 48;
constexpr int kImagesPerLaunchWithStep = 32;

/// The families of kernels. All but the last two take two taps each way.
enum class Kernels {
    Bytes,     ///< 8U with 1, 3 or 4 channels.
    Floats,    ///< 32F with 1, 3 or 4 channels.
    Elements,  ///< Any interleaved image that keeps its channels, or drops a fourth.
    Yuv,       ///< To 3 channels.
    Antialias, ///< Pillow's filters, from 8 bits to 3 channels, or from interleaved ones to 1.
    General    ///< Anything.
};

struct BlobLaunch {
    device::ResampleJob job;
    const device::PlanarSource* sources;
    int count;
    Kernels kernels;
    bool staged;
    LaunchShape shape;
    cudaStream_t stream;
};

struct RegionLaunch {
    device::RegionJob job;
    LaunchShape shape;
    cudaStream_t stream;
};

struct AffineLaunch {
    device::AffineJob job;
    LaunchShape shape;
    cudaStream_t stream;
};

cudaError_t launchByteBlob(const BlobLaunch& launch);
cudaError_t launchFloatBlob(const BlobLaunch& launch);
cudaError_t launchElementBlob(const BlobLaunch& launch);
cudaError_t launchYuvBlob(const BlobLaunch& launch);
cudaError_t launchAntialiasedBlob(const BlobLaunch& launch);
cudaError_t launchGeneralBlob(const BlobLaunch& launch);
cudaError_t launchRegionBlob(const RegionLaunch& launch);
cudaError_t launchAffineBlob(const AffineLaunch& launch);

/// The same kernels, compiled in a user's program around a functor. See functors.cuh.
class LastStep {
public:
    virtual ~LastStep() = default;

    /// How many the functor takes at once. 0: any number, one at a time.
    virtual int channels() const = 0;

    /// Never staged, and of the General family unless the image and the blob have 3 channels of
    /// which the image's have 8 bits.
    virtual cudaError_t launch(const BlobLaunch& launch) const = 0;
    virtual cudaError_t launch(const RegionLaunch& launch) const = 0;
    virtual cudaError_t launch(const AffineLaunch& launch) const = 0;
};

} // namespace cv::warpcv::detail
