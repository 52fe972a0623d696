// SPDX-License-Identifier: Apache-2.0
// The two ways in which the two-tap kernels read an image: direct, or staged in shared memory.
//
// In both, locate() takes a column's address in row 0, and read() loads from that column of any
// row, at a byte offset.
#pragma once

#include "device/core/memory.cuh"
#include "device/core/registers.cuh"
#include "device/core/threads.cuh"
#include "inference/blob/kernels/resample_args.hpp"

namespace cv::warpcv::device {

/// Reads global memory. With a 32-bit RowStepType, a row's offset takes a single instruction.
template <class RowStepType>
class ImageRows {
public:
    static constexpr bool kShared = false;
    using Position = const uint8_t*;

    __device__ explicit ImageRows(size_t step) : step_(static_cast<RowStepType>(step)) {}

    __device__ Position locate(const uint8_t* inRow0) const { return pinned(inRow0); }

    template <class T>
    __device__ T read(Position column, int y, int offset) const
    {
        return load<T>(column + size_t{static_cast<uint32_t>(y)} * step_ + offset);
    }

private:
    RowStepType step_;
};

/// A rectangle of an image, copied to shared memory by the whole block with all its loads in flight
/// at once. Bytes keep their alignment modulo 16, and it is safe to read the bytes around them.
class StagedRows {
public:
    static constexpr bool kShared = true;
    using Position = int;

    /// Rows `top` to `bottom` inclusive, and the bytes under [begin, end) of row 0.
    struct Window {
        const uint8_t* begin;
        const uint8_t* end;
        int top;
        int bottom;
    };

    /// The copy starts `base` bytes into shared memory, with rows `step` bytes apart.
    __device__ StagedRows(const Window& window, int base, int step)
        : origin_(window.begin - misalignment(window.begin, kStagingChunk)),
          chunks_((static_cast<int>(window.end - origin_) + kStagingChunk - 1) / kStagingChunk),
          top_(window.top), rows_(window.bottom - window.top + 1), base_(base), step_(step)
    {
    }

    /// The whole block must call this, and a barrier must follow. The image's step must be a
    /// multiple of kStagingChunk, and its rows at least that long.
    __device__ void copyFrom(const uint8_t* image, const uint8_t* rowEnd, size_t imageStep) const
    {
        // A chunk that sticks out of the image's rows is copied in part.
        const uint8_t* chunksEnd = origin_ + chunks_ * kStagingChunk;
        const int head = origin_ < image ? kStagingChunk - static_cast<int>(image - origin_) : 0;
        const int tail =
            chunksEnd > rowEnd ? kStagingChunk - static_cast<int>(chunksEnd - rowEnd) : 0;
        const int firstWhole = head > 0 ? 1 : 0;
        const int endOfWhole = tail > 0 ? chunks_ - 1 : chunks_;
        const uint8_t* from = origin_ + top_ * imageStep;
        uint8_t* to = sharedBytes() + base_;

#pragma unroll 1
        for (int x = firstWhole + threadX(); x < endOfWhole; x += blockWidth()) {
            const uint8_t* source = from + threadY() * imageStep + x * kStagingChunk;
            const size_t stride = pinned(blockHeight() * imageStep);
#pragma unroll 1
            for (int offset = threadY() * step_; offset < rows_ * step_;
                 offset += blockHeight() * step_, source += stride)
                startCopyToShared(to + x * kStagingChunk + offset, source);
        }
        if (head > 0 || tail > 0) {
#pragma unroll 1
            for (int i = threadInBlock(); i < 2 * rows_; i += blockThreads()) {
                const bool isHead = i % 2 == 0;
                const int edge = (isHead ? 1 : chunks_ - 1) * kStagingChunk;
                const int y = i / 2;
                copyBesideEdge(to + y * step_ + edge, from + y * imageStep + edge,
                               isHead ? head : tail, isHead);
            }
        }
        finishCopiesToShared();
    }

    __device__ Position locate(const uint8_t* inRow0) const
    {
        return pinned(base_ + static_cast<int>(inRow0 - origin_));
    }

    template <class T>
    __device__ T read(Position column, int y, int offset) const
    {
        return *reinterpret_cast<const T*>(sharedBytes() + (column + (y - top_) * step_) + offset);
    }

private:
    /// Copies fewer than 16 bytes that end at, or start at, a chunk's edge: one aligned access for
    /// each bit of `count`, the widest next to the edge.
    __device__ static void copyBesideEdge(uint8_t* to, const uint8_t* from, int count, bool before)
    {
        const auto offsetOf = [=](int width) {
            return before ? -(count & -width) : count & -2 * width;
        };
        const auto fetch = [=](auto piece) {
            constexpr int kWidth = sizeof piece;
            return (count & kWidth) != 0 ? load<decltype(piece)>(from + offsetOf(kWidth)) : piece;
        };
        const auto put = [=](auto... pieces) {
            const auto putOne = [=](auto piece) {
                constexpr int kWidth = sizeof piece;
                if ((count & kWidth) != 0)
                    *reinterpret_cast<decltype(piece)*>(to + offsetOf(kWidth)) = piece;
            };
            (putOne(pieces), ...);
        };
        put(fetch(uint8_t{}), fetch(uint16_t{}), fetch(uint32_t{}), fetch(uint64_t{}));
    }

    const uint8_t* origin_;
    int chunks_;
    int top_;
    int rows_;
    int base_;
    int step_;
};

} // namespace cv::warpcv::device
