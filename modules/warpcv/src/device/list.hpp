// SPDX-License-Identifier: Apache-2.0
#pragma once

#include "device/image.hpp"

namespace cv::warpcv::device {

/// Items that threads append in any order. The count comes first in memory, and goes on past the
/// capacity while the items do not.
struct List {
    static constexpr size_t kHeaderBytes = 16;

    uint8_t* data;
    unsigned capacity;

    __host__ __device__ uint8_t* items() const { return data + kHeaderBytes; }
};

/// What lists are sorted by, the greatest first.
using Key = uint64_t;

__host__ __device__ constexpr Key keyOf(uint32_t high, uint32_t low)
{
    return Key{high} << 32 | low;
}

__host__ __device__ constexpr uint32_t highHalf(Key key)
{
    return static_cast<uint32_t>(key >> 32);
}

__host__ __device__ constexpr uint32_t lowHalf(Key key)
{
    return static_cast<uint32_t>(key);
}

} // namespace cv::warpcv::device
