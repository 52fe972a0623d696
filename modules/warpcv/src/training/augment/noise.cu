// SPDX-License-Identifier: Apache-2.0
// Random noise from Philox4x32-10, keyed by the seed. The counter is a run's position: the index of
// its four elements in their row, the row, the plane and the image. A value therefore depends on
// neither the step nor the launch shape.
#include "training/augment/augment_launch.hpp"
#include "training/batch/launch_batch.cuh"

#if __has_include(<curand_philox4x32_x.h>)
#include <curand_philox4x32_x.h>

namespace cv::warpcv::detail {
namespace {

using namespace device;

constexpr int kDrawn = 4;
using Draw = Array<float, kDrawn>;

/// Converts random bits to a uniform value in [0, 1).
__device__ __forceinline__ float fractionOf(uint32_t bits)
{
    return static_cast<float>(bits >> 8) * 0x1p-24F;
}

/// The Box-Muller transform, applied to two pairs of uniform values.
__device__ __forceinline__ Draw normalsOf(const Draw& fractions)
{
    Draw normals;
#pragma unroll
    for (int i = 0; i < kDrawn; i += 2) {
        const float radius = sqrtf(-2 * logf(1 - fractions[i]));
        normals[i] = radius * cospif(2 * fractions[i + 1]);
        normals[i + 1] = radius * sinpif(2 * fractions[i + 1]);
    }
    return normals;
}

struct NoiseTile {
    using Settings = uint2;
    using Params = NoiseShape;
    using Runs = BatchRuns<AnyElement<float>, kDrawn, 2>;
    static constexpr int kBlocks = 4;

    template <class Job>
    __device__ static void run(const Job& job)
    {
        const Runs runs(job);
        const NoiseShape& shape = job.params();
        Draw offsets;
        Draw spreads;
#pragma unroll
        for (int i = 0; i < kDrawn; ++i) {
            offsets[i] = shape.offset[runs.channel(i)];
            spreads[i] = shape.spread[runs.channel(i)];
        }
        runs.transform<float>([&](Draw values, int y) {
            const uint4 bits = curand_Philox4x32_10(
                make_uint4(runs.x() / kDrawn, y, blockIdx.y, job.firstImage + job.slot()),
                job.settings);
            Draw draw{fractionOf(bits.x), fractionOf(bits.y), fractionOf(bits.z),
                      fractionOf(bits.w)};
            if (shape.kind == NoiseShape::Kind::Gaussian)
                draw = normalsOf(draw);
#pragma unroll
            for (int i = 0; i < kDrawn; ++i) {
                const float scaled = __fmul_rn(draw[i], spreads[i]);
                const bool whole = shape.kind == NoiseShape::Kind::UniformWhole;
                values[i] += offsets[i] + (whole ? floorf(scaled) : scaled);
            }
            return values;
        });
    }
};

} // namespace

cudaError_t launchNoise(const BatchLaunch& batch, uint64_t seed, const NoiseShape* shapes)
{
    return launchBatchRuns<NoiseTile>(
        batch, make_uint2(static_cast<uint32_t>(seed), static_cast<uint32_t>(seed >> 32)), shapes);
}

} // namespace cv::warpcv::detail

#else

cudaError_t cv::warpcv::detail::launchNoise(const BatchLaunch& /*batch*/, uint64_t /*seed*/,
                                            const NoiseShape* /*shapes*/)
{
    return cudaErrorNotSupported;
}

#endif
