// SPDX-License-Identifier: Apache-2.0
// What the host tells the kernels that take a batch of images, each with its own parameters.
#pragma once

#include "device/core/image.hpp"

namespace cv::warpcv::device {

/// The first plane of an image and of its result. A kernel that reads nothing has no `src` data.
struct BatchImage {
    Plane src, dst;
    int cols, rows;
};

/// The layout that all images share. `channels` counts interleaved channels, and either it or
/// `planes` is 1.
struct BatchLayout {
    int depth, channels, planes;
    size_t srcPlaneStep, dstPlaneStep;

    __host__ __device__ BatchImage plane(BatchImage image, unsigned index) const
    {
        image.src.data += index * srcPlaneStep;
        image.dst.data += index * dstPlaneStep;
        return image;
    }
};

} // namespace cv::warpcv::device
