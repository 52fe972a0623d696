// SPDX-License-Identifier: Apache-2.0
// The skeleton of the drawing kernels. A block owns a tile of a frame, and finds the shapes that
// touch it. Each thread then paints its own 2x2 pixels with those in order, so shapes may overlap
// without a race, and the four pixels that share a chroma sample are blended together.
//
// A Layer is made from the scene and its style, and provides:
//   Shape                   what it keeps of a shape in shared memory, with its `bounds`
//   count()                 how many shapes the frame may have
//   find(index, shape)      fills in a shape, or returns false if there is none
//   touches(shape, area)    false if the shape certainly misses an area that meets its bounds
//   dab(shape, x, y)        the paint on a pixel within its bounds
#pragma once

#include "device/collective/block_sums.cuh"
#include "device/core/dependent_launch.cuh"
#include "inference/drawing/canvas.cuh"
#include "inference/lists.cuh"
#include "inference/tuning.hpp"
#include "runtime/device_facts.hpp"
#include "runtime/launch.cuh"

#include <cfloat>

namespace cv::warpcv::device {

constexpr int kPaintThreads = 256;
constexpr int kPaintTileWidth = 2 * kWarpLanes;
constexpr int kPaintRoundRows = 2 * kPaintThreads / kWarpLanes;

struct Dab {
    Color color;
    float opacity;
};

__device__ __forceinline__ Color colorAt(const detail::Palette& palette, int index)
{
    const uint16_t* color = palette.colors[index];
    return {wholeToFloat(color[0]), wholeToFloat(color[1]), wholeToFloat(color[2])};
}

/// The index of the colour that a class, or any other number, takes in its turn.
__device__ __forceinline__ int colorIndexOf(const detail::Palette& palette, int number)
{
    return static_cast<int>(static_cast<unsigned>(number) % palette.count);
}

/// The base of a layer whose shapes are the detections of the block's frame.
class DetectionLayer {
public:
    /// For __launch_bounds__.
    static constexpr int kResidentBlocks = 3;

    __device__ explicit DetectionLayer(const detail::Scene& scene) : scene_(scene) {}

    __device__ int count() const { return countOf(scene_.lists, blockIdx.z); }

    template <class Shape>
    __device__ static bool touches(const Shape& /*shape*/, const Bounds& /*area*/)
    {
        return true;
    }

protected:
    __device__ bool findDetection(int index, Detection& box) const
    {
        box = detectionOf(scene_.lists, blockIdx.z, index);
        return scene_.wanted.has(box.classId) && box.classId >= 0 && box.width >= 0 &&
               box.height >= 0 && fabsf(box.x) + fabsf(box.y) + box.width + box.height <= FLT_MAX;
    }

    __device__ const detail::Scene& scene() const { return scene_; }
    __device__ const detail::Canvas& canvas() const { return scene_.canvases[blockIdx.z]; }

private:
    const detail::Scene& scene_;
};

/// The paint that has been put on 2x2 pixels, and the share of each that still shows through.
class PaintedQuad {
public:
    __device__ PaintedQuad(int x, int y) : x_(x), y_(y) {}

    template <class Layer>
    __device__ __forceinline__ void add(const Layer& layer, const typename Layer::Shape& shape)
    {
        const Bounds area{x_, y_, x_ + 2, y_ + 2};
        if (!shape.bounds.meets(area) || !layer.touches(shape, area))
            return;
#pragma unroll
        for (int i = 0; i < 4; ++i) {
            if (!shape.bounds.holds(x_ + i % 2, y_ + i / 2))
                continue;
            const Dab dab = layer.dab(shape, x_ + i % 2, y_ + i / 2);
            through_[i] *= 1 - dab.opacity;
#pragma unroll
            for (int c = 0; c < 3; ++c)
                paint_[i][c] = fmaf(dab.color[c] - paint_[i][c], dab.opacity, paint_[i][c]);
        }
    }

