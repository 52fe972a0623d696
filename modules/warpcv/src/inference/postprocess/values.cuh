// SPDX-License-Identifier: Apache-2.0
// Reads a network's output.
#pragma once

#include "device/core/memory.cuh"
#include "device/core/rounding.cuh"
#include "inference/postprocess/postprocess_launch.hpp"

namespace cv::warpcv::device {

/// The type that holds the bits of a 32F value, or of a 16F or 16BF one.
template <bool IsFloat32>
using ValueBits = std::conditional_t<IsFloat32, uint32_t, uint16_t>;

/// There is no branch between the two 16-bit types, so that a loop's loads can be in flight
/// together.
template <bool IsFloat32>
__device__ __forceinline__ float valueOf(uint32_t bits, int depth)
{
    if constexpr (IsFloat32) {
        return __uint_as_float(bits);
    } else {
        const float asHalf = __half2float(__ushort_as_half(static_cast<uint16_t>(bits)));
        return depth == DEPTH_16F ? asHalf : __uint_as_float(bits << 16);
    }
}

template <bool IsFloat32>
__device__ __forceinline__ float loadValue(const uint8_t* address, int depth)
{
    return valueOf<IsFloat32>(load<ValueBits<IsFloat32>>(address), depth);
}

__device__ __forceinline__ float loadValue(const uint8_t* address, int depth)
{
    return depth == DEPTH_32F ? loadValue<true>(address, depth) : loadValue<false>(address, depth);
}

__device__ __forceinline__ const uint8_t* anchorOf(const detail::Head& head, unsigned image,
                                                   unsigned anchor)
{
    return head.data + image * head.imageStep + anchor * head.anchorStep;
}

__device__ __forceinline__ float valueAt(const detail::Head& head, const uint8_t* anchor, int index)
{
    return loadValue(anchor + index * head.valueStep, head.depth);
}

/// (x, y) is the centre.
struct alignas(16) Box {
    float x, y, width, height;
};

/// An anchor's box as the head stores it.
__device__ __forceinline__ Box storedBox(const detail::Head& head, unsigned image, unsigned anchor)
{
    const auto value = [&, first = anchorOf(head, image, anchor)](int i) {
        return valueAt(head, first, i);
    };
    return {value(0), value(1), value(2), value(3)};
}

__device__ __forceinline__ Box boxOf(const detail::DecodeJob& job, unsigned image, unsigned anchor)
{
    Box box = storedBox(job.boxes, image, anchor);
    if (job.boxForm == detail::BoxForm::Corners)
        box = {box.x, box.y, box.width - box.x, box.height - box.y};
    if (job.boxForm == detail::BoxForm::Corners || job.boxForm == detail::BoxForm::CornerSize)
        box = {fmaf(box.width, 0.5F, box.x), fmaf(box.height, 0.5F, box.y), box.width, box.height};
    return box;
}

__device__ __forceinline__ float angleOf(const detail::DecodeJob& job, unsigned image,
                                         unsigned anchor)
{
    return valueAt(job.angles, anchorOf(job.angles, image, anchor), 0);
}

/// The class that a list gives an anchor, or -1 if that is not a whole number from 0 up.
__device__ __forceinline__ int labelOf(const detail::Head& labels, unsigned image, unsigned anchor)
{
    const uint8_t* address = anchorOf(labels, image, anchor);
    if (labels.depth == kDepth32S)
        return max(load<int>(address), -1);
    const float label = loadValue(address, labels.depth);
    return label >= 0 && label <= 0x1p24F && label == floorf(label) ? __float2int_rz(label) : -1;
}

/// The sine and cosine of an angle. sinf would bring a slow path that needs local memory.
struct Direction {
    float cosine, sine;

    __device__ explicit Direction(float radians)
        : cosine(cospif(radians * kPerPi)), sine(sinpif(radians * kPerPi))
    {
    }

private:
    static constexpr float kPerPi = 0.318309886F;
};

} // namespace cv::warpcv::device
