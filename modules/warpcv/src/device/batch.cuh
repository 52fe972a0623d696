// SPDX-License-Identifier: Apache-2.0
// A batch that travels in a kernel's argument. Tiles are numbered along the grid's x, which alone
// is long enough, planes along its y and images along its z.
#pragma once

#include "device/batch_args.hpp"
#include "device/threads.cuh"

namespace cv::warpcv::device {

template <class Settings, class Params, int Capacity>
struct BatchJob {
    BatchLayout layout;
    unsigned tilesAcross;
    unsigned firstImage;
    Settings settings;
    BatchImage images[Capacity];
    Params paramsOfImages[Capacity];

    __device__ unsigned slot() const { return Capacity == 1 ? 0 : blockIdx.z; }
    __device__ BatchImage plane() const { return layout.plane(images[slot()], blockIdx.y); }
    __device__ const Params& params() const { return paramsOfImages[slot()]; }
    __device__ int tileColumn() const { return static_cast<int>(blockIdx.x % tilesAcross); }
    __device__ int tileRow() const { return static_cast<int>(blockIdx.x / tilesAcross); }
};

} // namespace cv::warpcv::device
