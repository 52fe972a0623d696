// SPDX-License-Identifier: Apache-2.0
// Stages a band of 32 rows of an 8-bit image in shared memory, as quads (see quads.cuh).
//
// Where the format and the alignment allow, the threads prefetch groups of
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

    using Groups = std::conditional_t<kIsYuv, YuvGroups, InterleavedGroups<Channels>>;
    using WordReader = WordQuadReader<kQuad, 1, Source>;
    using Quad = Array<uint32_t, Channels>;

public:
    /// The row at which the first band must start, to include `row`.
    __device__ static int firstRowFor(int row) { return kIsYuv ? row & ~1 : row; }

    /// Stages the columns [first, end) at `band`, with rows job.tile.stagingStep bytes apart.
    __device__ QuadStager(const ResampleJob& job, const Source& source, int first, int end,
                          uint8_t* band)
        : job_(job), source_(source), origin_(first), end_(end), band_(band)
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
        groups().load({origin_, firstGroup_, endGroup_, top, bottom}, loaded_);
    }

    /// Writes the prefetched band to shared memory. A barrier must follow.
    __device__ void stage(int top, int bottom) const
    {
        groups().unpack({origin_, firstGroup_, endGroup_, top, bottom}, loaded_,
                        [&](int row, int index, const Quad& quad) { put(row, index, quad); });
        const int row = threadX() / kThreadsPerRow;
        const int before = firstGroup_ * kQuadsPerGroup;
        const int after = max((end_ - origin_ + kQuad - 1) / kQuad - endGroup_ * kQuadsPerGroup, 0);
        if (before + after == 0 || top + row >= bottom)
            return;
        const int margin = pinned(WordReader(job_, source_).margin());
#pragma unroll 1
        for (int i = threadX() % kThreadsPerRow; i < before + after; i += kThreadsPerRow) {
            const int index = i < before ? i : i - before + endGroup_ * kQuadsPerGroup;
            put(row, index, readQuad(origin_ + index * kQuad, top + row, margin));
        }
    }

private:
    __device__ Groups groups() const
    {
        return Groups(job_.format, source_);
    }

    __device__ void put(int row, int index, const Quad& quad) const
    {
        auto* words = reinterpret_cast<uint32_t*>(band_ + row * job_.tile.stagingStep);
#pragma unroll
        for (int c = 0; c < Channels; ++c)
            words[index * Channels + c] = quad[c];
    }

    __device__ Quad readQuad(int x, int y, int margin) const
    {
        if (x >= margin && x <= source_.cols - margin - kQuad)
            return sameBits<Quad>(WordReader(job_, source_).read({x}, {y}, kQuad));
        const std::conditional_t<kIsYuv, YuvReader, ByteReader> read(job_, source_);
        PixelBits bits[kQuad];
#pragma unroll
        for (int i = 0; i < kQuad; ++i)
            bits[i] = read.fetch(Replicate()(x + i, source_.cols), y);
        Quad quad{};
#pragma unroll
        for (int i = 0; i < kQuad; ++i) {
            const Quartet<int> pixel = read.decode(bits[i]);
#pragma unroll
            for (int c = 0; c < Channels; ++c)
                quad[c] |= static_cast<uint32_t>(pixel[c]) << 8 * i;
        }
        return quad;
    }

    const ResampleJob& job_;
    const Source& source_;
    int origin_, end_;
    int firstGroup_ = 0;
    int endGroup_ = 0;
    uint8_t* band_;
    typename Groups::Loaded loaded_{};
};

} // namespace cv::warpcv::device
