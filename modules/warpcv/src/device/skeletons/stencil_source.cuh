// SPDX-License-Identifier: Apache-2.0
// Stages the source of a stencil's tile in shared memory, with its halo and borders.
#pragma once

#include "device/access/staged_window.cuh"
#include "device/core/borders.cuh"
#include "device/skeletons/stencil_args.hpp"

namespace cv::warpcv::device {

struct AnyBorder {
    Border border;

    __device__ int operator()(int index, int length) const
    {
        return borderIndex(border, index, length);
    }
};

/// The source pixels that the results in `tile` depend on.
__device__ __forceinline__ Window withHalo(const Neighbourhood& around, const Window& tile)
{
    return {tile.left - around.anchorX, tile.top - around.anchorY, tile.cols + around.cols - 1,
            tile.rows + around.rows - 1};
}

/// The whole block must call this. Ends with a barrier.
__device__ __forceinline__ void stageWithBorders(const StagedWindow& staged, const Window& window,
                                                 const Neighbourhood& around)
{
    const Window inside = window.clippedTo(around.src);
    const Window across = around.across == Border::Constant ? inside : window;
    const Window down = around.down == Border::Constant ? inside : window;
    if (across.cols != window.cols || down.rows != window.rows)
        staged.fillWithPattern(around.constant);
    if (across.cols > 0 && down.rows > 0)
        staged.part({across.left, down.top, across.cols, down.rows})
            .copyFrom(around.src, AnyBorder{around.across}, AnyBorder{around.down});
}

/// Like stageWithBorders, with one border mode for both axes. A constant border is 0.
__device__ __forceinline__ void stageWithBorder(const StagedWindow& staged, const Window& window,
                                                const Image& image, Border border)
{
    const Window copied = border == Border::Constant ? window.clippedTo(image) : window;
    if (copied.cols != window.cols || copied.rows != window.rows)
        staged.fillWith(uint8_t{0});
    staged.part(copied).copyFrom(image, AnyBorder{border});
}

} // namespace cv::warpcv::device
