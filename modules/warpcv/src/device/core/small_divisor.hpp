// SPDX-License-Identifier: Apache-2.0
#pragma once

#include "device/core/portability.hpp"

namespace cv::warpcv::device {

/// Divides an index within a tile in two instructions, where a division takes about twenty. The
/// index must be below 4096, and its product with the divisor at most 2^20.
class SmallDivisor {
public:
    SmallDivisor() = default;

    __host__ __device__ explicit SmallDivisor(int divisor)
        : divisor_(divisor), inverse_(((1U << kShift) - 1) / divisor + 1)
    {
    }

    __host__ __device__ int value() const { return divisor_; }

    __host__ __device__ int quotient(int index) const
    {
        return static_cast<int>(index * inverse_ >> kShift);
    }

    __host__ __device__ int remainder(int index) const
    {
        return index - quotient(index) * divisor_;
    }

private:
    static constexpr int kShift = 20;

    int divisor_;
    uint32_t inverse_;
};

} // namespace cv::warpcv::device
