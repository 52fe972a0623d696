// SPDX-License-Identifier: Apache-2.0
// The skeleton of a rectangular stencil of any size, channels and depth up to 32 bits.
//
// A block stages its source as planes of floats. The horizontal pass overwrites the staged rows,
// and the vertical pass reduces those to the results. Only the loads and stores see the depth, the
// channels or the alignment. Both images must have short steps.
#pragma once

#include "device/skeletons/stencil_planes.cuh"
#include "device/skeletons/stencil_run.cuh"
#include "device/skeletons/stencil_source.cuh"

namespace cv::warpcv::device {

template <StencilOp Kind>
class TiledStencil {
    using Tile = StencilTile;
    static constexpr int kRun = Tile::kRun;

public:
    __device__ TiledStencil(const Neighbourhood& around, const Tile& tile,
                            const StencilFloats& floats, int tileColumn, int tileRow)
        : around_(around), tile_(tile), floats_(floats), planes_(around, tile, floats),
          results_(Window{tileColumn * tile.pixels, tileRow * tile.rows, tile.pixels, tile.rows}
                       .clippedTo(around.src))
    {
    }

    __device__ bool isEmpty() const { return results_.rows <= 0 || results_.cols <= 0; }

    /// Copies weights to `offset` in shared memory, for the next barrier to publish.
    __device__ static void stageWeights(const float* weights, int count, int offset)
    {
#pragma unroll 1
        for (int i = threadX(); Kind == StencilOp::Weighted && i < count; i += Tile::kThreads)
            sharedArray<float>()[offset + i] = weights[i];
    }

    /// The weights of both passes must have been staged.
    __device__ __forceinline__ void runBothAxes() const
    {
        const Window window = withHalo(around_, results_);
        planes_.copy(window);
        // Within a row the runs are taken from left to right, so none is read once overwritten.
#pragma unroll 1
        for (int first = 0; rowRun(first, 0).row < window.rows; first += Tile::kThreads) {
            const RunPlace at = rowRun(first + threadX(), window.rows);
            StencilRun<Kind> run;
            if (at.works)
                addAcross(run, at, around_.cols, 0);
            __syncthreads();
            keep(run, at);
        }
        __syncthreads();
        verticalPass(around_.rows);
    }

    /// The weights are those of the whole rectangle, and then that of the one layer.
    __device__ __forceinline__ void runAcross(const float* weights) const
    {
        const RunPlace at = rowRun(threadX(), results_.rows);
        PiecewiseRun<Kind> run;
        stageWeights(weights + around_.cols * around_.rows, 1, tile_.downWeights);
        forEachPiece([&](const Window& piece) {
#pragma unroll 1
            for (int row = threadX() / kWarpLanes; Kind == StencilOp::Weighted && row < piece.rows;
                 row += Tile::kThreads / kWarpLanes) {
#pragma unroll 1
                for (int i = threadX() % kWarpLanes; i < piece.cols; i += kWarpLanes)
                    sharedArray<float>()[row * tile_.weightStep + i] =
                        weights[(piece.top + row) * around_.cols + piece.left + i];
            }
            planes_.copy(sourceOf(piece));
#pragma unroll 1
            for (int row = 0; at.works && row < piece.rows; ++row)
                addAcross(run, at, piece.cols, row);
        });
        keep(run, at);
        __syncthreads();
        verticalPass(1);
    }

    /// The weights are that of the one column, and then those of the layers.
    __device__ __forceinline__ void runDown(const float* weights) const
    {
        const RunPlace at = columnRun(threadX());
        const float across = Kind == StencilOp::Weighted ? weights[0] : 1;
        PiecewiseRun<Kind> run;
        forEachPiece([&](const Window& piece) {
            stageWeights(weights + 1 + piece.top, piece.rows, tile_.downWeights);
            planes_.copy(sourceOf(piece));
            if (at.works)
                addDown(run, at, piece.rows, [=](float value) {
                    return Kind == StencilOp::Weighted ? fmaf(across, value, 0.F) : value;
                });
        });
        if (at.works)
            write(run, at);
    }

private:
    struct RunPlace {
        int pixel, channel, row;
        bool works;
    };

    /// The lanes that share a run of consecutive rows use every fourth bank, as the step is an odd
    /// number of quads.
    __device__ RunPlace rowRun(int item, int rows) const
    {
        const int slot = item / Tile::kRowsTogether;
        const int run = tile_.runsOfRow.remainder(slot);
        const int pixel = tile_.runsOfChannel.remainder(run) * kRun;
        const int row =
            tile_.runsOfRow.quotient(slot) * Tile::kRowsTogether + item % Tile::kRowsTogether;
        return {pixel, tile_.runsOfChannel.quotient(run), row, pixel < results_.cols && row < rows};
    }

    /// Neighbouring lanes take neighbouring elements, so that their stores coalesce.
    __device__ RunPlace columnRun(int item) const
    {
        const int element = tile_.elements.remainder(item);
        const int pixel = tile_.channels.quotient(element);
        const int row = tile_.elements.quotient(item) * kRun;
        return {pixel, tile_.channels.remainder(element), row,
                pixel < results_.cols && row < results_.rows};
    }

