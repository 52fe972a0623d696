// SPDX-License-Identifier: Apache-2.0
// Disparities to points in space, and to colours.
#include "device/core/depths.cuh"
#include "runtime/launch_pixels.cuh"
#include "stereo/maps/maps_launch.hpp"

namespace cv::warpcv::detail {
namespace {

using namespace device;

__device__ __forceinline__ float disparityAt(const Elements& map, int x, int y)
{
    return visitDepths<int16_t, uint8_t, float, uint16_t, int32_t, __half>(
        map.depth,
        [&](auto element) { return toNumber<float>(loadAt<decltype(element)>(map.row(y), x)); });
}

struct Reprojection : ReprojectionJob {
    __device__ void operator()(int x, int y, int /*layer*/) const
    {
        const float d = disparityAt(disparity, x, y);
        const auto product = [&](const float* row) {
            return fmaf(
                d, row[2],
                fmaf(static_cast<float>(x), row[0], __fmul_rn(static_cast<float>(y), row[1])) +
                    row[3]);
        };
        const float scale = __frcp_rn(product(q[3]));
        const Array<float, 4> point{product(q[0]) * scale, product(q[1]) * scale,
                                    product(q[2]) * scale, 1};
        uint8_t* address = points.row(y) + x * sizeof(float) * channels;
        if (channels == 3)
            storeAligned(address, sameBits<Array<float, 3>>(point));
        else if (points.alignment() % sizeof point == 0)
            storeAligned(address, point);
        else
            storeAligned<Array<float, 4>, sizeof(float)>(address, point);
    }
};

struct Colouring : ColouringJob {
    __device__ void operator()(int x, int y, int /*layer*/) const
    {
        const int hue = hueOf(disparityAt(disparity, x, y));
        const int sector = hue / 60;
        const float along = __fdiv_rn(static_cast<float>(hue), 60) - static_cast<float>(sector);
        // Each channel rises for a sector, stays full for two, falls for one, and is off for two.
        const auto level = [&](int risesIn) -> uint32_t {
            const int phase = (sector + 6 - risesIn) % 6;
            if (phase == 0 || phase == 3)
                return __float2int_rz((phase == 3 ? 1 - along : 1 - (1 - along)) * UINT8_MAX);
            return phase < 3 ? UINT8_MAX : 0;
        };
        const uint32_t bgra = level(2) | level(0) << 8 | level(4) << 16 | 0xFF000000;
        uint8_t* address = colours.row(y) + x * sizeof bgra;
        if (colours.alignment() % sizeof bgra == 0)
            store(address, bgra);
        else
            storeAligned<uint32_t, 1>(address, bgra);
    }

    /// In whole degrees, from 0 at the end of the range to 240 at 0. NaN counts as the end.
    __device__ int hueOf(float value) const
    {
        const auto end = static_cast<float>(range);
        const float shortfall = end - fmaxf(fminf(value, end), -kMostColouredDisparities);
        if (disparity.depth == DEPTH_32F || disparity.depth == DEPTH_16F)
            return __float2int_rz(__fdiv_rn(shortfall * 240, end));
        return __float2int_rz(shortfall) * 240 / range;
    }
};

} // namespace

cudaError_t launchReprojection(const ReprojectionJob& job, cudaStream_t stream)
{
    return launchForPixels(Reprojection{job}, job.cols, job.rows, 1, stream);
}

cudaError_t launchColouring(const ColouringJob& job, cudaStream_t stream)
{
    return launchForPixels(Colouring{job}, job.cols, job.rows, 1, stream);
}

} // namespace cv::warpcv::detail
