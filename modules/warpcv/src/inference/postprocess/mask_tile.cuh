// SPDX-License-Identifier: Apache-2.0
// A tile of an instance mask. A block whose tile meets the box first computes the weighted sum of
// the prototypes at the cells under the tile, which are far fewer than its pixels, and then
// interpolates those sums.
#pragma once

#include "device/core/borders.cuh"
#include "device/core/threads.cuh"
#include "inference/postprocess/back_projection.cuh"

namespace cv::warpcv::device {

constexpr int kMaskRun = 16;
constexpr int kMaskBlockWidth = 8;
constexpr int kMaskTileWidth = kMaskRun * kMaskBlockWidth;
constexpr int kMaskTileHeight = 32;
constexpr int kPatchCells = 2048;

class MaskTile {
    using Cells = detail::Cells;
    using Head = detail::Head;

public:
    /// The tile starts at (left, top), and stops before (endX, endY). `index` is the image's in the
    /// batch, and `patch` is shared memory for kPatchCells.
    __device__ MaskTile(const Cells& prototypes, const Head& head, unsigned index,
                        const detail::BackProjection& image, const Detection& detection,
                        float* patch, int left, int top, int endX, int endY)
        : prototypes_(prototypes), head_(head), index_(index), image_(image), detection_(detection),
          patch_(patch), left_(left), top_(top),
          right_(left + min(endX - left, int{kMaskTileWidth}) - 1),
          bottom_(top + min(endY - top, int{kMaskTileHeight}) - 1)
    {
    }

    // Each thread has a run of up to kMaskRun pixels in a row.
    __device__ int runX() const { return left_ + threadX() * kMaskRun; }
    __device__ int runY() const { return top_ + threadY(); }
    __device__ int runLength() const
    {
        return threadY() > bottom_ - top_
                   ? 0
                   : min(max(right_ - left_ + 1 - threadX() * kMaskRun, 0), int{kMaskRun});
    }

    /// Returns a bit for each pixel of the run. The whole block must call it.
    __device__ uint32_t runBits()
    {
        if (!within(detection_.anchor, head_.anchors) || !meetsBox(left_, top_, right_, bottom_))
            return 0;
        fillPatch();
        __syncthreads();
        uint32_t bits = 0;
#pragma unroll 1
        for (int i = 0; i < runLength(); ++i) {
            const int x = runX() + i;
            bits |= meetsBox(x, runY(), x, runY()) && isSet(x, runY()) ? 1U << i : 0;
        }
        return bits;
    }

private:
    __device__ bool meetsBox(int left, int top, int right, int bottom) const
    {
        return static_cast<float>(right) >= detection_.x &&
               static_cast<float>(left) < detection_.x + detection_.width &&
               static_cast<float>(bottom) >= detection_.y &&
               static_cast<float>(top) < detection_.y + detection_.height;
    }

    __device__ float weightedCell(int x, int y) const
    {
        const Cells& cells = prototypes_;
        const Head& head = head_;
        const uint8_t* weights = anchorOf(head, index_, detection_.anchor) +
                                 (head.values - cells.planes) * head.valueStep;
        const uint8_t* cell = cellOf(cells, cells.data + index_ * cells.imageStep, x, y);
        float sum = 0;
#pragma unroll 4
        for (int k = 0; k < cells.planes; ++k)
            sum = fmaf(loadValue(weights + k * head.valueStep, head.depth),
                       loadValue(cell + k * cells.planeStep, cells.depth), sum);
        return sum;
    }

    /// Fills the patch in shared memory with the sums of the cells under the tile. If there are too
    /// many, it stays empty and isSet() computes them as needed.
    __device__ void fillPatch()
    {
        int lastX = 0;
        int lastY = 0;
#pragma unroll 1
        for (int corner = 0; corner < 4; ++corner) {
            const Footprint at = footprintOf(image_, corner % 2 == 0 ? left_ : right_,
                                             corner / 2 == 0 ? top_ : bottom_, false);
            patchX_ = min(patchX_, at.across.first);
            patchY_ = min(patchY_, at.down.first);
            lastX = max(lastX, at.across.second);
            lastY = max(lastY, at.down.second);
        }
        patchWidth_ = lastX - patchX_ + 1;
        patchHeight_ = lastY - patchY_ + 1;
        if (int64_t{patchWidth_} * patchHeight_ > kPatchCells)
            patchHeight_ = 0;
        for (int i = threadInBlock(); i < patchWidth_ * patchHeight_; i += blockThreads())
            patch_[i] = weightedCell(patchX_ + i % patchWidth_, patchY_ + i / patchWidth_);
    }

    __device__ bool isSet(int x, int y) const
    {
        const Footprint at = footprintOf(image_, x, y, false);
        return at.isCovered() && at.blend([&](int column, int row) {
            return within(column - patchX_, patchWidth_) && within(row - patchY_, patchHeight_)
                       ? patch_[(row - patchY_) * patchWidth_ + column - patchX_]
                       : weightedCell(column, row);
        }) > 0;
    }

    const Cells& prototypes_;
    const Head& head_;
    unsigned index_;
    const detail::BackProjection& image_;
    Detection detection_;
    float* patch_;
    int left_, top_, right_, bottom_; ///< Inclusive.
    int patchX_ = INT_MAX;
    int patchY_ = INT_MAX;
    int patchWidth_ = 0;
    int patchHeight_ = 0;
};

} // namespace cv::warpcv::device
