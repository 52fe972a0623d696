// SPDX-License-Identifier: Apache-2.0
// Views of device memory, as kernels see them.
#pragma once

#include "device/core/portability.hpp"
#include "opencv2/warpcv/element_depth.hpp"

namespace cv::warpcv::device {

constexpr int kMaxChannels = 4;

/// The OpenCV depths that ElementDepth does not include.
constexpr int kDepth16S = 3;
constexpr int kDepth32S = 4;
constexpr int kDepth64F = 6;

/// The values of cv::BorderTypes.
enum class Border { Constant, Replicate, Reflect, Wrap, Reflect101 };

struct Plane {
    uint8_t* data;
    size_t step;

    __host__ __device__ uint8_t* row(unsigned y) const { return data + y * step; }

    __host__ __device__ bool hasShortStep() const { return step <= UINT32_MAX; }

    /// The byte offset of row `y`, if hasShortStep(). Adding it to a pointer takes one instruction,
    /// where row() takes three.
    __host__ __device__ size_t offsetByShortStep(unsigned y) const
    {
        return size_t{y} * static_cast<uint32_t>(step);
    }

    /// Every row's address is a multiple of any power of two that divides this.
    __host__ __device__ uintptr_t alignment() const
    {
        return reinterpret_cast<uintptr_t>(data) | step;
    }
};

/// Rows that come in pairs, such as I420's chroma, which packs two into each row of its matrix.
struct PairedPlane {
    uint8_t* data;
    size_t pairStep;
    size_t secondRow; ///< The bytes from a pair's first row to its second.

    __host__ __device__ uint8_t* row(unsigned y) const
    {
        return data + y / 2 * pairStep + y % 2 * secondRow;
    }

    __host__ __device__ uintptr_t alignment() const
    {
        return reinterpret_cast<uintptr_t>(data) | pairStep | secondRow;
    }
};

struct Image : Plane {
    int cols, rows;
};

} // namespace cv::warpcv::device
