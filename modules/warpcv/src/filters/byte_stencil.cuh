// SPDX-License-Identifier: Apache-2.0
// The skeleton of a 3x3 or 5x5 stencil on 8U. It stages the source, and does the rest in registers.
//
// A thread computes the same run of bytes in consecutive rows. The rule's Packing splits the run
// into slots, each of which holds one or two bytes. For each slot and source row, the rule's
// across(job, taps) does the horizontal pass. add(job, state, row, i) accumulates what that returns
// as row i of a result's window, and finish(job, state) returns the result.
#pragma once

#include "device/access/column_writer.cuh"
#include "device/core/dependent_launch.cuh"
#include "device/core/subnormal.cuh"
#include "device/core/warp_size.hpp"
#include "device/skeletons/stencil_source.cuh"

namespace cv::warpcv::device {

/// Each slot is one byte, read as a subnormal float. The results have type T.
template <class T>
struct SingleBytePacking {
    using Value = float;
    using Result = T;
    static constexpr int kBytes = sizeof(T) == 4 ? 4 : 8;
    static constexpr int kCount = kBytes;

    template <class Row>
    __device__ __forceinline__ static float cut(const Row& words, int slot, int byte)
    {
        return __uint_as_float(
            __byte_perm(words[(byte + slot) / 4], 0, 0x4440 + (byte + slot) % 4));
    }

    __device__ __forceinline__ static uint32_t flip(const ByteStencilJob& /*job*/) { return 0; }

    __device__ __forceinline__ static auto join(const ByteStencilJob& /*job*/,
                                                const Array<float, kCount>& results)
    {
        return results;
    }
};

/// Each slot is two bytes, held as the high bytes of a word's halves. The high bytes decide a
/// 16-bit comparison, so the low bytes may be anything.
template <int Bytes>
struct BytePairPacking {
    using Value = uint32_t;
    using Result = uint8_t;
    static constexpr int kBytes = Bytes;
    static constexpr int kCount = Bytes / 2;

    template <class Row>
    __device__ __forceinline__ static uint32_t cut(const Row& words, int slot, int byte)
    {
        const int first = byte + slot / 2 * 4 + slot % 2;
        if (first % 4 == 1)
            return words[first / 4];
        return __byte_perm(words[first / 4], words[(first + 2) / 4], 0x2200 + first % 4 * 0x1111);
    }

    __device__ __forceinline__ static uint32_t flip(const ByteStencilJob& job) { return job.flip; }

    __device__ __forceinline__ static auto join(const ByteStencilJob& job,
                                                const Array<uint32_t, kCount>& results)
    {
        Words<Bytes> words;
#pragma unroll
        for (int i = 0; i < Bytes / 4; ++i)
            words[i] = __byte_perm(results[2 * i], results[2 * i + 1], 0x7351) ^ job.flip;
        return words;
    }
};

template <class Rule, int Channels>
class ByteStencil {
    using Packing = typename Rule::Packing;
    using States = Array<typename Rule::State, Packing::kCount>;
    static constexpr int kSide = Rule::kSide;
    static constexpr int kRows = ByteStencilJob::kRowsPerThread;
    static constexpr int kHaloBytes = kSide / 2 * Channels;
    static constexpr int kMargin = (kHaloBytes + 3) & -4;

public:
    static constexpr int kTileBytes = kWarpLanes * Packing::kBytes;
    static constexpr int kStagedStep = kTileBytes + 3 * kStagingChunk;

    /// How many bytes before the image the first tile starts, so that the stores are aligned.
    __host__ __device__ static int alignmentShift(const Plane& dst)
    {
        const uintptr_t element =
            reinterpret_cast<uintptr_t>(dst.data) / sizeof(typename Packing::Result);
        return dst.step % kStagingChunk == 0 ? static_cast<int>(element % Packing::kBytes) : 0;
    }

    __device__ __forceinline__ static void run(const ByteStencilJob& job)
    {
        const Neighbourhood& around = job.around;
        const int shift = alignmentShift(around.dst);
        const int begin = static_cast<int>(blockIdx.x) * kTileBytes - shift;
        const int left = (begin + Packing::kBytes * Channels) / Channels - Packing::kBytes;
        const int right = min((begin + kTileBytes - 1) / Channels + 1, around.src.cols);
        const int top = static_cast<int>(tileY()) * blockHeight() * kRows;
        const Window tile{left, top, right - left,
                          min(blockHeight() * kRows, around.src.rows - top)};
        const Window window = withHalo(around, tile);
        // The runs must be aligned in shared memory. If they are in the source too, it is copied
        // fast.
        const int skew = StagedWindow::skewFor(around.src);
        const StagedWindow staged(window, Channels, 0, kStagedStep,
                                  skew % Packing::kBytes == shift ? skew : shift);
        waitForPreviousKernel();
        if (tile.rows <= 0)
            return;
        stageWithBorders(staged, window, around);
        const int x = begin + threadX() * Packing::kBytes;
        const int y = top + threadY() * kRows;
        if (x < around.rowElements() && y < around.src.rows)
            computeRows(job, staged.offsetOf(x - kMargin, y - kSide / 2), x, y);
    }

private:
    __device__ __forceinline__ static void computeRows(const ByteStencilJob& job, int offset, int x,
                                                       int y)
    {
        ColumnWriter<typename Packing::Result, Packing::kBytes> writer(job.around.dst, x, y,
                                                                       job.around.rowElements());
        States states[kRows]{};
#pragma unroll
        for (int row = 0; row < kRows + kSide - 1; ++row) {
            addRow(job, offset + row * kStagedStep, row, states);
            const int done = row - (kSide - 1);
            if (done < 0)
                continue;
            Array<typename Packing::Value, Packing::kCount> results;
#pragma unroll
            for (int slot = 0; slot < Packing::kCount; ++slot)
                results[slot] = Rule::finish(job, states[done][slot]);
            writer.write(Packing::join(job, results));
            if (y + done + 1 == job.around.src.rows)
                return;
        }
    }

    __device__ __forceinline__ static void addRow(const ByteStencilJob& job, int offset, int row,
                                                  States (&states)[kRows])
    {
        constexpr int kBytes = Packing::kBytes + 2 * kMargin;
        constexpr int kWidth = kMargin < Packing::kBytes ? kMargin : Packing::kBytes;
        auto words = loadShared<Words<kBytes>, kWidth>(offset);
#pragma unroll
        for (int i = 0; i < kBytes / 4; ++i)
            words[i] ^= Packing::flip(job);
#pragma unroll
        for (int slot = 0; slot < Packing::kCount; ++slot) {
            Array<typename Packing::Value, kSide> taps;
#pragma unroll
            for (int i = 0; i < kSide; ++i)
                taps[i] = Packing::cut(words, slot, kMargin - kHaloBytes + i * Channels);
            const auto across = Rule::across(job, taps);
#pragma unroll
            for (int i = 0; i < kSide; ++i) {
                if (within(row - i, kRows))
                    Rule::add(job, states[row - i][slot], across, i);
            }
        }
    }
};

} // namespace cv::warpcv::device
