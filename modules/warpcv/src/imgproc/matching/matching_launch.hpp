// SPDX-License-Identifier: Apache-2.0
// The entry points of template matching. Each makes one launch.
#pragma once

#include "runtime/pixel_launch.hpp"

namespace cv::warpcv::detail {

/// `image` and `templ` are both 8U or both 32F.
struct MatchImages {
    device::Image image, templ;
    device::Image result;
    int depth, channels;
};

/// The maximum size of an 8U template, in bytes, whose sums of products fit in 32 bits.
constexpr int kMaxExactTemplateBytes = UINT32_MAX / (255 * 255);

/// What is summed over each window. A window is the part of the image under the template.
enum class Terms {
    Products,
    /// Products of bytes, whose sum is stored as an unsigned integer and not as a float.
    IntegerProducts,
    /// Products with the template minus its mean, so that a large offset in the images does not
    /// bury the signal in rounding errors.
    CentredProducts,
    /// Only for float images.
    SquaredDifferences,
};

/// For CentredProducts, the images are floats and the template has been centred.
cudaError_t launchDirectMatch(const MatchImages& images, Terms terms, cudaStream_t stream);

/// The shape of launchDirectMatch's tiles, which the front end needs to estimate its cost.
constexpr int kMatchTileCols = 32;
constexpr int kMatchStrips = 4;

constexpr __host__ __device__ int matchRunFor(int elementBytes)
{
    return elementBytes == 1 ? 16 : 8;
}

/// Copies the first of each pixel's 2 to 4 floats.
cudaError_t launchFirstChannel(const device::Plane& src, int channels, const device::Image& dst,
                               cudaStream_t stream);

/// Writes one float to `limit`: `factor` times the typical absolute value of a 32F image's
/// elements, estimated from a sample.
cudaError_t launchOutlierLimit(const MatchImages& images, float factor, uint8_t* limit,
                               cudaStream_t stream);

/// What launchCentring does besides converting. Either pointer may be null.
struct Centring {
    /// A double for each channel. The mean that it gives is subtracted.
    const uint8_t* channelSums;
    /// Points to a float. Elements with a larger absolute value, and NaNs, become 0, since an FFT
    /// would spread them or their rounding errors over the whole image.
    const uint8_t* outlierLimit;
};

/// Converts 8U to 32F, or 32F to 32F or 64F.
cudaError_t launchCentring(const PixelLaunch& request, int dstDepth, Centring centring);

/// The values of cv::TemplateMatchModes, divided by 2. An odd mode is normalised.
enum class Measure { SquaredDifference, Correlation, Coefficient };

/// The limits that tell which windows of a float image cannot be scored by FFT.
struct TransformLimits {
    const uint8_t* outlierLimit; ///< As in Centring. Null if no FFT was used.
    const uint8_t* imageSquares; ///< A double: the sum of squares of what was transformed.
    double minShare; ///< A window with a smaller share of that sum is lost in rounding errors.
};

/// The job of turning each window's sum into its score.
struct ScoreJob {
    MatchImages images;
    device::Plane sums; ///< May be the same image as the result.
    int sumStride;      ///< In elements.
    Terms terms;
    Measure measure;
    bool normalised;
    const uint8_t* templateSums;    ///< A double for each channel.
    const uint8_t* templateSquares; ///< A double for each channel.
    TransformLimits limits;
};

/// Writes the scores. For a float image, a score that rounding or overflow may have spoilt is only
/// marked, and launchRescoring must follow.
cudaError_t launchScores(const ScoreJob& job, cudaStream_t stream);

/// Computes the scores that launchScores marked.
cudaError_t launchRescoring(const ScoreJob& job, cudaStream_t stream);

} // namespace cv::warpcv::detail
