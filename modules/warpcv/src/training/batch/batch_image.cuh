// SPDX-License-Identifier: Apache-2.0
// A batch that is passed in a kernel's argument. The grid's x indexes tiles, since only that
// dimension is large enough; its y indexes planes and its z images.
#pragma once

#include "device/core/threads.cuh"
#include "training/batch/batch_args.hpp"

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
