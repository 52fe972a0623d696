// SPDX-License-Identifier: Apache-2.0
// The skeleton of a stencil of any size, channels and depth up to 32 bits, in one launch.
//
// A block stages its source, folds the spans across into floats that take the staged rows' place,
// and folds those down. Across, a thread walks one channel, so the channels are only its stride.
#pragma once

#include "device/column_writer.cuh"
#include "device/dependent_launch.cuh"
#include "device/stencil_folds.cuh"
#include "device/stencil_source.cuh"

namespace cv::warpcv::device {

struct TiledStencilJob {
    StencilTile tile;
    StencilJob stencil;
};

template <Fold Kind>
class TiledStencil {
    using Tile = StencilTile;
    using AcrossRun = FoldedRun<Kind, Tile::kAcrossRun, 1>;
    using DownRun = FoldedRun<Kind, Tile::kDownRun, Tile::kDownWidth>;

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
        const Window window = reachOf(around_, results_);
        const StagedWindow staged(window, around_.pixelBytes(), tile_.offset, tile_.step);
        if (job_.farTable == nullptr)
            copyTable(job_.nearTable);
        waitForPreviousKernel();
        if (results_.rows <= 0)
            return;
        if (job_.farTable != nullptr)
            copyTable(job_.farTable);
        stageWithBorders(staged, window, around_);
        foldAcross(staged.offsetOf(window.left * around_.pixelBytes(), window.top));
        foldDown();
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

    /// Eight neighbouring lanes take the same run of eight rows, whose steps put them in every
    /// fourth bank. A round takes whole rows, and no later one reads them.
    __device__ __forceinline__ void foldAcross(int origin) const
    {
        const int channels = around_.channels;
        const int slot = threadX() / Tile::kRowsTogether;
        const int run = slot % tile_.runs;
        const int pixel = run / channels * Tile::kAcrossRun;
        const int element = pixel * channels + run % channels;
        const int roundRows = Tile::kAcrossSlots / tile_.runs * Tile::kRowsTogether;
        const int ownRow =
            slot / tile_.runs * Tile::kRowsTogether + threadX() % Tile::kRowsTogether;
        const int rows = results_.rows + job_.layers - 1;
#pragma unroll 1
        for (int first = 0; first < rows; first += roundRows) {
            const int row = first + ownRow;
            const bool works = ownRow < roundRows && pixel < results_.cols && row < rows;
            AcrossRun folded;
            if (works)
                visitElement<AnyElement<float>>(around_.depth, [&](auto value) {
                    foldSpans<decltype(value)>(folded,
                                               origin + row * tile_.step + element * sizeof value);
                });
            __syncthreads();
            if (works) {
                auto* out = reinterpret_cast<float*>(sharedBytes() + foldedAt(element, row));
#pragma unroll
                for (int i = 0; i < Tile::kAcrossRun; ++i)
                    out[i * channels] = folded[i][0];
            }
        }
        __syncthreads();
    }

    template <class T>
    __device__ __forceinline__ void foldSpans(AcrossRun& folded, int corner) const
    {
        const auto* spans = reinterpret_cast<const Span*>(sharedBytes() + job_.spansOffset);
        const int stride = around_.channels * sizeof(T);
#pragma unroll 1
        for (int i = 0, weight = 0; i < job_.spans; ++i) {
            const Span span = spans[i];
            int offset = corner + span.row * tile_.step + span.first * stride;
            folded.add(span.length, weights() + weight, [&] {
                const T value = *reinterpret_cast<const T*>(sharedBytes() + offset);
                offset += stride;
                return Array<float, 1>{toNumber<float>(value)};
            });
            weight += Kind == Fold::Weighted ? span.length : 0;
        }
    }

    __device__ int foldedAt(int element, int row) const
    {
        return tile_.offset + row * tile_.step + element * sizeof(float);
    }

    __device__ __forceinline__ void foldDown() const
    {
        const int columns = tile_.elements / Tile::kDownWidth;
        const int element = threadX() % columns * Tile::kDownWidth;
        const int row = threadX() / columns * Tile::kDownRun;
        if (row >= results_.rows || element >= results_.cols * around_.channels)
            return;
        const int firstWeight = Kind == Fold::Weighted ? job_.spansOffset / 4 - job_.layers : 0;
        DownRun folded;
        int offset = foldedAt(element, row);
        folded.add(job_.layers, weights() + firstWeight, [&] {
            const auto values = loadShared<typename DownRun::Values>(offset);
            offset += tile_.step;
            return values;
        });
        visitElement<AnyElement<float>>(around_.dst.depth, [&](auto out) {
            write<decltype(out)>(folded, results_.left * around_.channels + element, row);
        });
    }

    template <class T>
    __device__ __forceinline__ void write(const DownRun& folded, int x, int row) const
    {
        ColumnWriter<T, Tile::kDownWidth> writer(around_.dst, x, results_.top + row,
                                                 around_.rowElements());
        const float scale = Kind == Fold::Sum ? static_cast<float>(job_.scale) : 1;
#pragma unroll
        for (int i = 0; i < Tile::kDownRun; ++i) {
            if (row + i == results_.rows)
                return;
            typename DownRun::Values values;
#pragma unroll
            for (int e = 0; e < Tile::kDownWidth; ++e)
                values[e] = folded[i][e] * scale;
            writer.write(values);
        }
    }

    const StencilJob& job_;
    const Neighbourhood& around_;
    const StencilTile& tile_;
    Window results_{};
};

} // namespace cv::warpcv::device
