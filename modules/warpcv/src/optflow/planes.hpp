// SPDX-License-Identifier: Apache-2.0
#pragma once

#include "device/core/image.hpp"

#include <cuda_runtime_api.h>

namespace cv::warpcv::device {

/// A stack of float images of one size, in scratch memory. Rows are padded to 32 bytes, and a whole
/// stack has fewer than 2^32 floats.
struct FloatPlanes {
    uint8_t* data;
    int cols, rows;

    __host__ __device__ unsigned pitch() const { return (cols + 7) / 8 * 8; }
    __host__ __device__ unsigned area() const { return pitch() * rows; }
    __host__ __device__ unsigned indexOf(int x, int y) const { return y * pitch() + x; }

    __host__ __device__ uint8_t* at(int plane, unsigned index) const
    {
        return data + size_t{plane * area() + index} * sizeof(float);
    }

    /// The stack that starts at a later plane.
    __host__ __device__ FloatPlanes from(int plane) const { return {at(plane, 0), cols, rows}; }
};

/// A caller's flow, with two floats for each pixel, or none.
using FlowField = Image;

} // namespace cv::warpcv::device