    /// Visits rectangles of taps in the order of their sums, with a barrier after each.
    template <class Visitor>
    __device__ __forceinline__ void forEachPiece(Visitor visit) const
    {
#pragma unroll 1
        for (int top = 0; top < around_.rows; top += tile_.pieceRows) {
#pragma unroll 1
            for (int left = 0; left < around_.cols; left += tile_.pieceCols) {
                visit(Window{left, top, min(tile_.pieceCols, around_.cols - left),
                             min(tile_.pieceRows, around_.rows - top)});
                __syncthreads();
            }
        }
    }

    __device__ Window sourceOf(const Window& piece) const
    {
        return {results_.left - around_.anchorX + piece.left,
                results_.top - around_.anchorY + piece.top, results_.cols + piece.cols - 1,
                results_.rows + piece.rows - 1};
    }

    template <class Run>
    __device__ __forceinline__ void addAcross(Run& run, const RunPlace& at, int taps, int row) const
    {
        int offset = planes_.offsetOf(at.pixel, at.channel, at.row + row) - sizeof(Quad);
        run.add(taps, row * tile_.weightStep * sizeof(float),
                [&] { return loadShared<Quad>(offset += sizeof(Quad)); });
    }

    template <class Run, class Prepare>
    __device__ __forceinline__ void addDown(Run& run, const RunPlace& at, int taps,
                                            Prepare prepare) const
    {
        int offset = planes_.offsetOf(at.pixel, at.channel, at.row);
        run.add(taps, tile_.downWeights * sizeof(float), [&] {
            Quad quad;
#pragma unroll
            for (int i = 0; i < 4; ++i, offset += planes_.rowBytes())
                quad[i] = prepare(loadShared<float>(offset));
            return quad;
        });
    }

    template <class Run>
    __device__ __forceinline__ void keep(const Run& run, const RunPlace& at) const
    {
        if (!at.works)
            return;
        auto* quads = sharedArray<Pack<float, 4>>(planes_.offsetOf(at.pixel, at.channel, at.row));
#pragma unroll
        for (int i = 0; i < kRun; i += 4)
            quads[i / 4] = {{run[i], run[i + 1], run[i + 2], run[i + 3]}};
    }

    __device__ __forceinline__ void verticalPass(int layers) const
    {
#pragma unroll 1
        for (int item = threadX(); columnRun(item).row < results_.rows; item += Tile::kThreads) {
            const RunPlace at = columnRun(item);
            if (!at.works)
                continue;
            StencilRun<Kind> run;
            addDown(run, at, layers, [](float value) { return value; });
            write(run, at);
        }
    }

    /// Rounds as roundTo does. This kernel's conversion unit is idle, and it also saturates.
    template <class T>
    __device__ __forceinline__ static void storeRounded(uint8_t* address, float value)
    {
#ifdef __CUDA_ARCH__
        if constexpr (std::is_integral_v<T> && sizeof(T) < 4) {
            uint32_t whole = 0;
            if constexpr (std::is_same_v<T, uint8_t>)
                asm("cvt.rni.u8.f32 %0, %1;" : "=r"(whole) : "f"(value));
            else if constexpr (std::is_same_v<T, int8_t>)
                asm("cvt.rni.s8.f32 %0, %1;" : "=r"(whole) : "f"(value));
            else if constexpr (std::is_same_v<T, uint16_t>)
                asm("cvt.rni.u16.f32 %0, %1;" : "=r"(whole) : "f"(value));
            else
                asm("cvt.rni.s16.f32 %0, %1;" : "=r"(whole) : "f"(value));
            return store(address, static_cast<T>(whole));
        }
#endif
        store(address, roundTo<T>(value));
    }

    template <class Run>
    __device__ __forceinline__ void write(const Run& run, const RunPlace& at) const
    {
        const int element = (results_.left + at.pixel) * around_.channels + at.channel;
        // One instruction turns several of these bits into predicates.
        const uint32_t isInside = (1U << min(results_.rows - at.row, kRun)) - 1;
        uint8_t* first = rowsBelow(around_.dst.data, around_.dst, results_.top + at.row);
        visitElement<AnyElement<float>>(around_.dst.depth, [&](auto out) {
            uint8_t* address = first + static_cast<uint32_t>(element) * sizeof out;
#pragma unroll
            for (int i = 0; i < kRun; ++i) {
                const float value = Kind == StencilOp::Sum ? run[i] * floats_.scale : run[i];
                if ((isInside >> i & 1) != 0)
                    storeRounded<decltype(out)>(rowsBelow(address, around_.dst, i), value);
            }
        });
    }

    const Neighbourhood& around_;
    const Tile& tile_;
    const StencilFloats& floats_;
    StagedPlanes planes_;
    Window results_;
};

} // namespace cv::warpcv::device
