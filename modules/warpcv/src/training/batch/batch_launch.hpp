// SPDX-License-Identifier: Apache-2.0
// What a front end passes to a batch kernel's file.
#pragma once

#include "training/batch/batch_args.hpp"

#include <algorithm>
#include <vector>

namespace cv::warpcv::detail {

struct BatchLaunch {
    device::BatchLayout layout;
    std::vector<device::BatchImage> images;
    cudaStream_t stream;

    /// The maximum width and height of the images.
    int cols() const { return maxOf(&device::BatchImage::cols); }
    int rows() const { return maxOf(&device::BatchImage::rows); }

private:
    int maxOf(int device::BatchImage::*side) const
    {
        int longest = 0;
        for (const device::BatchImage& image : images)
            longest = std::max(longest, image.*side);
        return longest;
    }
};

} // namespace cv::warpcv::detail
