// SPDX-License-Identifier: Apache-2.0
// A thread converts a run of pixels in each of two rows, which share their chroma.
#include "device/access/unaligned_store.cuh"
#include "device/core/dependent_launch.cuh"
#include "device/core/depths.cuh"
#include "device/core/threads.cuh"
#include "device/pointwise/yuv.cuh"
#include "inference/frames/surfaces_launch.hpp"
#include "runtime/launch.cuh"
#include "runtime/visit_sizes.hpp"

namespace cv::warpcv::detail {
namespace {

using namespace device;

constexpr int kSurfaceThreads = 128;

/// Sample is the surface's type, and T the image's.
template <class Sample, class T, int Channels>
class SurfaceRun {
public:
    static constexpr int kPixels = sizeof(T) * Channels == 3 ? 8 : 4;

    __device__ explicit SurfaceRun(const SurfaceJob& job)
        : job_(job), x_((static_cast<int>(blockIdx.x) * blockWidth() + threadX()) * kPixels),
          pair_(static_cast<int>(tileY()) * blockHeight() + threadY())
    {
    }

    __device__ bool exists() const { return x_ < job_.image.cols && 2 * pair_ < job_.image.rows; }

    __device__ __forceinline__ void decode() const
    {
        const auto chroma = read<Sample, 1>(job_.chroma.row(pair_), chromaCount());
        const LoadedRun<sizeof(Samples)> lumas[] = {
            read<Sample, 1>(job_.luma.row(rowAt(0)), job_.image.cols),
            read<Sample, 1>(job_.luma.row(rowAt(1)), job_.image.cols)};
        const auto pairs = sameBits<Samples>(chroma.words());
#pragma unroll
        for (int row = 0; row < 2; ++row) {
            const auto luma = sameBits<Samples>(lumas[row].words());
            Pixels pixels;
#pragma unroll
            for (int i = 0; i < kPixels; ++i) {
                const int first = pairs[i & ~1] >> kShift;
                const int second = pairs[i | 1] >> kShift;
                pixels[i] = decoded(luma[i] >> kShift, job_.vComesFirst ? second : first,
                                    job_.vComesFirst ? first : second);
            }
            if (2 * pair_ + row < job_.image.rows)
                write<T, Channels>(job_.image.row(rowAt(row)), job_.image.cols, pixels);
        }
    }

    /// A pixel beyond an odd edge repeats the last one.
    __device__ __forceinline__ void encode() const
    {
        const LoadedRun<sizeof(Pixels)> rows[] = {
            read<T, Channels>(job_.image.row(rowAt(0)), job_.image.cols),
            read<T, Channels>(job_.image.row(rowAt(1)), job_.image.cols)};
        Array<float, 3> sums[kPixels / 2] = {};
#pragma unroll
        for (int row = 0; row < 2; ++row) {
            const auto words = rows[row].words();
            Samples luma;
#pragma unroll
            for (int i = 0; i < kPixels; ++i) {
                const auto at = [&](int c) { return numberAt<float, T>(words, i * Channels + c); };
                const Array<float, 3> color{at(0), at(1), at(2)};
                luma[i] = sampleOf(job_.fromBgr[0], color);
                // Such a pixel was read as 0, so the one before it counts twice.
                const float weight = i % 2 == 0 && x_ + i + 1 == job_.image.cols ? 0.5F : 0.25F;
#pragma unroll
                for (int c = 0; c < 3; ++c)
                    sums[i / 2][c] = fmaf(color[c], weight, sums[i / 2][c]);
            }
            if (2 * pair_ + row < job_.image.rows)
                write<Sample, 1>(job_.luma.row(rowAt(row)), job_.image.cols, luma);
        }
        Samples chroma;
#pragma unroll
        for (int i = 0; i < kPixels; ++i)
            chroma[i] = sampleOf(job_.fromBgr[1 + i % 2], sums[i / 2]);
        write<Sample, 1>(job_.chroma.row(pair_), chromaCount(), chroma);
    }

private:
    using Samples = Array<Sample, kPixels>;
    using Pixels = Array<Array<T, Channels>, kPixels>;
    static constexpr int kShift = sizeof(Sample) == 2 ? kP010Shift : 0;

