// SPDX-License-Identifier: Apache-2.0
// Groups of 16 pixels in a row, which quad_stager.cuh reads with vectorised loads. A block reads up
// to 16 groups in each of 32 rows, so each thread takes two. Both classes have:
//
//   Loaded     the bytes of a thread's groups, as they are in the image
//   allowed()  whether this image can be read in groups
//   phase()    how many pixels before column 0 an aligned group would start
//   load()     starts to load the thread's groups
//   unpack()   calls a function with the row, the index and the value of each of their quads
#pragma once

#include "device/core/array.cuh"
#include "device/core/threads.cuh"
#include "inference/blob/kernels/resample_args.hpp"
#include "inference/blob/kernels/yuv_quads.cuh"

namespace cv::warpcv::device {

constexpr int kQuadsPerGroup = kAntialiasGroup / kQuad;

/// The part of a band that is read in groups.
struct GroupedArea {
    int origin; ///< The column at which group 0 starts.
    int firstGroup, endGroup;
    int top, bottom; ///< In the image.

    __device__ bool has(int row, int group) const
    {
        return top + row < bottom && group >= firstGroup && group < endGroup;
    }
};

/// For interleaved pixels that already have the blob's channels. A thread's groups are in one row.
template <int Channels>
class InterleavedGroups {
    static constexpr int kThreadsPerRow = kAntialiasGroupsInFlight / 2;

    using Group = Array<uint32_t, kQuadsPerGroup * Channels>;

public:
    using Loaded = Array<Group, 2>;

    __device__ InterleavedGroups(const SourceFormat& format, const ResampleSource& source)
        : format_(format), source_(source)
    {
    }

    __device__ bool allowed() const
    {
        return format_.channels == Channels && source_.step % kStagingChunk == 0;
    }

    __device__ uint32_t phase() const
    {
        // Multiplying by 11 divides by 3, modulo 16.
        return misalignment(source_.data, kStagingChunk) * (Channels == 3 ? 11 : 1);
    }

    __device__ void load(const GroupedArea& area, Loaded& loaded) const
    {
        const uint8_t* first = source_.data +
                               static_cast<uint32_t>(area.top + row()) * source_.step +
                               ptrdiff_t{area.origin + group(0) * kAntialiasGroup} * Channels;
#pragma unroll
        for (int i = 0; i < 2; ++i) {
            if (area.has(row(), group(i)))
                loaded[i] = loadAligned<Group>(first + i * kThreadsPerRow * sizeof(Group));
        }
    }

    template <class Put>
    __device__ void unpack(const GroupedArea& area, const Loaded& loaded, Put put) const
    {
#pragma unroll
        for (int i = 0; i < 2; ++i) {
            if (!area.has(row(), group(i)))
                continue;
#pragma unroll
            for (int q = 0; q < kQuadsPerGroup; ++q)
                put(row(), group(i) * kQuadsPerGroup + q,
                    toQuad<Channels>(loaded[i].items + q * Channels));
        }
    }

private:
    __device__ static int row()
    {
        return threadX() / kThreadsPerRow;
    }
    __device__ static int group(int i)
    {
        return threadX() % kThreadsPerRow + i * kThreadsPerRow;
    }

    const SourceFormat& format_;
    const ResampleSource& source_;
};

/// For YUV whose rows are all aligned. A thread's groups are one above the other, so that they can
/// share their chroma. The band must start at an even row.
class YuvGroups {
    using Chunk = Array<uint32_t, kStagingChunk / 4>;
    using HalfChunk = Array<uint32_t, kStagingChunk / 8>;

public:
    /// The first 16 bytes of each group. With two bytes for each pixel, the rest is loaded when it
    /// is unpacked, because prefetching it would take too many registers.
    struct Loaded {
        Chunk rows[2];
        HalfChunk chroma[2];
    };

    __device__ YuvGroups(const SourceFormat& format, const PlanarSource& source)
        : format_(format), source_(source), chroma_(source.chroma)
    {
    }

    __device__ bool allowed() const
    {
        const auto bits = [](const uint8_t* plane) { return reinterpret_cast<uintptr_t>(plane); };
        size_t all = source_.step | bits(firstPlane());
        if (isPlanar())
            all |= 2 * (bits(chroma_.u) | bits(chroma_.v) | chroma_.step);
        else if (!isPacked())
            all |= bits(chroma_.first()) | chroma_.step;
        return all % kStagingChunk == 0;
    }

    __device__ static uint32_t phase() { return 0; }

