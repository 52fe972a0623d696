// SPDX-License-Identifier: Apache-2.0
// Groups of 16 pixels in a row, which quad_stager.cuh reads with vectorised loads. Each class has:
//
//   Group      a group's bytes, as they are in the image
//   allowed()  whether this image can be read in groups
//   phase()    how many pixels before column 0 an aligned group would start
//   load()     starts to load the group at an aligned column
//   unpack()   calls a function with the index and the value of each of a group's quads
#pragma once

#include "inference/blob/kernels/resample_args.hpp"
#include "inference/blob/kernels/yuv_quads.cuh"

namespace cv::warpcv::device {

constexpr int kQuadsPerGroup = kAntialiasGroup / kQuad;

/// For interleaved pixels that already have the blob's channels.
template <int Channels>
class InterleavedGroups {
public:
    using Group = Array<uint32_t, kQuadsPerGroup * Channels>;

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

    __device__ Group load(int x, uint32_t y) const
    {
        return loadAligned<Group>(source_.data + y * source_.step + ptrdiff_t{x} * Channels);
    }

    template <class Put>
    __device__ void unpack(const Group& group, Put put) const
    {
#pragma unroll
        for (int q = 0; q < kQuadsPerGroup; ++q)
            put(q, toQuad<Channels>(group.items + q * Channels));
    }

private:
    const SourceFormat& format_;
    const ResampleSource& source_;
};

/// For the 8-bit YUV formats, if all their rows are aligned.
class YuvGroups {
    using Half = Array<uint32_t, kQuadsPerGroup>;
    using Quarter = Array<uint32_t, kQuadsPerGroup / 2>;

public:
    /// The lumas and then the chroma, unless the format packs them together.
    using Group = Array<uint32_t, 2 * kQuadsPerGroup>;

    __device__ YuvGroups(const SourceFormat& format, const PlanarSource& source)
        : format_(format), source_(source), chroma_(source.chroma)
    {
    }

    __device__ bool allowed() const
    {
        const auto bits = [](const uint8_t* plane) { return reinterpret_cast<uintptr_t>(plane); };
        size_t all = source_.step | bits(isPacked() ? packed() : source_.data);
        if (isPlanar())
            all |= 2 * (bits(chroma_.u) | bits(chroma_.v) | chroma_.step);
        else if (!isPacked())
            all |= bits(chroma_.first()) | chroma_.step;
        return !format_.yuv.tenBits && all % kStagingChunk == 0;
    }

    __device__ static uint32_t phase() { return 0; }

    __device__ Group load(uint32_t x, uint32_t y) const
    {
        if (isPacked())
            return loadAligned<Group>(packed() + y * source_.step + size_t{2} * x);
        const size_t row = y / 2 * chroma_.step;
        const Half lumas = loadAligned<Half>(source_.data + y * source_.step + x);
        const Half samples =
            isPlanar()
                ? sameBits<Half>(Array<Quarter, 2>{loadAligned<Quarter>(chroma_.u + row + x / 2),
                                                   loadAligned<Quarter>(chroma_.v + row + x / 2)})
                : loadAligned<Half>(chroma_.first() + row + x);
        return sameBits<Group>(Array<Half, 2>{lumas, samples});
    }

    template <class Put>
    __device__ void unpack(const Group& loaded, Put put) const
    {
        const Group group =
            format_.yuv.chromaBytes == 2 && chroma_.u < chroma_.v ? loaded : asNv12(loaded);
#pragma unroll
        for (int q = 0; q < kQuadsPerGroup; ++q) {
            const uint32_t pairs = group[kQuadsPerGroup + q];
            Array<uint32_t, 3> quad{};
#pragma unroll
            for (int first = 2; first >= 0; first -= 2) {
                const Triple<int> terms =
                    chromaTerms(format_.yuv, byteOf(pairs, first), byteOf(pairs, first + 1));
                shiftInYuvPair(format_.yuv, group[q], first, terms, terms, quad.items);
            }
            put(q, quad);
        }
    }

private:
    __device__ bool isPlanar() const
    {
        return format_.yuv.chromaBytes == 1;
    }
    __device__ bool isPacked() const
    {
        return format_.yuv.rowShift == 0;
    }
    __device__ const uint8_t* packed() const
    {
        return source_.data < chroma_.u ? source_.data : chroma_.u;
    }

    __device__ Group asNv12(const Group& loaded) const
    {
        Group group = loaded;
        const uint32_t* samples = loaded.items + kQuadsPerGroup;
        const uint32_t ofLumas = source_.data < chroma_.u ? 0x6420 : 0x7531;
#pragma unroll
        for (int q = 0; q < kQuadsPerGroup; ++q) {
            uint32_t& pairs = group[kQuadsPerGroup + q];
            if (isPacked()) {
                group[q] = permuteBytes(loaded[2 * q], loaded[2 * q + 1], ofLumas);
                pairs = permuteBytes(loaded[2 * q], loaded[2 * q + 1], ofLumas ^ 0x1111);
            } else if (isPlanar()) {
                pairs =
                    permuteBytes(samples[q / 2], samples[2 + q / 2], q % 2 == 0 ? 0x5140 : 0x7362);
            } else {
                pairs = permuteBytes(samples[q], 0, 0x2301);
            }
        }
        return group;
    }

    const SourceFormat& format_;
    const PlanarSource& source_;
    const ChromaPlanes& chroma_;
};

} // namespace cv::warpcv::device
