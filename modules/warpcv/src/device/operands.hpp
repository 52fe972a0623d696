// SPDX-License-Identifier: Apache-2.0
// The operands of kernels that see an image as rows of elements, whatever its channels.
#pragma once

#include "device/image.hpp"
#include "opencv2/warpcv/types.hpp"

#include <algorithm>
#include <cstring>

namespace cv::warpcv::device {

constexpr int kMaxPixelBytes = kMaxChannels * sizeof(double);

/// The base-2 logarithm of an element's size.
__host__ __device__ constexpr int sizeShift(int depth)
{
    constexpr unsigned kDigitOfEachDepth = 0x13221100;
    return static_cast<int>(kDigitOfEachDepth >> 4 * depth & 3);
}

/// Absent if it has no data.
struct Elements : Plane {
    int depth;
};

/// Absent if it has no data. An element is selected where its byte is not 0.
struct Mask : Plane {
    int group; ///< How many consecutive elements share a byte.
};

/// The bytes of one pixel, repeated so that a run can be read from any phase.
class BytePattern {
public:
    static constexpr int kLongestRun = 32;

    BytePattern() = default;

    BytePattern(const uint8_t* pixel, int pixelBytes) : inThirds_(pixelBytes % 3 == 0)
    {
        auto* bytes = reinterpret_cast<uint8_t*>(words_);
        memcpy(bytes, pixel, pixelBytes);
        for (size_t filled = pixelBytes; filled < sizeof words_; filled *= 2)
            memcpy(bytes + filled, bytes, std::min(filled, sizeof words_ - filled));
    }

    /// Where byte `x` of a row is in words(), for x from -kLongestRun on. The periods are those
    /// that every pixel size divides, and leave the lanes of a warp few different phases.
    __device__ unsigned phase(int x) const
    {
        const unsigned positive = x + 96;
        return inThirds_ ? positive % 24 : positive % kMaxPixelBytes;
    }

    __device__ const uint32_t* words() const { return words_; }

private:
    uint32_t words_[(kMaxPixelBytes + kLongestRun) / 4] = {};
    bool inThirds_ = false;
};

/// What normalize multiplies by and adds, as its reduction leaves them in device memory.
template <class Number>
struct alignas(2 * sizeof(Number)) Coefficients {
    Number scale, shift;
};

/// They are there in both precisions, the doubles first.
template <class Number>
constexpr size_t kCoefficientsOffset = sizeof(Number) == sizeof(double)
                                           ? 0
                                           : sizeof(Coefficients<double>);

} // namespace cv::warpcv::device