    __device__ void load(const GroupedArea& area, Loaded& loaded) const
    {
        if (area.has(row(), group()))
            loadAfter(0, area, loaded);
    }

    template <class Put>
    __device__ void unpack(const GroupedArea& area, const Loaded& first, Put put) const
    {
        if (!area.has(row(), group()))
            return;
        // Each kind of format gives the Y, Y, U and V of a pair of pixels.
        using Samples = Array<int, 4>;
        if (format_.pixelBytes == 1) {
            const Chunk chroma = asInNv12(sameBits<Chunk>(first.chroma));
            return convert(put, [&](int j, int pair) {
                const uint32_t ys = first.rows[j][pair / 2];
                const uint32_t uvs = chroma[pair / 2];
                const int k = pair % 2 * 2;
                return Samples{byteOf(ys, k), byteOf(ys, k + 1), byteOf(uvs, k),
                               byteOf(uvs, k + 1)};
            });
        }
        Loaded both[2]{first};
        loadAfter(kStagingChunk, area, both[1]);
        const int y = source_.data < chroma_.u ? 0 : 1;
        convert(put, [&](int j, int pair) {
            const uint32_t word = both[pair / 4].rows[j][pair % 4];
            return Samples{byteOf(word, y), byteOf(word, y + 2), byteOf(word, 1 - y),
                           byteOf(word, 3 - y)};
        });
    }

private:
    // A warp takes the left or the right half of eight rows, so a narrow tile leaves whole warps
    // idle.
    __device__ static int row() { return threadX() / 64 * 8 + threadX() % 32 / 8 * 2; }
    __device__ static int group() { return threadX() / 32 % 2 * 8 + threadX() % 8; }

    __device__ bool isPlanar() const { return format_.yuv.chromaBytes == 1; }
    __device__ bool isPacked() const { return format_.yuv.rowShift == 0; }

    __device__ const uint8_t* firstPlane() const
    {
        return isPacked() && chroma_.u < source_.data ? chroma_.u : source_.data;
    }

    /// There is no branch between the loads, so that none has to wait for another.
    __device__ void loadAfter(uint32_t skippedBytes, const GroupedArea& area, Loaded& loaded) const
    {
        const uint32_t x = area.origin + group() * kAntialiasGroup;
        const uint32_t y = area.top + row();
        const size_t offset = size_t{x} * static_cast<uint32_t>(format_.pixelBytes) + skippedBytes;
        const uint8_t* upper = firstPlane() + y * source_.step + offset;
        const uint8_t* lower = upper + (area.has(row() + 1, group()) ? source_.step : 0);
        const size_t inChroma = y / 2 * chroma_.step + (isPlanar() ? x / 2 : offset);
        const uint8_t* left =
            isPacked() ? upper : (isPlanar() ? chroma_.u : chroma_.first()) + inChroma;
        const uint8_t* right = isPlanar() ? chroma_.v + inChroma : left + sizeof(HalfChunk);
        loaded = {{loadAligned<Chunk>(upper), loadAligned<Chunk>(lower)},
                  {loadAligned<HalfChunk>(left), loadAligned<HalfChunk>(right)}};
    }

    __device__ Chunk asInNv12(const Chunk& samples) const
    {
        if (!isPlanar() && chroma_.u < chroma_.v)
            return samples;
        Chunk pairs;
#pragma unroll
        for (int q = 0; q < kQuadsPerGroup; ++q) {
            pairs[q] = isPlanar() ? permuteBytes(samples[q / 2], samples[2 + q / 2],
                                                 q % 2 == 0 ? 0x5140 : 0x7362)
                                  : permuteBytes(samples[q], 0, 0x2301);
        }
        return pairs;
    }

    /// Where both rows have the same chroma, the compiler computes its terms once.
    template <class Put, class SamplesOf>
    __device__ void convert(Put put, SamplesOf samplesOf) const
    {
#pragma unroll
        for (int i = 0; i < 2 * kQuadsPerGroup; ++i) {
            const int q = i / 2;
            Array<uint32_t, 3> quad{};
#pragma unroll
            for (int pair = 2 * q + 1; pair >= 2 * q; --pair) {
                const auto samples = samplesOf(i % 2, pair);
                const Triple<int> terms = chromaTerms(format_.yuv, samples[2], samples[3]);
                shiftInYuvPair(format_.yuv, samples[0], samples[1], terms, terms, quad.items);
            }
            put(row() + i % 2, group() * kQuadsPerGroup + q, quad);
        }
    }

    const SourceFormat& format_;
    const PlanarSource& source_;
    const ChromaPlanes& chroma_;
};

} // namespace cv::warpcv::device
