// SPDX-License-Identifier: Apache-2.0
// Instance masks. Most of a mask lies outside its box, and is only cleared. A block whose tile
// meets the box first computes the weighted sum of the prototypes at the cells under the tile,
// which are far fewer than its pixels, and then interpolates those sums.
#include "device/core/array.cuh"
#include "device/core/borders.cuh"
#include "device/core/dependent_launch.cuh"
#include "device/core/threads.cuh"
#include "inference/postprocess/back_projection.cuh"
#include "runtime/launch.cuh"

namespace cv::warpcv::detail {
namespace {

using namespace device;

constexpr int kRun = 16;
constexpr int kBlockWidth = 8;
constexpr int kBlockHeight = 32;
constexpr int kMaskTileWidth = kRun * kBlockWidth;
constexpr int kPatchCells = 2048;

class MaskTile {
public:
    __device__ MaskTile(const MasksJob& job, int slot, float* patch)
        : job_(job), dst_(job.image.dst), patch_(patch),
          detection_(loadAligned<Detection>(job.detections + slot * sizeof(Detection)))
    {
        const unsigned across = (dst_.cols - 1) / kMaskTileWidth + 1;
        left_ = static_cast<int>(blockIdx.x % across) * kMaskTileWidth;
        top_ = static_cast<int>(blockIdx.x / across) * kBlockHeight;
        right_ = left_ + min(dst_.cols - left_, int{kMaskTileWidth}) - 1;
        bottom_ = top_ + min(dst_.rows - top_, int{kBlockHeight}) - 1;
    }

    __device__ void run(int slot)
    {
        const bool touched =
            within(detection_.anchor, job_.head.anchors) && meetsBox(left_, top_, right_, bottom_);
        if (touched) {
            fillPatch();
            __syncthreads();
        }
        const int count = min(right_ - left_ + 1 - threadX() * kRun, int{kRun});
        if (count <= 0 || threadY() > bottom_ - top_)
            return;
        const int x = left_ + threadX() * kRun;
        const int y = top_ + threadY();
        uint32_t bits = 0;
#pragma unroll 1
        for (int i = 0; i < (touched ? count : 0); ++i)
            bits |= meetsBox(x + i, y, x + i, y) && isSet(x + i, y) ? 1U << i : 0;
        write(dst_.row(slot * dst_.rows + y) + x, bits, count);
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
        const Cells& cells = job_.prototypes;
        const Head& head = job_.head;
        const uint8_t* weights =
            anchorOf(head, 0, detection_.anchor) + (head.values - cells.planes) * head.valueStep;
        const uint8_t* cell = cellOf(cells, cells.data, x, y);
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
            const Footprint at = footprintOf(job_.image, corner % 2 == 0 ? left_ : right_,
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
        const Footprint at = footprintOf(job_.image, x, y, false);
        return at.isCovered() && at.blend([&](int column, int row) {
            return within(column - patchX_, patchWidth_) && within(row - patchY_, patchHeight_)
                       ? patch_[(row - patchY_) * patchWidth_ + column - patchX_]
                       : weightedCell(column, row);
        }) > 0;
    }

    __device__ static void write(uint8_t* address, uint32_t bits, int count)
    {
        if (count == kRun && misalignment(address, kRun) == 0) {
            // Expands four bits to four bytes: the product moves bit k to bit 8 * k.
            const auto word = [=](int i) {
                return ((bits >> 4 * i & 15) * 0x204081 & 0x1010101) * 255;
            };
            return storeAligned(address, Array<uint32_t, 4>{word(0), word(1), word(2), word(3)});
        }
        for (int i = 0; i < count; ++i)
            store(address + i, static_cast<uint8_t>((bits >> i & 1) * 255));
    }

    const MasksJob& job_;
    const Image& dst_;
    float* patch_;
    Detection detection_;
    int left_, top_, right_, bottom_; ///< Inclusive.
    int patchX_ = INT_MAX;
    int patchY_ = INT_MAX;
    int patchWidth_ = 0;
    int patchHeight_ = 0;
};

__global__ void __launch_bounds__(kBlockWidth* kBlockHeight)
    masksKernel(const __grid_constant__ MasksJob job)
{
    __shared__ float patch[kPatchCells];
    waitForPreviousKernel();
    const auto slot = static_cast<int>(tileY());
    if (slot < job.slots)
        MaskTile(job, slot, patch).run(slot);
}

} // namespace

cudaError_t launchMasks(const MasksJob& job, cudaStream_t stream)
{
    const Image& dst = job.image.dst;
    const int tiles = divideUp(dst.cols, kMaskTileWidth) * divideUp(dst.rows, kBlockHeight);
    return launch<masksKernel>({gridOf(tiles, job.slots), dim3(kBlockWidth, kBlockHeight), 0},
                               stream, job);
}

} // namespace cv::warpcv::detail
