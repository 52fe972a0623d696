// SPDX-License-Identifier: Apache-2.0
// The skeleton of the drawing kernels. A block owns small tiles that are scattered over a frame, so
// that the work is shared evenly wherever the shapes are. It finds the tiles that a shape touches,
// and gives each to a warp. A thread paints its own 2x2 pixels with the shapes in order, so those
// may overlap without a race, and the four pixels that share a chroma sample are blended together.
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
#include "runtime/device_facts.hpp"
#include "runtime/launch.cuh"

#include <cfloat>
#include <numeric>

namespace cv::warpcv::device {

constexpr int kPaintThreads = 256;
constexpr int kPaintWarps = kPaintThreads / kWarpLanes;
constexpr int kPaintTileWidth = 16;
constexpr int kPaintTileHeight = 4 * kWarpLanes / kPaintTileWidth;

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
        if (!shape.bounds.meets({x_, y_, x_ + 2, y_ + 2}))
            return;
        // With no branch for each pixel, the four can share their work.
        const Bounds& bounds = shape.bounds;
        const int xs[] = {max(x_, bounds.left), min(x_ + 1, bounds.right - 1)};
        const int ys[] = {max(y_, bounds.top), min(y_ + 1, bounds.bottom - 1)};
#pragma unroll
        for (int i = 0; i < 4; ++i) {
            const Dab dab = layer.dab(shape, xs[i % 2], ys[i / 2]);
            const float opacity =
                xs[i % 2] == x_ + i % 2 && ys[i / 2] == y_ + i / 2 ? dab.opacity : 0;
            through_[i] *= 1 - opacity;
#pragma unroll
            for (int c = 0; c < 3; ++c)
                paint_[i][c] = fmaf(dab.color[c] - paint_[i][c], opacity, paint_[i][c]);
        }
    }

    __device__ bool hasPaint() const
    {
        return fminf(fminf(through_[0], through_[1]), fminf(through_[2], through_[3])) < 1;
    }

    /// The quad's first pixel must be in `frame`.
    template <class Canvas>
    __device__ __forceinline__ void applyTo(const Canvas& canvas, const Bounds& frame) const
    {
        const Extent extent{x_ + 1 < frame.right, y_ + 1 < frame.bottom};
        Samples under[4] = {};
        fetchUnder(canvas, extent, under);
#pragma unroll
        for (int c = 0; c < 3; ++c) {
            const bool isShared = Canvas::kIsYuv && c > 0;
            float sum = 0;
#pragma unroll
            for (int i = 0; i < 4; ++i) {
                const float value = fmaf(wholeToFloat(Canvas::levelOf(under[isShared ? 0 : i][c])),
                                         through_[i], paint_[i][c]);
                sum += extent.has(i) ? value : 0;
                if (!isShared && changes(extent, i) && canvas.has(c))
                    Canvas::write(canvas.addressOf(c, x_, y_, i % 2, i / 2), value);
            }
            if (isShared)
                Canvas::write(canvas.addressOf(c, x_, y_, 0, 0), extent.meanOf(sum));
        }
    }

private:
    /// Which of the quad's pixels are in the frame.
    struct Extent {
        bool isWide, isTall;

        __device__ bool has(int i) const { return (i % 2 == 0 || isWide) && (i < 2 || isTall); }
        __device__ float meanOf(float sum) const
        {
            return sum * (isWide ? 0.5F : 1.F) * (isTall ? 0.5F : 1.F);
        }
    };

    __device__ bool changes(const Extent& extent, int i) const
    {
        return extent.has(i) && through_[i] < 1;
    }

    /// Reads only the samples that show through the paint.
    template <class Canvas>
    __device__ __forceinline__ void fetchUnder(const Canvas& canvas, const Extent& extent,
                                               Samples (&under)[4]) const
    {
#pragma unroll
        for (int c = 0; c < 3; ++c) {
#pragma unroll
            for (int i = 0; i < 4; ++i) {
                if (Canvas::kIsYuv && c > 0
                        ? i == 0 && !isOpaque()
                        : changes(extent, i) && canvas.has(c) && through_[i] > 0)
                    under[i][c] = Canvas::fetch(canvas.addressOf(c, x_, y_, i % 2, i / 2));
            }
        }
    }

    __device__ bool isOpaque() const
    {
        return through_[0] + through_[1] + through_[2] + through_[3] == 0;
    }

    int x_, y_;
    Color paint_[4]{};
    float through_[4]{1, 1, 1, 1};
};

template <class Style>
struct PaintJob {
    detail::Scene scene;
    Style style;
};

