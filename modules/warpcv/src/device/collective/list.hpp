// SPDX-License-Identifier: Apache-2.0
#pragma once

#include "device/core/image.hpp"

namespace cv::warpcv::device {

/// A list in global memory to which threads append in any order. Its header holds the count, which
/// keeps growing when the list is full and further items are dropped.
struct List {
    static constexpr size_t kHeaderBytes = 16;

    uint8_t* data;
    unsigned capacity;

    __host__ __device__ uint8_t* items() const { return data + kHeaderBytes; }
};

/// A sort key. Lists are sorted in descending order.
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