    __device__ __forceinline__ void applyTo(const CanvasAccess& canvas)
    {
        if (fminf(fminf(through_[0], through_[1]), fminf(through_[2], through_[3])) == 1)
            return;
        const auto exists = [&](int i) { return canvas.bounds().holds(x_ + i % 2, y_ + i / 2); };
        Color under[4] = {};
#pragma unroll
        for (int i = 0; i < 4; ++i) {
            if (exists(i) && through_[i] > 0 && (through_[i] < 1 || canvas.isSubsampled()))
                under[i] = canvas.read(x_ + i % 2, y_ + i / 2);
        }
        Color sums{};
        float pixels = 0;
#pragma unroll
        for (int i = 0; i < 4; ++i) {
            if (!exists(i))
                continue;
            ++pixels;
#pragma unroll
            for (int c = 0; c < 3; ++c) {
                const float value = fmaf(under[i][c], through_[i], paint_[i][c]);
                sums[c] += value;
                if (through_[i] < 1 && (c == 0 || !canvas.isSubsampled()))
                    canvas.write(c, x_ + i % 2, y_ + i / 2, value);
            }
        }
        if (!canvas.isSubsampled())
            return;
        const float share = pixels == 4 ? 0.25F : (pixels == 2 ? 0.5F : 1.F);
        canvas.write(1, x_, y_, sums[1] * share);
        canvas.write(2, x_, y_, sums[2] * share);
    }

private:
    int x_, y_;
    Color paint_[4]{};
    float through_[4]{1, 1, 1, 1};
};

template <class Style>
struct PaintJob {
    detail::Scene scene;
    Style style;
    int tileRows;
};

template <class Layer, class Style>
__global__ void __launch_bounds__(kPaintThreads, Layer::kResidentBlocks)
    paintKernel(const __grid_constant__ PaintJob<Style> job)
{
    using Shape = typename Layer::Shape;
    __shared__ Shape shapes[kPaintThreads];
    __shared__ int sumsOfWarps[kPaintThreads / kWarpLanes];
    const CanvasAccess canvas(job.scene.canvases[blockIdx.z], job.scene.format);
    const int left = static_cast<int>(blockIdx.x) * kPaintTileWidth;
    const int top = static_cast<int>(blockIdx.y) * job.tileRows;
    const Bounds tile{left, top, min(left + kPaintTileWidth, canvas.bounds().right),
                      min(top + job.tileRows, canvas.bounds().bottom)};
    const Layer layer(job.scene, job.style);
    waitForPreviousKernel();
    for (int end = layer.count(); end > 0; end -= kPaintThreads) {
        Shape own;
        const int index = end - 1 - threadX();
        const bool isHere = index >= 0 && layer.find(index, own) && own.bounds.meets(tile) &&
                            layer.touches(own, tile);
        if (__syncthreads_count(isHere ? 1 : 0) == 0)
            continue;
        const BlockSums<int> here = sumInBlock(isHere ? 1 : 0, sumsOfWarps);
        if (isHere)
            shapes[here.upToOwn - 1] = own;
        __syncthreads();
        const int x = left + threadX() % kWarpLanes * 2;
#pragma unroll 1
        for (int y = top + threadX() / kWarpLanes * 2; y < tile.bottom && x < tile.right;
             y += kPaintRoundRows) {
            PaintedQuad quad(x, y);
#pragma unroll 1
            for (int i = 0; i < here.total; ++i)
                quad.add(layer, shapes[i]);
            quad.applyTo(canvas);
        }
    }
}

} // namespace cv::warpcv::device

namespace cv::warpcv::detail {

template <class Layer, class Style>
cudaError_t launchLayer(const Scene& scene, const Style& style, cudaStream_t stream)
{
    int cols = 1;
    int rows = 1;
    for (int i = 0; i < scene.frames; ++i) {
        cols = std::max(cols, scene.canvases[i].cols);
        rows = std::max(rows, scene.canvases[i].rows);
    }
    const double waves = deviceFacts().waves(0.25 * cols * rows * scene.frames);
    const int rounds =
        std::max(nextPowerOfTwo(waves * tuning::kPaintRoundsPerWave, tuning::kMaxPaintRounds),
                 divideUp(rows, kMaxGridRows * device::kPaintRoundRows));
    const int tileRows = rounds * device::kPaintRoundRows;
    return launch<device::paintKernel<Layer, Style>>(
        {dim3(divideUp(cols, device::kPaintTileWidth), divideUp(rows, tileRows), scene.frames),
         dim3(device::kPaintThreads), 0},
        stream, device::PaintJob<Style>{scene, style, tileRows});
}

} // namespace cv::warpcv::detail
