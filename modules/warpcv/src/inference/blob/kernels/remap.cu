// SPDX-License-Identifier: Apache-2.0
// Makes a blob as if its frames had first gone through cv::remap. Only the remapped pixels that the
// resize reads are computed.
#include "device/core/dependent_launch.cuh"
#include "device/sampling/positions.cuh"
#include "device/sampling/taps.cuh"
#include "inference/blob/kernels/byte_warp.cuh"
#include "inference/blob/kernels/region_warp.cuh"
#include "inference/blob/kernels/remap_args.hpp"
#include "runtime/launch.cuh"

namespace cv::warpcv::detail {
namespace {

using namespace device;

constexpr int kRemapThreads = kMatrixTileSide * kMatrixBlockRows;

/// Where the maps send a pixel, in 32nds of a pixel as in cv::remap.
struct Remapped {
    int steps[2];

    __device__ Split along(int axis) const
    {
        return {steps[axis] >> 5, wholeToFloat(steps[axis] & 31) * (1.F / 32)};
    }

    /// The slow path, for any format and position.
    __device__ Resized sample(const RemapJob& job, const RemappedSource& source) const
    {
        return WarpSampler(job.resample, source.frame, job.outside).linear(along(0), along(1));
    }
};

using Point = Array<int, 2>;

/// Reads Count entries of the maps, with all the loads in flight at once. `pixelAt` gives each
/// one's column and row. NaN goes far outside.
template <int Count, class PixelAt>
__device__ __forceinline__ Array<Remapped, Count> remapped(const Positions& maps, PixelAt pixelAt)
{
    Array<Remapped, Count> all;
    if (maps.coding == Positions::Coding::Floats) {
        const auto stepsOf = [](float position) {
            return __float2int_rn(fminf(fmaxf(position * 32, -0x1p30F), 0x1p30F));
        };
#pragma unroll
        for (int i = 0; i < Count; ++i) {
            const Position at = readMaps(maps, pixelAt(i)[0], pixelAt(i)[1]);
            all[i] = {{stepsOf(at.x), stepsOf(at.y)}};
        }
        return all;
    }
#pragma unroll
    for (int i = 0; i < Count; ++i) {
        const FixedPointEntry entry(maps, pixelAt(i)[0], pixelAt(i)[1]);
        all[i] = {{entry.stepsAlong(0), entry.stepsAlong(1)}};
    }
    return all;
}

/// The fast path, for four pixels.
template <class PixelAt>
__device__ __forceinline__ bool sampleFour(ByteWarpColumn& bytes, const Positions& maps,
                                           PixelAt pixelAt)
{
    const Array<Remapped, 4> pixels = remapped<4>(maps, pixelAt);
    return bytes.sampleEach([&](int axis, int i) { return pixels[i].along(axis); });
}

template <class PixelAt>
__device__ __forceinline__ Resized sampleOne(const RemapJob& job, const RemappedSource& source,
                                             PixelAt pixelAt, int index)
{
    return remapped<1>(source.maps, [&](int /*only*/) { return pixelAt(index); })[0].sample(job,
                                                                                            source);
}

/// Like writeMatrixTile, but chooses the element type once for all the rows.
template <class Resize>
__device__ __forceinline__ void writeQuickly(const TensorArgs& output, TileCorner corner,
                                             Resize resize)
{
    if (output.channels != 3 || (output.depth != DEPTH_32F && output.depth != DEPTH_16F))
        return writeMatrixTile(output, NoLastStep(), corner, resize);
    const int x = corner.x + threadX();
    const int rows = x < output.width ? output.height - corner.y : 0;
    const auto writeAs = [&](auto element) {
        uint8_t* address = pixelAddress(output, blockIdx.z, x, corner.y + threadY());
#pragma unroll
        for (int i = 0; i < kMatrixTileSide; i += kMatrixBlockRows) {
            const Resized resized = resize(threadY() + i);
            const Pixel<kMaxChannels> pixel = normalised(output, resized.pixel, resized.padding);
            if (threadY() + i < rows)
                storePixelAs<decltype(element)>(output, address, pixel, 3);
            address += kMatrixBlockRows * output.rowStep;
        }
    };
    if (output.depth == DEPTH_32F)
        writeAs(float{});
    else
        writeAs(__half{});
}

__global__ void __launch_bounds__(kRemapThreads, 4)
    loneTapsKernel(const __grid_constant__ RemapJob job)
{
    const TensorArgs& output = job.resample.output;
    const RemappedSource& source = job.sources[blockIdx.z];
    const PlanarSource& place = source.frame;
    const TileCorner corner(output, kMatrixTileSide, kMatrixTileSide);
    const int column = corner.x + threadX() - place.left;
    const int top = corner.y - place.top;
    const auto pixelAt = [&](int row) {
        const auto inMaps = [](int index, int scale) { return index * scale + scale / 2; };
        return Point{inMaps(column, source.scale.width),
                     inMaps(Replicate()(top + row, place.height), source.scale.height)};
    };
    const bool hasPicture =
        within(column, place.width) && top > -kMatrixTileSide && top < place.height;
    waitForPreviousKernel();
    if (!hasPicture)
        return writeQuickly(output, corner, [](int /*row*/) { return Resized{{}, true}; });
    ByteWarpColumn bytes(job.resample, place);
    if (sampleFour(bytes, source.maps,
                   [&](int i) { return pixelAt(threadY() + i * kMatrixBlockRows); }))
        return writeQuickly(output, corner, [&](int row) {
            return Resized{bytes.next().pixel, !within(top + row, place.height)};
        });
    writeMatrixTile(output, NoLastStep(), corner, [&](int row) {
        return within(top + row, place.height) ? sampleOne(job, source, pixelAt, row)
                                               : Resized{{}, true};
    });
}

/// A value that has no weight is left out, as it may not be finite.
__device__ __forceinline__ float addWeighted(float before, float value, float weight)
{
    return weight != 0 ? multiplyThenAdd(value, weight, before) : before;
}

__device__ __forceinline__ float addRowSum(float total, float sum, float weight, bool isFixedPoint)
{
    if (isFixedPoint)
        return total +
               wholeToFloat(narrowRowSum(__float2int_rz(sum)) * __float2int_rz(weight) >> 16);
    return addWeighted(total, sum, weight);
}

__device__ __forceinline__ float roundedBlend(const ResampleJob& resample, float total,
                                              float tieBreak, bool isFixedPoint)
{
    return isFixedPoint ? floorf((total + 2) * 0.25F) : inSourceDepth(resample, total + tieBreak);
}

/// cv::resize's linear interpolation of four remapped pixels.
__device__ Resized blendOf(const RemapJob& job, const RemappedSource& source, const Taps& column,
                           const Taps& row)
{
    const ResampleJob& resample = job.resample;
    const bool halves = source.frame.scaleX == 2 && source.frame.scaleY == 2;
    const bool isFixedPoint = resample.rounds && resample.format.depth == DEPTH_8U && !halves;
    const auto weightOf = [&](const Taps& taps, bool isSecond) {
        const float weight = isSecond ? taps.secondWeight : taps.firstWeight;
        return isFixedPoint ? rintf(weight * kFixedPointOne) : weight;
    };
    const auto pixelAt = [&](int tap) {
        return Point{tap % 2 == 0 ? column.first : column.second, tap < 2 ? row.first : row.second};
    };
    ByteWarpColumn bytes(resample, source.frame);
    const bool areBytes = sampleFour(bytes, source.maps, pixelAt);
    Pixel<kMaxChannels> across{};
    Pixel<kMaxChannels> total{};
#pragma unroll 1
    for (int tap = 0; tap < 4; ++tap) {
        const Resized seen = areBytes ? bytes.next() : sampleOne(job, source, pixelAt, tap);
        const float weight = weightOf(column, tap % 2 != 0);
        const float down = weightOf(row, tap >= 2);
#pragma unroll
        for (int c = 0; c < kMaxChannels; ++c) {
            float& sum = across.channel[c];
            const float value = seen.padding ? job.outside.value[c] : seen.pixel.channel[c];
            sum = addWeighted(sum, value, weight);
            if (tap % 2 == 0)
                continue;
            total.channel[c] = addRowSum(total.channel[c], sum, down, isFixedPoint);
            sum = 0;
        }
    }
    const float tieBreak = halfSizeTieBreak(halves && resample.rounds, resample.output.channels);
#pragma unroll
    for (float& value : total.channel)
        value = roundedBlend(resample, value, tieBreak, isFixedPoint);

    return {total, false};
}

__global__ void __launch_bounds__(kRemapThreads, 3)
    fourTapsKernel(const __grid_constant__ RemapJob job)
{
    __shared__ Taps taps[2][kMatrixTileSide];
    const RemappedSource& source = job.sources[blockIdx.z];
    const PlanarSource& place = source.frame;
    const TileCorner corner(job.resample.output, kMatrixTileSide, kMatrixTileSide);
    const int left = corner.x - place.left;
    const int top = corner.y - place.top;
    if (threadY() == 0)
        taps[0][threadX()] = columnTaps(Replicate()(left + threadX(), place.width), place.scaleX,
                                        source.size.width, false);
    if (threadY() == 1)
        taps[1][threadX()] = rowTaps(Replicate()(top + threadX(), place.height), place.scaleY,
                                     source.size.height, false);
    __syncthreads();
    waitForPreviousKernel();
    writeMatrixTile(job.resample.output, NoLastStep(), corner, [&](int row) {
        if (!within(left + threadX(), place.width) || !within(top + row, place.height))
            return Resized{{}, true};
        return blendOf(job, source, taps[0][threadX()], taps[1][row]);
    });
}

} // namespace

cudaError_t launchRemappedBlob(const RemapJob& job, bool loneTaps, const LaunchShape& shape,
                               cudaStream_t stream)
{
    return loneTaps ? launch<loneTapsKernel>(shape, stream, job)
                    : launch<fourTapsKernel>(shape, stream, job);
}

} // namespace cv::warpcv::detail
