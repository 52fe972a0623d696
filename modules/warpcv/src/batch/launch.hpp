// SPDX-License-Identifier: Apache-2.0
#pragma once

#include "device/batch_args.hpp"

#include <algorithm>
#include <vector>

namespace cv::warpcv::detail {

struct BatchLaunch {
    device::BatchLayout layout;
    std::vector<device::BatchImage> images;
    cudaStream_t stream;

    /// The most of any image.
    int cols() const { return most(&device::BatchImage::cols); }
    int rows() const { return most(&device::BatchImage::rows); }

private:
    int most(int device::BatchImage::*side) const
    {
        int longest = 0;
        for (const device::BatchImage& image : images)
            longest = std::max(longest, image.*side);
        return longest;
    }
};

} // namespace cv::warpcv::detail