/// The shapes that a block holds at once, bottom first.
template <class Layer>
struct ShapeBatch {
    __device__ bool touches(const Layer& layer, int index, const Bounds& tile) const
    {
        return shapes[index].bounds.meets(tile) && layer.touches(shapes[index], tile);
    }

    /// A whole warp must call this.
    __device__ __forceinline__ void paint(const Layer& layer, int count, const Bounds& tile,
                                          const detail::Scene& scene) const
    {
        constexpr int kQuadsAcross = kPaintTileWidth / 2;
        const int lane = threadX() % kWarpLanes;
        const int x = tile.left + lane % kQuadsAcross * 2;
        const int y = tile.top + lane / kQuadsAcross * 2;
        PaintedQuad quad(x, y);
#pragma unroll 1
        for (int first = 0; first < count; first += kWarpLanes) {
            const bool isHere = first + lane < count && touches(layer, first + lane, tile);
#pragma unroll 1
            for (uint32_t left = __ballot_sync(kEveryLane, isHere ? 1 : 0); left != 0;
                 left &= left - 1)
                quad.add(layer, shapes[first + __ffs(static_cast<int>(left)) - 1]);
        }
        if (tile.holds(x, y) && quad.hasPaint())
            visitCanvas(scene, [&](const auto& canvas) { quad.applyTo(canvas, tile); });
    }

    typename Layer::Shape shapes[kPaintThreads];
};

template <class Layer, class Style>
__global__ void __launch_bounds__(kPaintThreads, Layer::kResidentBlocks)
    paintKernel(const __grid_constant__ PaintJob<Style> job)
{
    __shared__ ShapeBatch<Layer> batch;
    __shared__ Bounds touched[kPaintThreads];
    __shared__ int sumsOfWarps[2][kPaintWarps];
    const detail::Canvas& canvas = job.scene.canvases[blockIdx.z];
    const Bounds frame{0, 0, canvas.cols, canvas.rows};
    const unsigned across = (frame.right + kPaintTileWidth - 1) / kPaintTileWidth;
    const unsigned tiles = across * ((frame.bottom + kPaintTileHeight - 1) / kPaintTileHeight);
    const Layer layer(job.scene, job.style);
    waitForPreviousKernel();
    for (int end = layer.count(); end > 0; end -= kPaintThreads) {
        typename Layer::Shape own;
        const int index = end - 1 - threadX();
        const bool exists = index >= 0 && layer.find(index, own) && own.bounds.meets(frame);
        const BlockSums<int> shapes = sumInBlock(exists ? 1 : 0, sumsOfWarps[0]);
        if (exists)
            batch.shapes[shapes.upToOwn - 1] = own;
        __syncthreads();
#pragma unroll 1
        for (unsigned first = blockIdx.x; first < tiles; first += kPaintThreads * gridDim.x) {
            const unsigned number = first + threadIdx.x * gridDim.x;
            const int left = static_cast<int>(number % across) * kPaintTileWidth;
            const int top = static_cast<int>(number / across) * kPaintTileHeight;
            const Bounds tile{left, top, min(left + kPaintTileWidth, frame.right),
                              min(top + kPaintTileHeight, frame.bottom)};
            bool isTouched = false;
#pragma unroll 2
            for (int i = 0; i < shapes.total && number < tiles; ++i)
                isTouched |= batch.touches(layer, i, tile);
            const BlockSums<int> work = sumInBlock(isTouched ? 1 : 0, sumsOfWarps[1]);
            if (isTouched)
                touched[work.upToOwn - 1] = tile;
            __syncthreads();
#pragma unroll 1
            for (int i = threadX() / kWarpLanes; i < work.total; i += kPaintWarps)
                batch.paint(layer, shapes.total, touched[i], job.scene);
        }
    }
}

} // namespace cv::warpcv::device

namespace cv::warpcv::detail {

template <class Layer, class Style>
cudaError_t launchLayer(const Scene& scene, const Style& style, cudaStream_t stream)
{
    using namespace device;
    const Canvas& first = scene.canvases[0];
    const int across = divideUp(first.cols, kPaintTileWidth);
    const int forOneWave = deviceFacts().processors * Layer::kResidentBlocks / scene.frames;
    int blocks = std::max(forOneWave, 1);
    // With a common factor, a vertical line would fall to only a few of the blocks.
    while (std::gcd(blocks, across) != 1)
        --blocks;
    return launch<paintKernel<Layer, Style>>(
        {dim3(blocks, 1, scene.frames), dim3(kPaintThreads), 0}, stream,
        PaintJob<Style>{scene, style});
}

} // namespace cv::warpcv::detail
