// SPDX-License-Identifier: Apache-2.0
// Brings the pixels that a tile of a stencil reads into shared memory, borders included.
#pragma once

#include "device/borders.cuh"
#include "device/staged_window.cuh"
#include "device/stencil_args.hpp"

namespace cv::warpcv::device {

struct AnyBorder {
    Border border;

    __device__ int operator()(int index, int length) const
    {
        return borderIndex(border, index, length);
    }
};

/// What the results in `tile` depend on.
__device__ __forceinline__ Window reachOf(const Neighbourhood& around, const Window& tile)
{
    return {tile.left - around.anchorX, tile.top - around.anchorY, tile.cols + around.cols - 1,
            tile.rows + around.rows - 1};
}

/// For the whole block. `window` must meet the image. Ends with a barrier.
__device__ __forceinline__ void stageWithBorders(const StagedWindow& staged, const Window& window,
                                                 const Neighbourhood& around)
{
    const Window inside = window.clippedTo(around.src);
    const Window across = around.across == Border::Constant ? inside : window;
    const Window down = around.down == Border::Constant ? inside : window;
    if (across.cols != window.cols || down.rows != window.rows)
        staged.fillWithPattern(around.constant);
    staged.part({across.left, down.top, across.cols, down.rows})
        .copyFrom(around.src, AnyBorder{around.across}, AnyBorder{around.down});
}

/// The same for one kind of border, whose constant is 0.
__device__ __forceinline__ void stageWithBorder(const StagedWindow& staged, const Window& window,
                                                const Image& image, Border border)
{
    const Window copied = border == Border::Constant ? window.clippedTo(image) : window;
    if (copied.cols != window.cols || copied.rows != window.rows)
        staged.fillWith(uint8_t{0});
    staged.part(copied).copyFrom(image, AnyBorder{border});
}

} // namespace cv::warpcv::device
