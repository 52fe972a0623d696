// SPDX-License-Identifier: Apache-2.0
// Instance masks, as whole images of bytes or cut to their boxes as bits.
#include "device/collective/warp_sums.cuh"
#include "device/core/array.cuh"
#include "device/core/dependent_launch.cuh"
#include "inference/postprocess/mask_tile.cuh"
#include "inference/tuning.hpp"
#include "runtime/launch.cuh"

namespace cv::warpcv::detail {
namespace {

using namespace device;

__device__ void writeAsBytes(uint8_t* address, uint32_t bits, int count)
{
    if (count == kMaskRun && misalignment(address, kMaskRun) == 0) {
        // Expands four bits to four bytes: the product moves bit k to bit 8 * k.
        const auto word = [=](int i) {
            return ((bits >> 4 * i & 15) * 0x204081 & 0x1010101) * 255;
        };
        return storeAligned(address, Array<uint32_t, 4>{word(0), word(1), word(2), word(3)});
    }
    for (int i = 0; i < count; ++i)
        store(address + i, static_cast<uint8_t>((bits >> i & 1) * 255));
}

__global__ void __launch_bounds__(kMaskBlockWidth* kMaskTileHeight, 4)
    masksKernel(const __grid_constant__ MasksJob job)
{
    __shared__ float patch[kPatchCells];
    waitForPreviousKernel();
    const auto slot = static_cast<int>(tileY());
    if (slot >= job.slots)
        return;
    const Image& dst = job.image.dst;
    const unsigned across = (dst.cols - 1) / kMaskTileWidth + 1;
    MaskTile tile(job.prototypes, job.head, 0, job.image, loadAt<Detection>(job.detections, slot),
                  patch, static_cast<int>(blockIdx.x % across) * kMaskTileWidth,
                  static_cast<int>(blockIdx.x / across) * kMaskTileHeight, dst.cols, dst.rows);
    const uint32_t bits = tile.runBits();
    if (tile.runLength() > 0)
        writeAsBytes(dst.row(slot * dst.rows + tile.runY()) + tile.runX(), bits, tile.runLength());
}

/// The pixels of the image whose indices lie in the box.
__device__ MaskPlace placeOf(const Detection& detection, const Image& image)
{
    if (detection.anchor < 0)
        return {0, 0, -1, 0, 0};
    const auto pixel = [](float edge, int length) {
        return min(__float2int_rz(fmaxf(ceilf(edge), 0.F)), length);
    };
    const int left = pixel(detection.x, image.cols);
    const int top = pixel(detection.y, image.rows);
    return {left, top, max(pixel(detection.x + detection.width, image.cols) - left, 0),
            max(pixel(detection.y + detection.height, image.rows) - top, 0), 0};
}

__device__ unsigned wordsInRow(const MaskPlace& place)
{
    return (place.width + kMaskRun - 1) / kMaskRun;
}

/// The blocks along x share the tiles of a mask, those along y the slots, and z is the image.
__global__ void __launch_bounds__(kMaskBlockWidth* kMaskTileHeight, 2)
    boxMasksKernel(const __grid_constant__ BoxMasksJob job)
{
    __shared__ float patch[kPatchCells];
    const unsigned index = blockIdx.z;
    const BackProjection& image = job.images[index];
    const auto detectionIn = [&](int slot) {
        return loadAt<Detection>(job.detections, size_t{index} * job.capacity + slot);
    };
    waitForPreviousKernel();
    unsigned firstWord = 0;
    int summed = 0;
    for (int slot = static_cast<int>(blockIdx.y); slot < job.slots; slot += gridDim.y) {
        const Detection detection = detectionIn(slot);
        unsigned earlier = 0;
        for (int other = summed + threadInBlock() % kWarpLanes; other < slot; other += kWarpLanes) {
            const MaskPlace place = placeOf(detectionIn(other), image.dst);
            earlier += wordsInRow(place) * place.height;
        }
        firstWord += sumOfLanes(earlier);
        summed = slot;
        MaskPlace place = placeOf(detection, image.dst);
        place.firstWord = firstWord;
        if (blockIdx.x == 0 && threadInBlock() == 0)
            storeAt(job.places, size_t{index} * job.slots + slot, place);
        const unsigned across = (place.width + kMaskTileWidth - 1) / kMaskTileWidth;
        const unsigned tiles = across * ((place.height + kMaskTileHeight - 1) / kMaskTileHeight);
        for (unsigned i = blockIdx.x; i < tiles; i += gridDim.x) {
            MaskTile tile(job.prototypes, job.head, index, image, detection, patch,
                          place.x + static_cast<int>(i % across) * kMaskTileWidth,
                          place.y + static_cast<int>(i / across) * kMaskTileHeight,
                          place.x + place.width, place.y + place.height);
            const auto bits = static_cast<uint16_t>(tile.runBits());
            if (tile.runLength() > 0)
                storeAt(job.words,
                        index * job.wordsPerImage + firstWord +
                            (tile.runY() - place.y) * wordsInRow(place) +
                            (tile.runX() - place.x) / kMaskRun,
                        bits);
            __syncthreads();
        }
    }
}

} // namespace

cudaError_t launchMasks(const MasksJob& job, cudaStream_t stream)
{
    const Image& dst = job.image.dst;
    const int tiles = divideUp(dst.cols, kMaskTileWidth) * divideUp(dst.rows, kMaskTileHeight);
    return launch<masksKernel>(
        {gridOf(tiles, job.slots), dim3(kMaskBlockWidth, kMaskTileHeight), 0}, stream, job);
}

cudaError_t launchBoxMasks(const BoxMasksJob& job, cudaStream_t stream)
{
    const int images = job.head.images;
    const dim3 grid(tuning::kBlocksPerMask, tuning::slotsAtOnce(job.slots, images), images);
    return launch<boxMasksKernel>({grid, dim3(kMaskBlockWidth, kMaskTileHeight), 0}, stream, job);
}

} // namespace cv::warpcv::detail
