// SPDX-License-Identifier: Apache-2.0
// The skeleton of a stencil of any size, channels and depth up to 32 bits, in one launch.
//
// A block stages its source in shared memory. The horizontal pass overwrites the staged rows with
// floats, and the vertical pass reduces those to the results. In the horizontal pass each thread
// handles one channel, so the number of channels is only a stride.
#pragma once

#include "device/access/column_writer.cuh"
#include "device/core/dependent_launch.cuh"
#include "device/skeletons/stencil_ops.cuh"
#include "device/skeletons/stencil_source.cuh"

namespace cv::warpcv::device {

struct TiledStencilJob {
    StencilTile tile;
    StencilJob stencil;
};

template <StencilOp Kind>
class TiledStencil {
    using Tile = StencilTile;
    using HorizontalRun = StencilRun<Kind, Tile::kHorizontalRun, 1>;
    using VerticalRun = StencilRun<Kind, Tile::kVerticalRun, Tile::kVerticalWidth>;

public:
    struct PlaceInGrid {
        __device__ static int tileColumn() { return static_cast<int>(blockIdx.x); }
        __device__ static int tileRow() { return static_cast<int>(tileY()); }
    };

    template <class Place = PlaceInGrid>
    __device__ explicit TiledStencil(const TiledStencilJob& job, const Place& place = {})
        : job_(job.stencil), around_(job.stencil.around), tile_(job.tile)
    {
        const int pixels = tile_.elements / around_.channels;
        results_ =
            Window{place.tileColumn() * pixels, place.tileRow() * tile_.rows, pixels, tile_.rows}
                .clippedTo(around_.src);
    }

    __device__ __forceinline__ void run() const
    {
        const Window window = withHalo(around_, results_);
        const StagedWindow staged(window, around_.pixelBytes(), tile_.offset, tile_.step);
        if (job_.farTable == nullptr)
            copyTable(job_.nearTable);
        waitForPreviousKernel();
        if (results_.rows <= 0)
            return;
        if (job_.farTable != nullptr)
            copyTable(job_.farTable);
        stageWithBorders(staged, window, around_);
        horizontalPass(staged.offsetOf(window.left * around_.pixelBytes(), window.top));
        verticalPass();
    }

private:
    __device__ void copyTable(const uint8_t* table) const
    {
        const auto* words = reinterpret_cast<const uint32_t*>(table);
#pragma unroll 1
        for (int i = threadX(); i < job_.tableBytes / 4; i += Tile::kThreads)
            reinterpret_cast<uint32_t*>(sharedBytes())[i] = words[i];
    }

    __device__ static const float* weights()
    {
        return reinterpret_cast<float*>(sharedBytes());
    }

    /// Eight neighbouring lanes take the same run of eight rows, which the step puts in every
    /// fourth bank. Each round handles whole rows that no later round reads, so it can overwrite
    /// them.
    __device__ __forceinline__ void horizontalPass(int origin) const
    {
        const int channels = around_.channels;
        const int slot = threadX() / Tile::kRowsTogether;
        const int run = slot % tile_.runs;
        const int pixel = run / channels * Tile::kHorizontalRun;
        const int element = pixel * channels + run % channels;
        const int roundRows = Tile::kHorizontalSlots / tile_.runs * Tile::kRowsTogether;
        const int ownRow =
            slot / tile_.runs * Tile::kRowsTogether + threadX() % Tile::kRowsTogether;
        const int rows = results_.rows + job_.layers - 1;
#pragma unroll 1
        for (int first = 0; first < rows; first += roundRows) {
            const int row = first + ownRow;
            const bool works = ownRow < roundRows && pixel < results_.cols && row < rows;
            HorizontalRun reduced;
            if (works)
                visitElement<AnyElement<float>>(around_.depth, [&](auto value) {
                    reduceSpans<decltype(value)>(reduced, origin + row * tile_.step +
                                                              element * sizeof value);
                });
            __syncthreads();
            if (works) {
                auto* out = reinterpret_cast<float*>(sharedBytes() + intermediateAt(element, row));
#pragma unroll
                for (int i = 0; i < Tile::kHorizontalRun; ++i)
                    out[i * channels] = reduced[i][0];
            }
        }
        __syncthreads();
    }

    template <class T>
    __device__ __forceinline__ void reduceSpans(HorizontalRun& reduced, int corner) const
    {
        const auto* spans = reinterpret_cast<const TapSpan*>(sharedBytes() + job_.spansOffset);
        const int stride = around_.channels * sizeof(T);
#pragma unroll 1
        for (int i = 0, weight = 0; i < job_.spans; ++i) {
            const TapSpan span = spans[i];
            int offset = corner + span.row * tile_.step + span.first * stride;
            reduced.add(span.length, weights() + weight, [&] {
                const T value = *reinterpret_cast<const T*>(sharedBytes() + offset);
                offset += stride;
                return Array<float, 1>{toNumber<float>(value)};
            });
            weight += Kind == StencilOp::Weighted ? span.length : 0;
        }
    }

    __device__ int intermediateAt(int element, int row) const
    {
        return tile_.offset + row * tile_.step + element * sizeof(float);
    }

    __device__ __forceinline__ void verticalPass() const
    {
        const int columns = tile_.elements / Tile::kVerticalWidth;
        const int element = threadX() % columns * Tile::kVerticalWidth;
        const int row = threadX() / columns * Tile::kVerticalRun;
        if (row >= results_.rows || element >= results_.cols * around_.channels)
            return;
        const int firstWeight =
            Kind == StencilOp::Weighted ? job_.spansOffset / 4 - job_.layers : 0;
        VerticalRun reduced;
        int offset = intermediateAt(element, row);
        reduced.add(job_.layers, weights() + firstWeight, [&] {
            const auto values = loadShared<typename VerticalRun::Values>(offset);
            offset += tile_.step;
            return values;
        });
        visitElement<AnyElement<float>>(around_.dst.depth, [&](auto out) {
            write<decltype(out)>(reduced, results_.left * around_.channels + element, row);
        });
    }

    template <class T>
    __device__ __forceinline__ void write(const VerticalRun& reduced, int x, int row) const
    {
        ColumnWriter<T, Tile::kVerticalWidth> writer(around_.dst, x, results_.top + row,
                                                     around_.rowElements());
        const float scale = Kind == StencilOp::Sum ? static_cast<float>(job_.scale) : 1;
#pragma unroll
        for (int i = 0; i < Tile::kVerticalRun; ++i) {
            if (row + i == results_.rows)
                return;
            typename VerticalRun::Values values;
#pragma unroll
            for (int e = 0; e < Tile::kVerticalWidth; ++e)
                values[e] = reduced[i][e] * scale;
            writer.write(values);
        }
    }

    const StencilJob& job_;
    const Neighbourhood& around_;
    const StencilTile& tile_;
    Window results_{};
};

} // namespace cv::warpcv::device
