// SPDX-License-Identifier: Apache-2.0
// Contrast and gamma. For 8-bit images, each block builds a look-up table in shared memory.
#include "device/core/registers.cuh"
#include "training/augment/augment_launch.hpp"
#include "training/batch/launch_batch.cuh"

namespace cv::warpcv::detail {
namespace {

using namespace device;

// With k the slope, e = exp(k v) and M = exp(k / 2), the rescaled logistic curve is
// M (e - 1) / ((M - 1) (e + M)). In this form, it and its inverse are exactly 0 at 0, where a gamma
// below 1 would magnify any error.
constexpr float kSlopeInOctaves = 18.117364F;
constexpr float kMiddle = 533.25514F;

__device__ __forceinline__ float steepened(float v)
{
    constexpr float kGain = (kMiddle - 1) / kMiddle;
    const float e = quickExp2(v * kSlopeInOctaves);
    return (e - 1) * quickReciprocal(fmaf(e, kGain, kMiddle - 1));
}

__device__ __forceinline__ float flattened(float v)
{
    return (quickLog2(fmaf(v, kMiddle - 1, 1.F)) - quickLog2(fmaf(v, 1 / kMiddle, 1 - v))) *
           (1 / kSlopeInOctaves);
}

/// The tone curve of one channel of one image.
struct Tone {
    float black, span, inverseSpan, gamma;

    template <class Job>
    __device__ static Tone of(const Job& job, unsigned channel)
    {
        const LightingRange& range = job.settings;
        return {range.black[channel], range.span[channel], range.inverseSpan[channel],
                job.params().gamma[channel]};
    }

    template <bool Steepens>
    __device__ __forceinline__ float apply(float value, float blend) const
    {
        const float v = __saturatef(__fmul_rn(value - black, inverseSpan));
        const float curved = Steepens ? steepened(v) : flattened(v);
        const float blended = __saturatef(fmaf(blend, curved, __fmul_rn(1 - blend, v)));
        return fmaf(gamma == 1 ? blended : quickPower(blended, gamma), span, black);
    }
};

struct LightingTile {
    using Settings = LightingRange;
    using Params = LightingCurve;
    static constexpr int kBlocks = 3;
};

template <class T>
struct ComputedLighting : LightingTile {
    static constexpr int kLength = 4;
    using Runs = BatchRuns<T, kLength, kIsAnyElement<T> ? 2 : 4>;
    using Values = Array<float, kLength>;

    template <class Job>
    __device__ static void run(const Job& job)
    {
        const Runs runs(job);
        const float contrast = job.params().contrast;
        Tone tones[kLength];
#pragma unroll
        for (int i = 0; i < kLength; ++i)
            tones[i] = Tone::of(job, runs.channel(i));
        runs.template transform<float>([&](const Values& values, int /*y*/) {
            return contrast >= 0 ? apply<true>(tones, values, contrast)
                                 : apply<false>(tones, values, -contrast);
        });
    }

    template <bool Steepens>
    __device__ __forceinline__ static Values apply(const Tone (&tones)[kLength], Values values,
                                                   float blend)
    {
#pragma unroll
        for (int i = 0; i < kLength; ++i)
            values[i] = tones[i].template apply<Steepens>(values[i], blend);
        return values;
    }
};

struct TabulatedLighting : LightingTile {
    static constexpr int kBlocks = 4;
    static constexpr int kLevels = 256;
    static constexpr int kLength = 16;
    using Runs = BatchRuns<uint8_t, kLength, 4>;

    template <class Job>
    __device__ static void run(const Job& job)
    {
        const Runs runs(job);
        // For 1 to 4 channels, the sequence of table offsets repeats every 12 bytes.
        constexpr int kPeriod = 12;
        unsigned tables[kPeriod];
#pragma unroll
        for (int i = 0; i < kPeriod; ++i)
            tables[i] = i < kMaxChannels           ? runs.channel(i) * kLevels
                        : job.layout.channels == 3 ? tables[i % 3]
                                                   : tables[i % 4];
        const auto lookUp = [&](Words<kLength> words, int /*y*/) {
#pragma unroll
            for (int w = 0; w < kLength / 4; ++w) {
                uint32_t levels[4];
#pragma unroll
                for (int i = 0; i < 4; ++i)
                    levels[i] = sharedBytes()[permuteBytes(words[w], tables[(4 * w + i) % kPeriod],
                                                           0x7650 + i)];
                words[w] = permuteBytes(permuteBytes(levels[0], levels[1], 0x40),
                                        permuteBytes(levels[2], levels[3], 0x40), 0x5410);
            }
            return words;
        };
        runs.transform<FourBytes>([&] { tabulate(job); }, lookUp);
    }

    template <class Job>
    __device__ static void tabulate(const Job& job)
    {
        static_assert(kBatchTileThreads == kLevels);
        const float contrast = job.params().contrast;
        const auto level = static_cast<float>(threadInBlock());
#pragma unroll 1
        for (unsigned c = blockIdx.y; c < blockIdx.y + job.layout.channels; ++c) {
            const Tone tone = Tone::of(job, c);
            sharedBytes()[c * kLevels + threadInBlock()] =
                roundTo<uint8_t>(contrast >= 0 ? tone.apply<true>(level, contrast)
                                               : tone.apply<false>(level, -contrast));
        }
        __syncthreads();
    }
};

} // namespace

cudaError_t launchLighting(const BatchLaunch& batch, const LightingRange& range,
                           const LightingCurve* curves, bool generic)
{
    switch (generic ? kAnyDepth : batch.layout.depth) {
    case DEPTH_8U:
        return launchBatchRuns<TabulatedLighting>(batch, range, curves,
                                                  kMaxChannels * TabulatedLighting::kLevels);
    case DEPTH_16F:
        return launchBatchRuns<ComputedLighting<__half>>(batch, range, curves);
    case DEPTH_32F:
        return launchBatchRuns<ComputedLighting<float>>(batch, range, curves);
    default:
        return launchBatchRuns<ComputedLighting<AnyElement<float>>>(batch, range, curves);
    }
}

} // namespace cv::warpcv::detail
