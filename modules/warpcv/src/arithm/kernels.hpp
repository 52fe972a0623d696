// SPDX-License-Identifier: Apache-2.0
// The element-wise kernels' entry points. Each makes one launch.
#pragma once

#include "runtime/pixel_launch.hpp"

#include <array>

namespace cv::warpcv::detail {

/// Below, a is an element of `first`, and b one of `second` or, without that, of `constant`.
struct ElementLaunch {
    device::Elements first, second, out;
    std::array<double, device::kMaxChannels> constant;
    int period; ///< Of the constant: the channels, or 1.
    device::Mask mask;
    bool zeroOutsideMask;
    int count; ///< Of the elements in a row.
    int rows;
    bool backwards; ///< From the end, which an earlier pass has left in the cache.
    bool inDouble;  ///< Otherwise it computes in float, and no image may be 64F.
    bool generic;   ///< See Overrides.
    cudaStream_t stream;
};

/// alpha a + b, rounded once. Takes a mask.
cudaError_t launchScaledSum(const ElementLaunch& launch, double alpha);

/// a times and plus the Coefficients at that address. Takes a mask.
cudaError_t launchNormalize(const ElementLaunch& launch, const uint8_t* coefficients);

/// alpha a + beta b + gamma, of two images.
cudaError_t launchWeightedSum(const ElementLaunch& launch, double alpha, double beta, double gamma);

/// (scale a) b
cudaError_t launchProduct(const ElementLaunch& launch, double scale);

enum class Division { Rounded, Truncated, OfTheConstant };

/// (scale a) / b, or for OfTheConstant, b / a. Division by 0 gives 0.
cudaError_t launchQuotient(const ElementLaunch& launch, double scale, Division division);

enum class Maths { Root, Exponential, Logarithm, Power };

/// The function of a, with b as the power.
cudaError_t launchMaths(const ElementLaunch& launch, Maths function);

/// Of integers, by b bits, where b is 0 to 32.
cudaError_t launchShift(const ElementLaunch& launch, bool left);

cudaError_t launchDistance(const ElementLaunch& launch);
cudaError_t launchExtreme(const ElementLaunch& launch, bool least);

/// Which relations of a to b give 255.
struct Relation {
    bool less, equal, greater, unordered;
};

cudaError_t launchCompare(const ElementLaunch& launch, Relation relation);

/// What becomes of the elements on one side of a threshold.
struct Outcome {
    bool kept;
    double value; ///< If they are not.
};

/// b is the threshold.
cudaError_t launchThreshold(const ElementLaunch& launch, Outcome above, Outcome rest);

// These work on four bytes at a time. The images are 8U, and the constant is `pixel`.

/// Copy is of a, and Fill of b. All but the last three take a mask.
enum class ByteOperation {
    And,
    Or,
    Xor,
    Copy,
    Fill,
    Add,
    Subtract,
    SubtractFromSecond,
    Distance,
    Least,
    Greatest
};

cudaError_t launchBytes(const ElementLaunch& launch, const device::BytePattern& pixel,
                        ByteOperation operation);
cudaError_t launchCompareBytes(const ElementLaunch& launch, const device::BytePattern& pixel,
                               Relation relation);
cudaError_t launchThresholdBytes(const ElementLaunch& launch, const device::BytePattern& pixel,
                                 Outcome above, Outcome rest);

// These work on pixels.

/// 8UC4, 16SC4 or 32FC4 times `scale`, and times or over one float for each pixel.
cudaError_t launchPixelProduct(const PixelLaunch& launch, const device::Plane& factors,
                               double scale, bool divides);

/// The bounds are pixels of the source's type, and hold no NaN. With `empty`, nothing is in range.
cudaError_t launchInRange(const PixelLaunch& launch, const void* lower, const void* upper,
                          bool empty);

/// From bytes. The depth and channels are the table's, which has 256 pixels; `src` has as many.
cudaError_t launchLookUp(const PixelLaunch& launch, const uint8_t* table);

/// One plane of pairs, or two planes. Where a pair's first number can be left out, so can its
/// plane.
struct Pairs {
    device::Plane first, second;
    bool interleaved; ///< In `first`.
};

struct PolarLaunch {
    Pairs in, out;
    int count, rows;
    int depth; ///< 32F or 64F.
    bool degrees;
    cudaStream_t stream;
};

// These three write only `out.first`.
cudaError_t launchMagnitude(const PolarLaunch& launch);
cudaError_t launchSquaredMagnitude(const PolarLaunch& launch);
cudaError_t launchPhase(const PolarLaunch& launch);

cudaError_t launchCartToPolar(const PolarLaunch& launch);

/// With no magnitudes, they are 1.
cudaError_t launchPolarToCart(const PolarLaunch& launch);

} // namespace cv::warpcv::detail
