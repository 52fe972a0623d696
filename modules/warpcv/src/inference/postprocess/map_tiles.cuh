// SPDX-License-Identifier: Apache-2.0
// How the kernels for maps divide their outputs. Tiles are numbered along the grid's x, and images
// along its y.
#pragma once

#include "inference/postprocess/postprocess_launch.hpp"
#include "runtime/launch_shape.hpp"

#include <algorithm>

namespace cv::warpcv::detail {

/// A grid with enough tiles for the largest image.
inline dim3 gridOfMaps(const MapsJob& job, int tileWidth, int tileHeight)
{
    dim3 grid(1, job.cells.images);
    for (int i = 0; i < job.cells.images; ++i) {
        const device::Image& dst = job.images[i].dst;
        grid.x = std::max(grid.x,
                          tileCount(divideUp(dst.cols, tileWidth), divideUp(dst.rows, tileHeight)));
    }
    return grid;
}

/// The top left pixel of the block's tile, which lies below the image if that is not the largest.
struct MapTile {
    unsigned x;
    size_t y;

    __device__ MapTile(const device::Image& dst, unsigned width, unsigned height)
    {
        const unsigned across = (dst.cols - 1) / width + 1;
        x = blockIdx.x % across * width;
        y = size_t{blockIdx.x / across} * height;
    }
};

} // namespace cv::warpcv::detail
