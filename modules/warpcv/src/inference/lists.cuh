// SPDX-License-Identifier: Apache-2.0
// Reads a caller's lists of detections.
#pragma once

#include "device/core/memory.cuh"
#include "opencv2/warpcv/types.hpp"

namespace cv::warpcv::device {

template <class Item>
__device__ __forceinline__ Item itemAt(const Item* items, size_t index)
{
    return loadAt<Item>(reinterpret_cast<const uint8_t*>(items), index);
}

__device__ __forceinline__ int countOf(const DeviceDetections& lists, unsigned image)
{
    return lists.counts == nullptr ? lists.capacity
                                   : min(max(itemAt(lists.counts, image), 0), lists.capacity);
}

__device__ __forceinline__ size_t slotOf(const DeviceDetections& lists, unsigned image, int index)
{
    return size_t{image} * lists.capacity + index;
}

__device__ __forceinline__ Detection detectionOf(const DeviceDetections& lists, unsigned image,
                                                 int index)
{
    return itemAt(lists.detections, slotOf(lists, image, index));
}

} // namespace cv::warpcv::device
