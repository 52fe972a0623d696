// SPDX-License-Identifier: Apache-2.0
// Stages a band of 32 rows of an 8-bit image in shared memory, as quads (see quads.cuh).
//
// Eight threads load each row. Where the format and the alignment allow, they prefetch groups of
// pixels into registers, one band ahead. The other pixels are loaded a quad at a time, in words if
// possible.
#pragma once

#include "device/core/borders.cuh"
#include "device/core/threads.cuh"
#include "device/core/warp_size.hpp"
#include "inference/blob/kernels/pixel_groups.cuh"
#include "inference/blob/kernels/word_quads.cuh"

namespace cv::warpcv::device {

template <class Source, int Channels>
class QuadStager {
    static constexpr bool kIsYuv = std::is_same_v<Source, PlanarSource>;
    static constexpr int kThreadsPerRow = kMaxResampleThreads / kWarpLanes;
    static constexpr int kGroupsPerThread = kAntialiasGroupsInFlight / kThreadsPerRow;

    using Groups = std::conditional_t<kIsYuv, YuvGroups, InterleavedGroups<Channels>>;

public:
    /// Stages the columns [first, end) at `band`, with rows job.tile.stagingStep bytes apart.
    __device__ QuadStager(const ResampleJob& job, const Source& source, int first, int end,
                          uint8_t* band)
        : job_(job), source_(source), origin_(first), end_(end),
          row_(reinterpret_cast<uint32_t*>(band + rowInBand() * job.tile.stagingStep))
    {
        if (!groups().allowed())
            return;
        origin_ -= static_cast<int>((first + groups().phase()) % kAntialiasGroup);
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
#pragma unroll
        for (int i = 0; i < kGroupsPerThread; ++i) {
            if (y < bottom && loadsGroup(i))
                groups_[i] = groups().load(origin_ + groupOf(i) * kAntialiasGroup, y);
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
            if (loadsGroup(i)) {
                groups().unpack(groups_[i], [&](int q, const Array<uint32_t, Channels>& quad) {
                    put(groupOf(i) * kQuadsPerGroup + q, quad);
                });
            }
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

    __device__ static int groupOf(int i)
    {
        return column() + i * kThreadsPerRow;
    }

    __device__ Groups groups() const
    {
        return Groups(job_.format, source_);
    }

    __device__ bool loadsGroup(int i) const
    {
        return groupOf(i) >= firstGroup_ && groupOf(i) < endGroup_;
    }

    __device__ void put(int index, const Array<uint32_t, Channels>& quad) const
    {
#pragma unroll
        for (int c = 0; c < Channels; ++c)
            row_[index * Channels + c] = quad[c];
    }

    __device__ void convert(int index, int y) const
    {
        const int x = origin_ + index * kQuad;
        const WordQuadReader<kQuad, 1, Source> words(job_, source_);
        if (x >= words.margin() && x <= source_.cols - words.margin() - kQuad)
            return put(index, sameBits<Array<uint32_t, Channels>>(words.read({x}, {y}, kQuad)));
        const std::conditional_t<kIsYuv, YuvReader, ByteReader> read(job_, source_);
        PixelBits bits[kQuad];
#pragma unroll
        for (int i = 0; i < kQuad; ++i)
            bits[i] = read.fetch(Replicate()(x + i, source_.cols), y);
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
    typename Groups::Group groups_[kGroupsPerThread];
};

} // namespace cv::warpcv::device
