// SPDX-License-Identifier: Apache-2.0
// The element-wise kernels' entry points. Each makes one launch.
#pragma once

#include "device/pointwise/division.hpp"
#include "runtime/pixel_launch.hpp"

#include <array>

namespace cv::warpcv::detail {

/// In the comments below, a is an element of `first`. b is an element of `second` or, if there is
/// no second image, of `constant`.
struct ElementLaunch {
    device::Elements first, second, out;
    std::array<double, device::kMaxChannels> constant;
    int period; ///< The constant repeats after this many elements: the channel count, or 1.
    device::Mask mask;
    bool zeroOutsideMask;
    int count; ///< The number of elements in a row.
    int rows;
    bool backwards; ///< Start at the image's end, which an earlier pass has left in the cache.
    bool inDouble;  ///< Otherwise it computes in float, and no image may be 64F.
    bool generic;   ///< See Overrides.
    cudaStream_t stream;
};

/// Copies the selected bytes of `first`, in units of maskedCopyUnit() bytes.
cudaError_t launchMaskedCopy(const ElementLaunch& bytes);
int maskedCopyUnit(const ElementLaunch& bytes);

/// alpha * a + b, rounded once. Takes a mask.
cudaError_t launchScaledSum(const ElementLaunch& launch, double alpha);

/// Scales and shifts a by the Coefficients at that device address. Takes a mask.
cudaError_t launchNormalize(const ElementLaunch& launch, const uint8_t* coefficients);

/// alpha * a + beta * b + gamma, for two images.
cudaError_t launchWeightedSum(const ElementLaunch& launch, double alpha, double beta, double gamma);

/// (scale * a) * b
cudaError_t launchProduct(const ElementLaunch& launch, double scale);

using device::Division;

/// (scale * a) / b, or b / a for OfTheConstant. Division by 0 gives 0.
cudaError_t launchQuotient(const ElementLaunch& launch, double scale, Division division);

enum class Maths { Root, Exponential, Logarithm, Power };

/// Applies the function to a. For Power, b is the exponent.
cudaError_t launchMaths(const ElementLaunch& launch, Maths function);

/// Shifts the integer a by b bits, where b is 0 to 32.
cudaError_t launchShift(const ElementLaunch& launch, bool left);

cudaError_t launchDistance(const ElementLaunch& launch);
cudaError_t launchExtreme(const ElementLaunch& launch, bool isMinimum);

/// Which relations of a to b give 255.
struct Relation {
    bool less, equal, greater, unordered;
};

cudaError_t launchCompare(const ElementLaunch& launch, Relation relation);

/// What becomes of the elements on one side of a threshold.
struct Outcome {
    bool kept;
    double value; ///< Replaces the elements that are not kept.
};

/// b is the threshold.
cudaError_t launchThreshold(const ElementLaunch& launch, Outcome above, Outcome rest);

// These work on four bytes at a time. The images are 8U, and the constant is `pixel`.

/// Copy writes a, and Fill writes b. All but the last three take a mask.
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
    Minimum,
    Maximum
};

cudaError_t launchBytes(const ElementLaunch& launch, const device::BytePattern& pixel,
                        ByteOperation operation);
cudaError_t launchCompareBytes(const ElementLaunch& launch, const device::BytePattern& pixel,
                               Relation relation);
cudaError_t launchThresholdBytes(const ElementLaunch& launch, const device::BytePattern& pixel,
                                 Outcome above, Outcome rest);

// These work on pixels.

/// Multiplies 8UC4, 16SC4 or 32FC4 pixels by `scale`, and multiplies or divides each by its own
/// float in `factors`.
cudaError_t launchPixelProduct(const PixelLaunch& launch, const device::Plane& factors,
                               double scale, bool divides);

/// The bounds are pixels of the source's type, and hold no NaN. With `empty`, nothing is in range.
cudaError_t launchInRange(const PixelLaunch& launch, const void* lower, const void* upper,
                          bool empty);

/// Looks up bytes in a table of 256 pixels. The launch's depth and channels are the table's, and
/// `src` is read with that many channels.
cudaError_t launchLookUp(const PixelLaunch& launch, const uint8_t* table);

/// Pairs of numbers, in one interleaved plane or in two planes. Where the first number is optional,
/// its plane may be null.
struct Pairs {
    device::Plane first, second;
    bool interleaved; ///< Both numbers are in `first`.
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

/// If `in.first` is null, every magnitude is 1.
cudaError_t launchPolarToCart(const PolarLaunch& launch);

} // namespace cv::warpcv::detail