    __device__ int rowAt(int row) const
    {
        return min(2 * pair_ + row, job_.image.rows - 1);
    }
    __device__ int chromaCount() const
    {
        return (job_.image.cols + 1) & ~1;
    }

    template <class Unit, int PerPixel>
    __device__ __forceinline__ auto read(const uint8_t* row, int pixels) const
    {
        LoadedRun<kPixels * PerPixel * sizeof(Unit)> run;
        run.template load<Unit, kPixels * PerPixel>(row, x_ * PerPixel, pixels * PerPixel);
        return run;
    }

    template <class Unit, int PerPixel, class Run>
    __device__ __forceinline__ void write(uint8_t* row, int pixels, const Run& run) const
    {
        storeWithinRow<Unit, kPixels * PerPixel>(row, x_ * PerPixel, pixels * PerPixel, run);
    }

    __device__ __forceinline__ Array<T, Channels> decoded(int y, int u, int v) const
    {
        Array<T, Channels> pixel;
        if constexpr (sizeof(T) == 1) {
            const Array<uint32_t, 3> color = decodeYuv(job_.toBgr, y, u, v, job_.isRgb);
#pragma unroll
            for (int c = 0; c < 3; ++c)
                pixel[c] = static_cast<T>(color[c]);
        } else {
            const Array<float, 3> bgr = decodeYuvFinely(job_.toBgr, y, u, v);
#pragma unroll
            for (int c = 0; c < 3; ++c)
                pixel[c] = roundTo<T>((job_.isRgb ? bgr[2 - c] : bgr[c]) * 257);
        }
        if constexpr (Channels == 4)
            pixel[3] = kHighest<T>;
        return pixel;
    }

    __device__ __forceinline__ static Sample sampleOf(const float* weights,
                                                      const Array<float, 3>& color)
    {
        const float value =
            fmaf(weights[0], color[0],
                 fmaf(weights[1], color[1], fmaf(weights[2], color[2], weights[3])));
        // Only the highest chroma of the full range can overflow.
        const float inRange = fminf(value, static_cast<float>(kHighest<Sample> >> kShift));
        return static_cast<Sample>(__float_as_uint(__fadd_rn(inRange, kWholeFloats)) << kShift);
    }

    const SurfaceJob& job_;
    int x_, pair_;
};

template <class Run, bool Encodes>
__global__ void __launch_bounds__(kSurfaceThreads)
    surfaceKernel(const __grid_constant__ SurfaceJob job)
{
    const Run run(job);
    waitForPreviousKernel();
    if (!run.exists())
        return;
    if constexpr (Encodes)
        run.encode();
    else
        run.decode();
}

template <bool Encodes, class Sample>
cudaError_t launchForImage(const SurfaceJob& job, cudaStream_t stream)
{
    return visitDepths<uint8_t, uint16_t>(job.depth, [&](auto element) {
        return visitConstant<3, 4>(job.channels, [&](auto channels) {
            using Run = SurfaceRun<Sample, decltype(element), decltype(channels)::value>;
            return launch<surfaceKernel<Run, Encodes>>(
                shapeForRuns(divideUp(job.image.cols, Run::kPixels), divideUp(job.image.rows, 2),
                             kSurfaceThreads),
                stream, job);
        });
    });
}

} // namespace

cudaError_t launchFromSurface(const SurfaceJob& job, cudaStream_t stream)
{
    return job.toBgr.tenBits ? launchForImage<false, uint16_t>(job, stream)
                             : launchForImage<false, uint8_t>(job, stream);
}

cudaError_t launchToSurface(const SurfaceJob& job, cudaStream_t stream)
{
    return job.toBgr.tenBits ? launchForImage<true, uint16_t>(job, stream)
                             : launchForImage<true, uint8_t>(job, stream);
}

} // namespace cv::warpcv::detail
