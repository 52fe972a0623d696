// SPDX-License-Identifier: Apache-2.0
// Reads quads from an interleaved 8-bit image, or from NV12 or NV21, with 32-bit loads.
#pragma once

#include "inference/blob/kernels/pixel_readers.cuh"
#include "inference/blob/kernels/yuv_quads.cuh"

namespace cv::warpcv::device {

/// Reads up to MaxPixels pixels at each of Count places, in the blob's channels. The rest of each
/// quad is undefined.
template <int MaxPixels, int Count, class Source = PlanarSource>
class WordQuadReader {
    static constexpr bool kMayBeYuv = std::is_same_v<Source, PlanarSource>;

public:
    using Places = int[Count];
    using Quads = Array<PixelBits, Count>;

    __device__ WordQuadReader(const ResampleJob& job, const Source& source)
        : job_(job), format_(job.format), source_(source)
    {
    }

    /// The columns at each side of the image that may not be read, because their words could stick
    /// out of the row. For other formats that is all of them.
    __device__ int margin() const
    {
        if (format_.depth != DEPTH_8U || format_.hasMoreBands || source_.step > UINT32_MAX)
            return source_.cols;
        size_t ends = reinterpret_cast<uintptr_t>(source_.data) | source_.step |
                      static_cast<size_t>(source_.cols) * format_.pixelBytes;
        if constexpr (kMayBeYuv) {
            const bool hasPairs = format_.pixelBytes == 1 && format_.yuv.chromaBytes == 2;
            if (format_.isYuv() && (!hasPairs || source_.chroma.step > UINT32_MAX))
                return source_.cols;
            ends |= reinterpret_cast<uintptr_t>(source_.chroma.first()) | source_.chroma.step;
        }
        return ends % 4 == 0 ? 0 : 4;
    }

    __device__ Quads read(const Places& x, const Places& y, int pixels) const
    {
        Quads quads = readColours(x, y, pixels);
        if (job_.output.channels == 1 && format_.channels > 1) {
#pragma unroll
            for (PixelBits& quad : quads.items)
                quad[0] = graysOf(quad);
        }
        return quads;
    }

private:
    __device__ Quads readColours(const Places& x, const Places& y, int pixels) const
    {
        if constexpr (kMayBeYuv) {
            if (format_.isYuv())
                return readYuv(x, y, pixels);
        }
        if (format_.channels == 3)
            return readAs<3>(x, y, pixels);
        if (format_.channels == 4)
            return readAs<4>(x, y, pixels);
        return format_.channels == 1 ? readAs<1>(x, y, pixels) : readAs<2>(x, y, pixels);
    }

    /// The aligned words that hold some bytes of a row. Nothing waits for the loads until shifted()
    /// is called.
    template <int MaxBytes>
    class Fetched {
        static constexpr int kWords = (MaxBytes + 3) / 4;

    public:
        __device__ void fetch(const uint8_t* inRow0, size_t step, uint32_t y, int bytes)
        {
            const auto first =
                reinterpret_cast<uintptr_t>(inRow0 + size_t{y} * static_cast<uint32_t>(step));
            // NOLINTNEXTLINE(performance-no-int-to-ptr): subtracting takes one more instruction.
            const auto* aligned = reinterpret_cast<const uint8_t*>(first & ~uintptr_t{3});
            offset_ = static_cast<int>(first % 4);
#pragma unroll
            for (int k = 0; k < (MaxBytes + 6) / 4; ++k) {
                if (k == 0 || offset_ > 4 * k - bytes)
                    words_[k] = load<uint32_t>(aligned + 4 * k);
            }
        }

        __device__ Array<uint32_t, 4> shifted() const
        {
            Array<uint32_t, 4> words{};
#pragma unroll
            for (int k = 0; k < kWords; ++k)
                words[k] = __funnelshift_r(words_[k], words_[k + 1], 8 * offset_);
            return words;
        }

    private:
        uint32_t words_[kWords + 1]{};
        int offset_ = 0;
    };

    template <int Channels>
    __device__ Quads readAs(const Places& x, const Places& y, int pixels) const
    {
        Fetched<MaxPixels * Channels> fetched[Count];
#pragma unroll
        for (int i = 0; i < Count; ++i) {
            fetched[i].fetch(source_.data + size_t{static_cast<uint32_t>(x[i])} * Channels,
                             source_.step, y[i], pixels * Channels);
        }
        Quads quads;
#pragma unroll
        for (int i = 0; i < Count; ++i) {
            const Array<uint32_t, Channels> quad = toQuad<Channels>(fetched[i].shifted().items);
#pragma unroll
            for (int c = 0; c < kMaxChannels; ++c)
                quads[i][c] = quad[c < Channels ? c : 0];
        }
        return quads;
    }

    __device__ Quads readYuv(const Places& x, const Places& y, int pixels) const
    {
        const ChromaPlanes& chroma = source_.chroma;
        const uint8_t* firstPair = pinned(chroma.first());
        const uint32_t toU = pinned(firstPair == chroma.u ? 0U : 0x1111U);
        Fetched<MaxPixels> lumas[Count];
        Fetched<MaxPixels + 2> pairs[Count];
#pragma unroll
        for (int i = 0; i < Count; ++i) {
            const uint32_t column = x[i];
            lumas[i].fetch(source_.data + column, source_.step, y[i], pixels);
            pairs[i].fetch(firstPair + (column & ~1U), chroma.step, y[i] >> 1,
                           ((x[i] & 1) + pixels + 1) & ~1);
        }
        Quads quads{};
#pragma unroll
        for (int i = 0; i < Count; ++i) {
            // This picks each pixel's first chroma sample. Its second is the next byte.
            const uint32_t selector = x[i] % 2 == 0 ? 0x2200 : 0x4220;
            const Array<uint32_t, 4> words = pairs[i].shifted();
            const uint32_t ys = lumas[i].shifted()[0];
            const uint32_t us = permuteBytes(words[0], words[1], selector + toU);
            const uint32_t vs = permuteBytes(words[0], words[1], selector + (0x1111 - toU));
            const auto convertPair = [&](int k) {
                shiftInYuvPair(format_.yuv, byteOf(ys, k), byteOf(ys, k + 1),
                               chromaTerms(format_.yuv, byteOf(us, k), byteOf(vs, k)),
                               chromaTerms(format_.yuv, byteOf(us, k + 1), byteOf(vs, k + 1)),
                               quads[i].items);
            };
            if (MaxPixels > 2 && pixels > 2)
                convertPair(2);
            convertPair(0);
        }
        return quads;
    }

    __device__ static uint32_t graysOf(const PixelBits& quad)
    {
        uint32_t grays = 0;
#pragma unroll
        for (int k = 0; k < MaxPixels; ++k) {
            const Triple<int> bgr{byteOf(quad[0], k), byteOf(quad[1], k), byteOf(quad[2], k)};
            grays |= static_cast<uint32_t>(grayOf(bgr)) << 8 * k;
        }
        return grays;
    }

    const ResampleJob& job_;
    const SourceFormat& format_;
    const Source& source_;
};

} // namespace cv::warpcv::device
