// SPDX-License-Identifier: Apache-2.0
// The background models in device memory, and the kernels that use them.
#pragma once

#include "device/core/operands.hpp"
#include "device/core/warp_size.hpp"

#include <cuda_runtime_api.h>

namespace cv::warpcv::device {

constexpr int kMixtureThreads = 128;
constexpr int kMaxModes = 32;

/// A fourth channel is learnt, but takes no part in distances.
__host__ __device__ constexpr int comparedChannels(int channels)
{
    return channels < 3 ? channels : 3;
}

/// A mode is one Gaussian of a pixel's mixture. Its scalars start with its weight, and change in
/// every frame. Its shape is its mean and then its variances, and changes only when it fits.
struct ModeLayout {
    int scalars;
    int shapeFloats;

    /// The shape is split over planes with this many floats for each pixel.
    __host__ __device__ constexpr int piece() const
    {
        return shapeFloats % 4 == 0 ? 4 : 2 - shapeFloats % 2;
    }

    __host__ __device__ constexpr int floats() const { return scalars + shapeFloats; }
};

/// MOG has a key for sorting, and a variance for each channel.
__host__ __device__ constexpr ModeLayout mogLayout(int channels)
{
    return {2, channels + comparedChannels(channels)};
}

__host__ __device__ constexpr ModeLayout mog2Layout(int channels)
{
    return {1, channels + 1};
}

/// All zeros is a model that has seen no frame. One with more modes starts with the same bytes.
struct Mixtures {
    uint8_t* data;
    unsigned pixels; ///< Rounded up to whole blocks.
    int modes;       ///< How many a pixel may use.

    /// A word for each warp. Counting on the device lets the replays of a graph count too.
    __host__ __device__ uint8_t* frameCounts() const { return data; }

    /// A byte for each pixel: how many modes it uses.
    __host__ __device__ size_t offsetOfModeCounts() const
    {
        return pixels / kWarpLanes * sizeof(int);
    }

    /// The offset of the plane that starts with float `index` of a mode.
    __host__ __device__ size_t offsetOf(ModeLayout layout, int mode, int index = 0) const
    {
        return offsetOfModeCounts() + pixels +
               size_t{pixels} *
                   static_cast<unsigned>((mode * layout.floats() + index) * int{sizeof(float)});
    }
};

struct MixtureFrame {
    Mixtures mixtures;
    Elements image;
    int cols, rows;
    Plane known; ///< Its data may be null.
    Plane mask;
    bool restarts;
    bool goesBackwards;
    float rate; ///< Negative for the automatic one.
    int history;
    float backgroundRatio;
};

struct MogRules {
    float leastVariance;
};

struct Mog2Rules {
    float backgroundDistance, fittingDistance; ///< Squared, and counted in variances.
    float firstVariance, leastVariance, mostVariance;
    float decay;     ///< What every weight loses in a frame, as a share of the rate.
    float givenLoss; ///< That times the caller's rate, multiplied in double.
    bool findsShadows;
    uint8_t shadowValue;
    float darkestShadow;
};

} // namespace cv::warpcv::device

namespace cv::warpcv::detail {

cudaError_t launchMixtures(const device::MixtureFrame& frame, const device::MogRules& rules,
                           int channels, cudaStream_t stream);
cudaError_t launchMixtures(const device::MixtureFrame& frame, const device::Mog2Rules& rules,
                           int channels, cudaStream_t stream);

struct BackgroundImageJob {
    device::Mixtures mixtures;
    device::ModeLayout layout;
    float backgroundRatio;
    device::Elements image;
    int cols, rows;
    int channels;
};

cudaError_t launchBackgroundImage(const BackgroundImageJob& job, cudaStream_t stream);

} // namespace cv::warpcv::detail
