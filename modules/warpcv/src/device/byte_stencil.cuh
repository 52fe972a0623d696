// SPDX-License-Identifier: Apache-2.0
// The skeleton of a 3x3 or 5x5 stencil on 8U, with everything after the staged source in registers.
//
// A thread walks down a run of bytes, which a rule's Lanes cut into the values that it works on.
// For each lane and source row, across(job, taps) gives a Row. add(job, state, row, i) takes that
// as row i of a result's square, and finish(job, state) gives the result.
#pragma once

#include "device/column_writer.cuh"
#include "device/dependent_launch.cuh"
#include "device/stencil_source.cuh"
#include "device/subnormal.cuh"
#include "device/warp_size.hpp"

namespace cv::warpcv::device {

/// Each byte as a subnormal float, for results of type T.
template <class T>
struct ByteLanes {
    using Value = float;
    using Result = T;
    static constexpr int kBytes = sizeof(T) == 4 ? 4 : 8;
    static constexpr int kCount = kBytes;

    template <class Row>
    __device__ __forceinline__ static float cut(const Row& words, int lane, int byte)
    {
        return __uint_as_float(
            __byte_perm(words[(byte + lane) / 4], 0, 0x4440 + (byte + lane) % 4));
    }

    __device__ __forceinline__ static uint32_t flip(const ByteStencilJob& /*job*/) { return 0; }

    __device__ __forceinline__ static auto join(const ByteStencilJob& /*job*/,
                                                const Array<float, kCount>& results)
    {
        return results;
    }
};

/// Two bytes as the upper ones of a word's halves. Those decide a comparison of halves, so the
/// lower ones may be anything.
template <int Bytes>
struct PairLanes {
    using Value = uint32_t;
    using Result = uint8_t;
    static constexpr int kBytes = Bytes;
    static constexpr int kCount = Bytes / 2;

    template <class Row>
    __device__ __forceinline__ static uint32_t cut(const Row& words, int lane, int byte)
    {
        const int first = byte + lane / 2 * 4 + lane % 2;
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
    using Lanes = typename Rule::Lanes;
    using States = Array<typename Rule::State, Lanes::kCount>;
    static constexpr int kSide = Rule::kSide;
    static constexpr int kRows = ByteStencilJob::kRowsPerThread;
    static constexpr int kReach = kSide / 2 * Channels;
    static constexpr int kMargin = (kReach + 3) & -4;

public:
    static constexpr int kTileBytes = kWarpLanes * Lanes::kBytes;
    static constexpr int kStagedStep = kTileBytes + 2 * kStagingChunk;

    __device__ __forceinline__ static void run(const ByteStencilJob& job)
    {
        const Neighbourhood& around = job.around;
        const int begin = static_cast<int>(blockIdx.x) * kTileBytes;
        const int left = begin / Channels;
        const int top = static_cast<int>(tileY()) * blockHeight() * kRows;
        const Window tile =
            Window{left, top, (begin + kTileBytes - 1) / Channels + 1 - left, blockHeight() * kRows}
                .clippedTo(around.src);
        const Window window = reachOf(around, tile);
        const StagedWindow staged(window, Channels, 0, kStagedStep);
        waitForPreviousKernel();
        if (tile.rows <= 0)
            return;
        stageWithBorders(staged, window, around);
        const int x = begin + threadX() * Lanes::kBytes;
        const int y = top + threadY() * kRows;
        if (x < around.rowElements() && y < around.src.rows)
            walk(job, staged.offsetOf(x - kMargin, y - kSide / 2), x, y);
    }

private:
    __device__ __forceinline__ static void walk(const ByteStencilJob& job, int offset, int x, int y)
    {
        ColumnWriter<typename Lanes::Result, Lanes::kBytes> writer(job.around.dst, x, y,
                                                                   job.around.rowElements());
        States states[kRows]{};
#pragma unroll
        for (int row = 0; row < kRows + kSide - 1; ++row) {
            addRow(job, offset + row * kStagedStep, row, states);
            const int done = row - (kSide - 1);
            if (done < 0)
                continue;
            Array<typename Lanes::Value, Lanes::kCount> results;
#pragma unroll
            for (int lane = 0; lane < Lanes::kCount; ++lane)
                results[lane] = Rule::finish(job, states[done][lane]);
            writer.write(Lanes::join(job, results));
            if (y + done + 1 == job.around.src.rows)
                return;
        }
    }

    __device__ __forceinline__ static void addRow(const ByteStencilJob& job, int offset, int row,
                                                  States (&states)[kRows])
    {
        constexpr int kBytes = Lanes::kBytes + 2 * kMargin;
        constexpr int kWidth = kMargin < Lanes::kBytes ? kMargin : Lanes::kBytes;
        auto words = loadShared<Words<kBytes>, kWidth>(offset);
#pragma unroll
        for (int i = 0; i < kBytes / 4; ++i)
            words[i] ^= Lanes::flip(job);
#pragma unroll
        for (int lane = 0; lane < Lanes::kCount; ++lane) {
            Array<typename Lanes::Value, kSide> taps;
#pragma unroll
            for (int i = 0; i < kSide; ++i)
                taps[i] = Lanes::cut(words, lane, kMargin - kReach + i * Channels);
            const auto across = Rule::across(job, taps);
#pragma unroll
            for (int i = 0; i < kSide; ++i) {
                if (within(row - i, kRows))
                    Rule::add(job, states[row - i][lane], across, i);
            }
        }
    }
};

} // namespace cv::warpcv::device
