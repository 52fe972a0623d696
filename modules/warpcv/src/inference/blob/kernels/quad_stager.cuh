// SPDX-License-Identifier: Apache-2.0
// Stages a band of 32 rows of an 8-bit image in shared memory, as quads (see quad_sums.cuh).
//
// Eight threads load each row. If the pixels already have the blob's channels, the threads prefetch
// aligned groups of them into registers with vectorised loads, one band ahead. All other pixels are
// loaded and converted one at a time.
#pragma once

#include "device/core/borders.cuh"
#include "device/core/threads.cuh"
#include "device/core/warp_size.hpp"
#include "inference/blob/kernels/pixel_readers.cuh"
#include "inference/blob/kernels/quad_sums.cuh"

namespace cv::warpcv::device {

template <class Source, int Channels>
class QuadStager {
    static constexpr bool kIsYuv = std::is_same_v<Source, PlanarSource>;
    static constexpr int kThreadsPerRow = kMaxResampleThreads / kWarpLanes;
    static constexpr int kGroupsPerThread = kAntialiasGroupsInFlight / kThreadsPerRow;
    static constexpr int kQuadsPerGroup = kAntialiasGroup / kQuad;

    using Group = Array<uint32_t, kQuadsPerGroup * Channels>;

public:
    /// Stages the columns [first, end) at `band`, with rows job.tile.stagingStep bytes apart.
    __device__ QuadStager(const ResampleJob& job, const Source& source, int first, int end,
                          uint8_t* band)
        : job_(job), source_(source), origin_(first), end_(end),
          row_(reinterpret_cast<uint32_t*>(band + rowInBand() * job.tile.stagingStep))
    {
        if (kIsYuv || job.format.channels != Channels || source.step % kStagingChunk != 0)
            return;
        // Move the origin left to a 16-byte boundary. Multiplying by 11 divides by 3, modulo 16.
        const uint32_t pixelPhase =
            misalignment(source.data, kStagingChunk) * (Channels == 3 ? 11 : 1);
        origin_ -= static_cast<int>((first + pixelPhase) % kAntialiasGroup);
        firstGroup_ = origin_ < 0 ? 1 : 0;
        const int wanted = (end - origin_ - 1) / kAntialiasGroup + 1;
        const int inside = (source.cols - origin_) / kAntialiasGroup;
        endGroup_ = max(min(min(wanted, inside), int{kAntialiasGroupsInFlight}), firstGroup_);
    }

    /// The column at which a row's first quad starts.
    __device__ int origin() const { return origin_; }

    /// Starts the loads for the band that begins at row `top`. Rows from `bottom` on are skipped.
    __device__ void prefetch(int top, int bottom)
    {
        const int y = top + rowInBand();
        const uint8_t* groups = source_.data + static_cast<uint32_t>(y) * source_.step +
                                ptrdiff_t{origin_ + column() * kAntialiasGroup} * Channels;
#pragma unroll
        for (int i = 0; i < kGroupsPerThread; ++i) {
            if (y < bottom && loadsGroup(i))
                groups_[i] = loadAligned<Group>(groups + i * kThreadsPerRow * sizeof(Group));
        }
    }

    /// Writes the prefetched band to shared memory. A barrier must follow.
    __device__ void stage(int top, int bottom) const
    {
        const int y = top + rowInBand();
        if (y >= bottom)
            return;
#pragma unroll
        for (int i = 0; i < kGroupsPerThread; ++i) {
            if (!loadsGroup(i))
                continue;
#pragma unroll
            for (int q = 0; q < kQuadsPerGroup; ++q)
                put((column() + i * kThreadsPerRow) * kQuadsPerGroup + q,
                    toQuad<Channels>(groups_[i].items + q * Channels));
        }
        const int before = firstGroup_ * kQuadsPerGroup;
        const int after = max((end_ - origin_ + kQuad - 1) / kQuad - endGroup_ * kQuadsPerGroup, 0);
#pragma unroll 1
        for (int i = column(); i < before + after; i += kThreadsPerRow)
            convert(i < before ? i : i - before + endGroup_ * kQuadsPerGroup, y);
    }

private:
    __device__ static int rowInBand()
    {
        return threadX() / kThreadsPerRow;
    }
    __device__ static int column()
    {
        return threadX() % kThreadsPerRow;
    }

    __device__ bool loadsGroup(int i) const
    {
        const int group = column() + i * kThreadsPerRow;
        return !kIsYuv && group >= firstGroup_ && group < endGroup_;
    }

    __device__ void put(int index, const Array<uint32_t, Channels>& quad) const
    {
#pragma unroll
        for (int c = 0; c < Channels; ++c)
            row_[index * Channels + c] = quad[c];
    }

    __device__ void convert(int index, int y) const
    {
        const std::conditional_t<kIsYuv, YuvReader, ByteReader> read(job_, source_);
        PixelBits bits[kQuad];
#pragma unroll
        for (int i = 0; i < kQuad; ++i)
            bits[i] = read.fetch(Replicate()(origin_ + index * kQuad + i, source_.cols), y);
        Array<uint32_t, Channels> quad{};
#pragma unroll
        for (int i = 0; i < kQuad; ++i) {
            const Quartet<int> pixel = read.decode(bits[i]);
#pragma unroll
            for (int c = 0; c < Channels; ++c)
                quad[c] |= static_cast<uint32_t>(pixel[c]) << 8 * i;
        }
        put(index, quad);
    }

    const ResampleJob& job_;
    const Source& source_;
    int origin_, end_;
    int firstGroup_ = 0;
    int endGroup_ = 0;
    uint32_t* row_;
    Group groups_[kGroupsPerThread];
};

} // namespace cv::warpcv::device
