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

/// Where the maps send a pixel, rounded to 1/32 of a pixel as in cv::remap. NaN goes far outside.
class Remapped {
public:
    __device__ Remapped(const RemappedSource& source, int x, int y)
        : at_(readMaps(source.maps, x, y))
    {
    }

    __device__ Split along(int axis) const
    {
        const float position = axis == 0 ? at_.x : at_.y;
        const int steps = __float2int_rn(fminf(fmaxf(position * 32, -0x1p30F), 0x1p30F));
        return {steps >> 5, wholeToFloat(steps & 31) * (1.F / 32)};
    }

    /// The slow path, for any format and position.
    __device__ Resized sample(const RemapJob& job, const RemappedSource& source) const
    {
        return WarpSampler(job.resample, source.frame, job.outside)(along(0), along(1));
    }

private:
    Position at_;
};

/// The fast path, for four pixels. `pixelAt` gives each by its index.
template <class PixelAt>
__device__ __forceinline__ bool sampleFour(ByteWarpColumn& bytes, PixelAt pixelAt)
{
    const Remapped pixels[] = {pixelAt(0), pixelAt(1), pixelAt(2), pixelAt(3)};
    return bytes.sampleEach([&](int axis, int i) { return pixels[i].along(axis); });
}

__global__ void __launch_bounds__(kRemapThreads, 3)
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
        return Remapped(source, inMaps(column, source.scale.width),
                        inMaps(Replicate()(top + row, place.height), source.scale.height));
    };
    const bool hasPicture =
        within(column, place.width) && top > -kMatrixTileSide && top < place.height;
    waitForPreviousKernel();
    ByteWarpColumn bytes(job.resample, place);
    if (!hasPicture ||
        sampleFour(bytes, [&](int i) { return pixelAt(threadY() + i * kMatrixBlockRows); }))
        return writeMatrixTile(output, NoLastStep(), corner, [&](int row) {
            return Resized{bytes.next().pixel, !hasPicture || !within(top + row, place.height)};
        });
    writeMatrixTile(output, NoLastStep(), corner, [&](int row) {
        return within(top + row, place.height) ? pixelAt(row).sample(job, source)
                                               : Resized{{}, true};
    });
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
        return Remapped(source, tap % 2 == 0 ? column.first : column.second,
                        tap < 2 ? row.first : row.second);
    };
    ByteWarpColumn bytes(resample, source.frame);
    const bool areBytes = sampleFour(bytes, pixelAt);
    Pixel<kMaxChannels> across{};
    Pixel<kMaxChannels> total{};
#pragma unroll 1
    for (int tap = 0; tap < 4; ++tap) {
        const Resized remapped = areBytes ? bytes.next() : pixelAt(tap).sample(job, source);
        const float weight = weightOf(column, tap % 2 != 0);
        const float down = weightOf(row, tap >= 2);
#pragma unroll
        for (int c = 0; c < kMaxChannels; ++c) {
            float& sum = across.channel[c];
            const float value = remapped.padding ? job.outside.value[c] : remapped.pixel.channel[c];
            sum = weight != 0 ? multiplyThenAdd(value, weight, sum) : sum;
            if (tap % 2 == 0)
                continue;
            if (isFixedPoint)
                total.channel[c] +=
                    wholeToFloat(narrowRowSum(__float2int_rz(sum)) * __float2int_rz(down) >> 16);
            else if (down != 0)
                total.channel[c] = multiplyThenAdd(sum, down, total.channel[c]);
            sum = 0;
        }
    }
    const float tieBreak = halfSizeTieBreak(halves && resample.rounds, resample.output.channels);
#pragma unroll
    for (float& value : total.channel)
        value =
            isFixedPoint ? floorf((value + 2) * 0.25F) : inSourceDepth(resample, value + tieBreak);
    return {total, false};
}

__global__ void __launch_bounds__(kRemapThreads, 2)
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
