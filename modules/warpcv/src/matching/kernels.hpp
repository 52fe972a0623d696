// SPDX-License-Identifier: Apache-2.0
// The entry points of template matching. Each makes one launch.
#pragma once

#include "runtime/pixel_launch.hpp"

namespace cv::warpcv::detail {

/// Both images are 8U or both 32F.
struct MatchImages {
    device::Image image, templ;
    device::Image result;
    int depth, channels;
};

/// The most bytes that a template may have for its sums of products to fit in 32 bits.
constexpr int kMaxExactTemplateBytes = UINT32_MAX / (255 * 255);

/// What each place's sum is of.
enum class Terms {
    Products,
    /// Of bytes, left as unsigned integers.
    WholeProducts,
    /// With the template less its mean, so that an offset in the images does not drown the rest in
    /// rounding.
    CentredProducts,
    /// Of floats.
    SquaredDifferences,
};

/// For CentredProducts, the images are floats and the template has been centred.
cudaError_t launchDirectMatch(const MatchImages& images, Terms terms, cudaStream_t stream);

/// The shape of that launch's tiles, for estimating its cost.
constexpr int kMatchTileCols = 32;
constexpr int kMatchStrips = 4;

constexpr __host__ __device__ int matchRunFor(int elementBytes)
{
    return elementBytes == 1 ? 16 : 8;
}

/// Copies the first of each pixel's 2 to 4 floats.
cudaError_t launchFirstChannel(const device::Plane& src, int channels, const device::Image& dst,
                               cudaStream_t stream);

/// From 8U to 32F, or from 32F to 32F or 64F. `channelSums` has a double for each channel, whose
/// mean is subtracted. If it is null, values that are not finite become 0 instead, since a Fourier
/// transform would spread them over the whole image.
cudaError_t launchCentring(const PixelLaunch& request, int dstDepth, const uint8_t* channelSums);

/// The values of cv::TemplateMatchModes, divided by 2. An odd mode is normalised.
enum class Measure { SquaredDifference, Correlation, Coefficient };

/// From sums to scores.
struct ScoreJob {
    MatchImages images;
    device::Plane sums; ///< May be the result.
    int sumStride;      ///< In elements.
    Terms terms;
    Measure measure;
    bool normalised;
    const uint8_t* templateSums;    ///< A double for each channel.
    const uint8_t* templateSquares; ///< Likewise.
};

cudaError_t launchScores(const ScoreJob& job, cudaStream_t stream);

} // namespace cv::warpcv::detail
