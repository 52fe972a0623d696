// SPDX-License-Identifier: Apache-2.0
// A rectangle of an image, copied to shared memory by a whole block with all its loads in flight.
//
// The rectangle may extend beyond the image, and the image may have any alignment. Both are handled
// here, so readers of the copy need no special cases. Byte b of an image row is at a shared-memory
// offset that equals b modulo 16, unless the copy is given a skew.
#pragma once

#include "device/access/row_runs.cuh"
#include "device/access/staging_layout.hpp"
#include "device/core/array.cuh"
#include "device/core/image.hpp"
#include "device/core/registers.cuh"
#include "device/core/threads.cuh"

namespace cv::warpcv::device {

/// A rectangle, in pixels.
struct Window {
    int left, top;
    int cols, rows;

    /// The intersection with the image. If it is empty, a side is 0 or negative.
    __device__ Window clippedTo(const Image& image) const
    {
        return {max(left, 0), max(top, 0), min(left + cols, image.cols) - max(left, 0),
                min(top + rows, image.rows) - max(top, 0)};
    }
};

class StagedWindow {
public:
    /// The copy starts `base` bytes into shared memory, with its rows `step` bytes apart. Both are
    /// multiples of 16, and the step is at least stagingStep() of the window's width.
    __device__ StagedWindow(const Window& window, int pixelBytes, int base, int step, int skew = 0)
        : begin_(window.left * pixelBytes), end_(begin_ + window.cols * pixelBytes),
          top_(window.top), rows_(window.rows), pixelBytes_(pixelBytes), step_(step), skew_(skew),
          byte0_(base - chunkAt(begin_))
    {
    }

    /// The skew that gives the copy the image's own misalignment, so that a ROI of a pitched image
    /// is copied as fast as the whole. Readers must then need no more alignment than the image has.
    __device__ static int skewFor(const Image& image)
    {
        return image.step % kStagingChunk == 0
                   ? static_cast<int>(misalignment(image.data, kStagingChunk))
                   : 0;
    }

    __device__ int step() const { return step_; }

    /// Where byte `byte` of image row `y` is in shared memory.
    __device__ int offsetOf(int byte, int y) const { return byte0_ + byte + (y - top_) * step_; }

    /// A view of `inner`, which lies within this window, in the same shared memory.
    __device__ StagedWindow part(const Window& inner) const
    {
        return {inner, pixelBytes_, offsetOf(chunkAt(inner.left * pixelBytes_), inner.top), step_,
                skew_};
    }

    /// Fills the window with one pixel. The rules of copyFrom() apply, and it ends with a barrier.
    template <class Pixel>
    __device__ void fillWith(const Pixel& pixel) const
    {
        forEachColumnAcrossBlock((end_ - begin_) / static_cast<int>(sizeof(Pixel)),
                                 [&](int x, int firstRow, int rowStride) {
#pragma unroll 1
                                     for (int y = top_ + firstRow; y < top_ + rows_; y += rowStride)
                                         *reinterpret_cast<Pixel*>(
                                             sharedBytes() +
                                             offsetOf(begin_ + x * sizeof(Pixel), y)) = pixel;
                                 });
        __syncthreads();
    }

    /// Like fillWith(), for a pixel whose size is known only at run time.
    __device__ void fillWithPattern(const BytePattern& pattern) const
    {
        const int first = chunkAt(begin_);
        const int chunks = (end_ - first + kStagingChunk - 1) / kStagingChunk;
        forEachColumnAcrossBlock(chunks, [&](int chunk, int firstRow, int rowStride) {
            const int byte = first + chunk * kStagingChunk;
            const auto bytes =
                sameBits<uint4>(patternAt<kStagingChunk>(pattern, byte % pixelBytes_));
#pragma unroll 1
            for (int y = top_ + firstRow; y < top_ + rows_; y += rowStride)
                *reinterpret_cast<uint4*>(sharedBytes() + offsetOf(byte, y)) = bytes;
        });
        __syncthreads();
    }

    /// Copies the window. The whole block must call it, and the block's size must be a power of
    /// two. Ends with a barrier.
    template <class BorderRule>
    __device__ void copyFrom(const Image& image, BorderRule border) const
    {
        copyFrom(image, border, border);
    }

    template <class BorderRule>
    __device__ void copyFrom(const Image& image, BorderRule across, BorderRule down) const
    {
        const uint32_t offBy =
            (misalignment(image.data, kStagingChunk) - skew_) | image.step % kStagingChunk;
        const int chunksEnd = chunkAt(end_ + kStagingChunk - 1);
        if (offBy == 0 && image.hasShortStep() && min(chunkAt(begin_), top_) >= 0 &&
            chunksEnd <= image.cols * pixelBytes_ && top_ + rows_ <= image.rows)
            copyInnerChunks(image, chunkAt(begin_), chunksEnd);
        else
            copyAnywhere(image, across, down, offBy);
        finishCopiesToShared();
        __syncthreads();
    }

private:
    /// The first byte of the chunk that holds `byte`.
    __device__ int chunkAt(int byte) const
    {
        return ((byte + skew_) & -kStagingChunk) - skew_;
    }

