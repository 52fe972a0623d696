// SPDX-License-Identifier: Apache-2.0
// Readers that load one pixel of any format and convert it to the blob's channels. Unused channels
// are left undefined.
//
// fetch() loads a pixel's bits and decode() converts them later, so that many loads can be in
// flight.
#pragma once

#include "device/pointwise/gray.cuh"
#include "device/pointwise/yuv.cuh"
#include "inference/blob/kernels/resample_args.hpp"

namespace cv::warpcv::device {

template <class T>
using Quartet = Array<T, kMaxChannels>;

using PixelBits = Quartet<uint32_t>;

/// Reads an interleaved image. Value is int for 8-bit images, and float for the other depths.
template <class Value>
class InterleavedReader {
public:
    __device__ InterleavedReader(const ResampleJob& job, const ResampleSource& source)
        : format_(job.format), source_(source),
          makesGray_(job.output.channels == 1 && format_.channels > 1),
          count_(makesGray_ ? 3 : min(format_.channels, job.output.channels))
    {
    }

    __device__ PixelBits fetch(uint32_t x, uint32_t y) const
    {
        const uint8_t* pixel = source_.data + y * source_.step + size_t{x} * format_.pixelBytes;
        if constexpr (std::is_integral_v<Value>)
            return fetchAs<uint8_t>(pixel);
        else
            return format_.depth == DEPTH_32F ? fetchAs<uint32_t>(pixel) : fetchAs<uint16_t>(pixel);
    }

    __device__ Quartet<Value> decode(const PixelBits& bits) const
    {
        Quartet<Value> values;
#pragma unroll
        for (int c = 0; c < kMaxChannels; ++c)
            values[c] = valueOf(c < count_ ? bits[c] : bits[0]);
        if (makesGray_)
            values[0] = gray(values);
        return values;
    }

private:
    template <class Bits>
    __device__ PixelBits fetchAs(const uint8_t* pixel) const
    {
        PixelBits bits{};
#pragma unroll
        for (int c = 0; c < kMaxChannels; ++c) {
            if (c == 0 || c < count_)
                bits[c] = load<Bits>(pixel + c * sizeof(Bits));
        }
        return bits;
    }

    __device__ Value valueOf(uint32_t bits) const
    {
        if (std::is_integral_v<Value> || format_.depth == DEPTH_16U)
            return static_cast<Value>(bits);
        return format_.depth == DEPTH_32F
                   ? __uint_as_float(bits)
                   : __half2float(__ushort_as_half(static_cast<uint16_t>(bits)));
    }

    __device__ Value gray(const Quartet<Value>& bgr) const
    {
        if (std::is_integral_v<Value> || format_.depth == DEPTH_16U)
            return static_cast<Value>(grayOf<int>(
                {static_cast<int>(bgr[0]), static_cast<int>(bgr[1]), static_cast<int>(bgr[2])}));
        return grayOf<Value>({bgr[0], bgr[1], bgr[2]});
    }

    const SourceFormat& format_;
    const ResampleSource& source_;
    bool makesGray_;
    int count_;
};

using ByteReader = InterleavedReader<int>;
using FloatReader = InterleavedReader<float>;

/// Value is int for 8-bit samples, and float for P010's.
template <class Value>
class PlanarReader {
    using Sample = std::conditional_t<std::is_integral_v<Value>, uint8_t, uint16_t>;

public:
    __device__ PlanarReader(const ResampleJob& job, const PlanarSource& source)
        : job_(job), source_(source)
    {
    }

    __device__ PixelBits fetch(uint32_t x, uint32_t y) const
    {
        const YuvFormat& yuv = job_.format.yuv;
        const ChromaPlanes& chroma = source_.chroma;
        const uint8_t* luma = source_.data + y * source_.step + size_t{x} * job_.format.pixelBytes;
        const size_t offset = (y >> yuv.rowShift) * chroma.step + size_t{x / 2} * yuv.chromaBytes;
        return {load<Sample>(luma), load<Sample>(chroma.u + offset),
                load<Sample>(chroma.v + offset), 0};
    }

    __device__ Quartet<Value> decode(const PixelBits& bits) const
    {
        const YuvFormat& yuv = job_.format.yuv;
        const auto sample = [&](int i) {
            return static_cast<int>(bits[i] >> (sizeof(Sample) == 2 ? kP010Shift : 0));
        };
        Triple<Value> bgr;
        if constexpr (std::is_integral_v<Value>)
            bgr = sameBits<Triple<int>>(decodeYuv(yuv, sample(0), sample(1), sample(2)));
        else
            bgr = decodeYuvFinely(yuv, sample(0), sample(1), sample(2));
        return {job_.output.channels == 1 ? grayOf(bgr) : bgr[0], bgr[1], bgr[2], 0};
    }

private:
    const ResampleJob& job_;
    const PlanarSource& source_;
};

using YuvReader = PlanarReader<int>;
using P010Reader = PlanarReader<float>;

/// Calls `visit` with the image's reader, so that the choice is made outside its loops.
template <class Visitor>
__device__ __forceinline__ void visitReader(const ResampleJob& job, const PlanarSource& source,
                                            Visitor visit)
{
    if (job.format.yuv.tenBits)
        visit(P010Reader(job, source));
    else if (job.format.isYuv())
        visit(YuvReader(job, source));
    else if (job.format.depth == DEPTH_8U)
        visit(ByteReader(job, source));
    else
        visit(FloatReader(job, source));
}

/// Rounds a resized value as the image's own depth would, unless the job says not to.
__device__ __forceinline__ float inSourceDepth(const ResampleJob& job, float value)
{
    const float highest = job.format.depth == DEPTH_8U ? kHighest<uint8_t> : kHighest<uint16_t>;
    const float whole = __fadd_rn(fminf(fmaxf(value, 0.F), highest), kWholeFloats) - kWholeFloats;
    return job.rounds ? whole : value;
}

} // namespace cv::warpcv::device
