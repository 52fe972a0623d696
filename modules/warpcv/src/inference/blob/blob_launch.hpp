// SPDX-License-Identifier: Apache-2.0
// The blob kernels' entry points. Each launch function launches exactly one kernel.
#pragma once

#include "inference/blob/kernels/affine_args.hpp"
#include "runtime/launch_shape.hpp"

#include <cuda_runtime_api.h>

namespace cv::warpcv::detail {

/// How many images fit in a kernel's argument: without chroma planes, with them, and together with
/// a user's last step.
constexpr int kImagesPerLaunch = 64;
constexpr int kPlanarImagesPerLaunch = 48;
constexpr int kImagesPerLaunchWithLastStep = 32;

/// The families of kernels. All but the last two interpolate with two taps along each axis.
enum class Kernels {
    Bytes,     ///< 8U with 1, 3 or 4 channels.
    Floats,    ///< 32F with 1, 3 or 4 channels.
    Elements,  ///< Any interleaved image that keeps its channels, or drops a fourth.
    Yuv,       ///< 8-bit YUV to 3 channels.
    P010,      ///< P010 to 3 channels.
    Antialias, ///< Pillow's resize of 8-bit images to 3 channels, or of non-YUV ones to 1.
    General    ///< Any format and interpolation.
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
cudaError_t launchP010Blob(const BlobLaunch& launch);
cudaError_t launchAntialiasedBlob(const BlobLaunch& launch);
cudaError_t launchGeneralBlob(const BlobLaunch& launch);
cudaError_t launchRegionBlob(const RegionLaunch& launch);
cudaError_t launchAffineBlob(const AffineLaunch& launch);

/// The same kernels, compiled in a user's program around a functor. See functors.cuh.
class LastStep {
public:
    virtual ~LastStep() = default;

    /// The number of channels that the functor takes at once, or 0 if it takes single elements and
    /// so suits any number.
    virtual int channels() const = 0;

    /// The launch is never staged. It uses Kernels::General unless the image has three 8-bit
    /// channels and the blob has three channels.
    virtual cudaError_t launch(const BlobLaunch& launch) const = 0;
    virtual cudaError_t launch(const RegionLaunch& launch) const = 0;
    virtual cudaError_t launch(const AffineLaunch& launch) const = 0;
};

} // namespace cv::warpcv::detail