    __device__ void copyInnerChunks(const Image& image, int begin, int end) const
    {
        forEachColumnAcrossBlock(
            (end - begin) / kStagingChunk, [&](int chunk, int firstRow, int rowStride) {
                const int byte = begin + chunk * kStagingChunk;
                const uint8_t* source = pinned(image.row(top_) + byte);
                uint8_t* target = sharedBytes() + offsetOf(byte, top_);
#pragma unroll 1
                for (int y = firstRow; y < rows_; y += rowStride)
                    startCopyToShared(target + y * step_, source + image.offsetByShortStep(y));
            });
    }

    /// The general path, for borders and misaligned images. `offBy` is the bitwise OR of the
    /// misalignments of the image's pointer and step from a chunk.
    template <class BorderRule>
    __device__ void copyAnywhere(const Image& image, BorderRule across, BorderRule down,
                                 uint32_t offBy) const
    {
        // loadUnaligned reads the aligned words around a chunk, which must be inside the row too.
        const int margin = offBy % 4 == 0 ? 0 : 4;
        const int chunksBegin = chunkAt(max(begin_, margin + kStagingChunk - 1));
        const int chunksEnd = max(
            chunkAt(min(end_ + kStagingChunk - 1, image.cols * pixelBytes_ - margin)), chunksBegin);
        const int chunks = (chunksEnd - chunksBegin) / kStagingChunk;

        forEachColumnAcrossBlock(chunks, [&](int chunk, int firstRow, int rowStride) {
            const int byte = chunksBegin + chunk * kStagingChunk;
            const auto inEachRow = [&](auto copy) {
#pragma unroll 1
                for (int y = top_ + firstRow; y < top_ + rows_; y += rowStride)
                    copy(sharedBytes() + offsetOf(0, y), image.row(down(y, image.rows)));
            };
            if (offBy == 0) {
                inEachRow([&](uint8_t* to, const uint8_t* from) {
                    startCopyToShared(to + byte, from + byte);
                });
            } else if (margin == 0) {
                // Neighbouring threads copy neighbouring words. Unrolling this would cost
                // registers.
                inEachRow([&](uint8_t* to, const uint8_t* from) {
#pragma unroll 1
                    for (int word = chunksBegin + 4 * chunk; word < chunksEnd; word += 4 * chunks)
                        startCopyToShared<uint32_t>(to + word, from + word);
                });
            } else {
                inEachRow([&](uint8_t* /*to*/, const uint8_t* from) { prefetch(from + byte); });
                inEachRow([&](uint8_t* to, const uint8_t* from) {
                    *reinterpret_cast<uint4*>(to + byte) = loadUnaligned<uint4>(from + byte);
                });
            }
        });
        const int head = max(min(chunksBegin, end_) - begin_, 0);
        const int tail = max(end_ - max(chunksEnd, begin_), 0);
        forEachColumnAcrossBlock(head + tail, [&](int i, int firstRow, int rowStride) {
            const int byte = i < head ? begin_ + i : end_ - 1 - (i - head);
            const int x = (byte - (byte < 0 ? pixelBytes_ - 1 : 0)) / pixelBytes_;
            const int from = byte + (across(x, image.cols) - x) * pixelBytes_;
            copyBytesDown(image, down, from, byte, firstRow, rowStride);
        });
    }

    /// Spreads `count` columns and their rows over the block's threads, and calls `visit(column,
    /// firstRow, rowStride)` for each of this thread's columns.
    template <class Visit>
    __device__ static void forEachColumnAcrossBlock(int count, Visit visit)
    {
        if (count == 0)
            return;
        const int shift = 32 - __clz(min(count, blockThreads()) - 1);
#pragma unroll 1
        for (int i = threadInBlock() & ((1 << shift) - 1); i < count; i += blockThreads())
            visit(i, threadInBlock() >> shift, blockThreads() >> shift);
    }

    /// Copies one column of bytes, several rows at a time so that the loads overlap.
    template <class BorderRule>
    __device__ void copyBytesDown(const Image& image, BorderRule border, int from, int to,
                                  int firstRow, int rowStride) const
    {
        constexpr int kBatch = 4;
        const int last = top_ + rows_ - 1;
#pragma unroll 1
        for (int y = top_ + firstRow; y <= last; y += kBatch * rowStride) {
            uint8_t bytes[kBatch];
#pragma unroll
            for (int i = 0; i < kBatch; ++i)
                bytes[i] = load<uint8_t>(
                    image.row(border(min(y + i * rowStride, last), image.rows)) + from);
#pragma unroll
            for (int i = 0; i < kBatch; ++i) {
                if (y + i * rowStride <= last)
                    sharedBytes()[offsetOf(to, y + i * rowStride)] = bytes[i];
            }
        }
    }

    int begin_, end_; ///< The window's byte range within an image row.
    int top_, rows_;
    int pixelBytes_;
    int step_;
    int skew_;
    int byte0_;
};

} // namespace cv::warpcv::device
