// SPDX-License-Identifier: Apache-2.0
// The operands of kernels that treat an image as rows of elements and ignore its channels.
#pragma once

#include "device/core/image.hpp"

namespace cv::warpcv::device {

constexpr int kMaxPixelBytes = kMaxChannels * sizeof(double);

/// The base-2 logarithm of the bytes in an element of `depth`.
__host__ __device__ constexpr int sizeShift(int depth)
{
    constexpr unsigned kDigitOfEachDepth = 0x13221100;
    return static_cast<int>(kDigitOfEachDepth >> 4 * depth & 3);
}

/// Rows of elements of one depth. Null `data` means that the operand is absent.
struct Elements : Plane {
    int depth;
};

/// An element is selected where its mask byte is not 0. Null `data` means no mask.
struct Mask : Plane {
    int group; ///< How many consecutive elements share a byte.
};

/// The bytes of one pixel, repeated so that a run can be read starting at any byte of the pixel.
class BytePattern {
public:
    static constexpr int kMaxRun = 32;

    BytePattern() = default;

    __host__ __device__ BytePattern(const uint8_t* pixel, int pixelBytes)
        : inThirds_(pixelBytes % 3 == 0)
    {
        auto* bytes = reinterpret_cast<uint8_t*>(words_);
        memcpy(bytes, pixel, pixelBytes);
        for (size_t filled = pixelBytes; filled < sizeof words_; filled *= 2)
            memcpy(bytes + filled, bytes,
                   2 * filled <= sizeof words_ ? filled : sizeof words_ - filled);
    }

    /// The byte offset in words() that matches byte `x` of a row, for x >= -kMaxRun. Every pixel
    /// size divides one of the two periods, which give a warp's lanes few distinct offsets.
    __device__ unsigned phase(int x) const
    {
        // A multiple of both periods, so that a negative x keeps its phase.
        constexpr int kWholePeriods = 96;
        const unsigned positive = x + kWholePeriods;
        return inThirds_ ? positive % 24 : positive % kMaxPixelBytes;
    }

    __device__ const uint32_t* words() const { return words_; }

private:
    uint32_t words_[(kMaxPixelBytes + kMaxRun) / 4] = {};
    bool inThirds_ = false;
};

/// The scale and shift that normalize applies. Its reduction writes them to device memory.
template <class Number>
struct alignas(2 * sizeof(Number)) Coefficients {
    Number scale, shift;
};

/// The coefficients are stored twice: as doubles, and then as floats.
template <class Number>
constexpr size_t kCoefficientsOffset = sizeof(Number) == sizeof(double)
                                           ? 0
                                           : sizeof(Coefficients<double>);

} // namespace cv::warpcv::device
