// SPDX-License-Identifier: Apache-2.0
// Stages a stencil's source in shared memory as floats, with the channels of each row apart.
//
// Each lane loads single elements of one column. Such loads coalesce at any alignment, and a column
// of the border costs no more than any other.
#pragma once

#include "device/access/short_steps.cuh"
#include "device/access/staged_window.cuh"
#include "device/core/borders.cuh"
#include "device/core/depths.cuh"
#include "device/core/warp_size.hpp"
#include "device/skeletons/stencil_args.hpp"

namespace cv::warpcv::device {

class StagedPlanes {
public:
    __device__ StagedPlanes(const Neighbourhood& around, const StencilTile& tile,
                            const StencilFloats& floats)
        : around_(around), tile_(tile), floats_(floats)
    {
    }

    /// The byte offset in shared memory of a value of the window.
    __device__ int offsetOf(int pixel, int channel, int row) const
    {
        return (tile_.offset + row * tile_.step + channel * tile_.planeStep + pixel) *
               sizeof(float);
    }

    __device__ int rowBytes() const { return tile_.step * sizeof(float); }

    /// Copies the window, whose rows are rounded up to a multiple of 4. Ends with a barrier.
    __device__ __forceinline__ void copy(const Window& window) const
    {
        const int columns = window.cols * around_.channels;
#pragma unroll 1
        for (int item = threadX() / kWarpLanes;; item += StencilTile::kThreads / kWarpLanes) {
            const int row = tile_.stagingWarps.quotient(item) * kBatch;
            const int first = tile_.stagingWarps.remainder(item) * kWarpLanes;
            if (row >= window.rows)
                break;
            if (first < columns)
                copyBatch(window, first + lane(), columns, row);
        }
        __syncthreads();
    }

private:
    /// The rows of a column that are in flight together.
    static constexpr int kBatch = 16;
    using Batch = Array<uint32_t, kBatch>;

    __device__ static int lane()
    {
        return threadX() % kWarpLanes;
    }

    template <class Visitor>
    __device__ __forceinline__ static void forEachRow(int rows, Visitor visit)
    {
#pragma unroll
        for (int i = 0; i < kBatch; ++i) {
            if (i % 4 == 0 && i != 0 && i >= rows)
                return;
            visit(i);
        }
    }

    __device__ __forceinline__ void copyBatch(const Window& window, int column, int columns,
                                              int row) const
    {
        const int pixel = tile_.channels.quotient(min(column, columns - 1));
        const int channel = tile_.channels.remainder(min(column, columns - 1));
        const int x = borderIndex(around_.across, window.left + pixel, around_.src.cols);
        const int element = max(x, 0) * around_.channels + channel;
        const int top = window.top + row;
        const int rows = window.rows - row;
        Batch batch;
        uint32_t constantRows = x < 0 ? UINT32_MAX : 0;
        if (top >= 0 && top + min(rows + 3, kBatch) <= around_.src.rows) {
            read(batch, rows, element, top, [](int i) { return i; });
        } else {
            // Each lane applies the border rule to one row.
            const int y = borderIndex(around_.down, top + lane(), around_.src.rows);
            constantRows |= __ballot_sync(kEveryLane, y < 0 ? 1 : 0);
            read(batch, rows, element, 0,
                 [&](int i) { return __shfl_sync(kEveryLane, max(y, 0), i); });
        }
        convert(batch, rows);
        if (constantRows != 0) {
            const uint32_t constant = __float_as_uint(floats_.constant[channel]);
            forEachRow(rows, [&](int i) {
                batch[i] = (constantRows >> i & 1) != 0 ? constant : batch[i];
            });
        }
        const int offset = offsetOf(pixel, channel, row);
        if (column < columns)
            forEachRow(rows,
                       [&](int i) { *sharedArray<uint32_t>(offset + i * rowBytes()) = batch[i]; });
    }

    /// Row i of the batch is row `top + rowAt(i)` of the image.
    template <class RowAt>
    __device__ __forceinline__ void read(Batch& batch, int rows, int element, int top,
                                         RowAt rowAt) const
    {
        const uint8_t* first = rowsBelow(around_.src.data, around_.src, top);
        visitUnit<AnyElement<float>>(around_.depth, [&](auto unit) {
            using Unit = std::conditional_t<sizeof unit == 4, uint32_t, decltype(unit)>;
            const uint8_t* address = first + static_cast<uint32_t>(element) * sizeof(Unit);
            forEachRow(rows, [&](int i) {
                batch[i] = load<Unit>(rowsBelow(address, around_.src, rowAt(i)));
            });
        });
    }

    __device__ __forceinline__ void convert(Batch& batch, int rows) const
    {
        visitElement<AnyElement<float>>(around_.depth, [&](auto element) {
            using T = decltype(element);
            forEachRow(rows, [&](int i) {
                batch[i] =
                    __float_as_uint(std::is_unsigned_v<T> ? static_cast<float>(batch[i])
                                                          : toNumber<float>(sameBits<T>(batch[i])));
            });
        });
    }

    const Neighbourhood& around_;
    const StencilTile& tile_;
    const StencilFloats& floats_;
};

} // namespace cv::warpcv::device
