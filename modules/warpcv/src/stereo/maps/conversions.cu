// SPDX-License-Identifier: Apache-2.0
// Disparities to points in space, and to colours.
#include "device/core/depths.cuh"
#include "runtime/launch_map.cuh"
#include "runtime/launch_pixels.cuh"
#include "stereo/maps/maps_launch.hpp"

namespace cv::warpcv::detail {
namespace {

using namespace device;

template <class Visitor>
__host__ __device__ __forceinline__ auto visitDisparityDepth(int depth, Visitor visit)
{
    return visitDepths<int16_t, uint8_t, float, uint16_t, int32_t, __half>(depth, visit);
}

__device__ __forceinline__ float disparityAt(const Elements& map, int x, int y)
{
    return visitDisparityDepth(map.depth, [&](auto element) {
        return toNumber<float>(loadAt<decltype(element)>(map.row(y), x));
    });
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

template <class T>
struct Colouring {
    using Colour = Array<uint8_t, 4>;

    int range;

    __device__ void operator()(const Array<T, 1>& disparity, Colour& bgra) const
    {
        const unsigned hue = hueOf(toNumber<float>(disparity[0]));
        const unsigned sector = hue / 60;
        const float along = __fdiv_rn(static_cast<float>(hue), 60) - static_cast<float>(sector);
        const float falling = 1 - along;
        const uint32_t ramp = __float2int_rz((sector % 2 == 0 ? 1 - falling : falling) * UINT8_MAX);
        // Green rises for a sector, stays full for two, falls for one, and is off for two. Red is
        // two sectors ahead of it, and blue four. A digit selects the ramp (0), 255 (1) or 0 (2).
        const auto digits = static_cast<uint32_t>(0x0110220110ULL >> 4 * (sector % 6));
        const uint32_t selector = (digits >> 16 & 0xF) | (digits & 0xF) << 4 | (digits & 0xF00);
        bgra = sameBits<Colour>(__byte_perm(ramp | 0xFF00, 0, selector | 0x1000));
    }

    /// In whole degrees, from 0 at the end of the range to 240 at 0. NaN counts as the end.
    __device__ unsigned hueOf(float value) const
    {
        const auto end = static_cast<float>(range);
        const float shortfall = end - fmaxf(fminf(value, end), -kMostColouredDisparities);
        if constexpr (std::is_integral_v<T>)
            return static_cast<unsigned>(__float2int_rz(shortfall)) * 240 / range;
        else
            return __float2int_rz(__fdiv_rn(shortfall * 240, end));
    }
};

} // namespace

cudaError_t launchReprojection(const ReprojectionJob& job, cudaStream_t stream)
{
    return launchForPixels(Reprojection{job}, job.cols, job.rows, 1, stream);
}

cudaError_t launchColouring(const ColouringJob& job, cudaStream_t stream)
{
    const Plane planes[] = {job.disparity, job.colours};
    return visitDisparityDepth(job.disparity.depth, [&](auto element) {
        return launchMap(Colouring<decltype(element)>{job.range}, planes, job.cols, job.rows,
                         stream);
    });
}

} // namespace cv::warpcv::detail
