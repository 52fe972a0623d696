// SPDX-License-Identifier: Apache-2.0
// A block copies a square tile to shared memory by rows, and gathers its columns into output runs.
#include "arithm/layout/layout_launch.hpp"
#include "arithm/layout/pixels.cuh"
#include "device/access/unaligned_store.cuh"
#include "device/core/dependent_launch.cuh"
#include "device/core/threads.cuh"
#include "runtime/launch.cuh"
#include "runtime/visit_sizes.hpp"

namespace cv::warpcv::detail {
namespace {

using namespace device;

constexpr int kTransposeThreads = 256;

template <int PixelBytes>
struct Tile {
    /// The largest power-of-two side whose tile takes 16 KB or less.
    static constexpr int kSide = PixelBytes == 1    ? 128
                                 : PixelBytes <= 4  ? 64
                                 : PixelBytes <= 16 ? 32
                                                    : 16;
    static constexpr int kRun = kPixelsPerRun<PixelBytes>;
    static constexpr int kRunBytes = kRun * PixelBytes;
    static constexpr int kRunsAcross = kSide / kRun;
    static constexpr int kRuns = kSide * kRunsAcross;
    static constexpr int kRunsPerThread = divideUp(kRuns, kTransposeThreads);

    /// A pixel's offset in shared memory. Every kRun rows are padded by 16 bytes, so that the runs
    /// of one column start in different banks.
    __host__ __device__ static constexpr int offset(int x, int y)
    {
        return (y * kSide + x) * PixelBytes + y / kRun * 16;
    }
};

struct TransposeJob {
    Image src;
    Plane dst;
};

template <int PixelBytes>
__global__ void __launch_bounds__(kTransposeThreads)
    transposeKernel(const __grid_constant__ TransposeJob job)
{
    using Shape = Tile<PixelBytes>;
    const int left = static_cast<int>(blockIdx.x) * Shape::kSide;
    const int top = static_cast<int>(tileY()) * Shape::kSide;
    // `visit` gets the index among the thread's runs, the run's line (row or column) in the tile,
    // and its position along that line.
    const auto forEachRun = [](int lines, int length, auto visit) {
#pragma unroll
        for (int k = 0; k < Shape::kRunsPerThread; ++k) {
            const unsigned run = k * kTransposeThreads + threadIdx.x;
            const auto line = static_cast<int>(run / Shape::kRunsAcross);
            const int place = static_cast<int>(run % Shape::kRunsAcross) * Shape::kRun;
            if (line < lines && line < Shape::kSide && place < length)
                visit(k, line, place);
        }
    };
    waitForPreviousKernel();

    LoadedRun<Shape::kRunBytes> loaded[Shape::kRunsPerThread];
    forEachRun(job.src.rows - top, job.src.cols - left, [&](int k, int y, int x) {
        loaded[k] = loadBytes<Shape::kRunBytes>(job.src.row(top + y), (left + x) * PixelBytes,
                                                job.src.cols * PixelBytes);
    });
    forEachRun(Shape::kSide, Shape::kSide, [&](int k, int y, int x) {
        constexpr int kWidth = accessWidth(Shape::kRunBytes);
        using Vectors = Array<Word<kWidth>, Shape::kRunBytes / kWidth>;
        *reinterpret_cast<Vectors*>(sharedBytes() + Shape::offset(x, y)) =
            sameBits<Vectors>(loaded[k].words());
    });
    __syncthreads();

    forEachRun(job.src.cols - left, job.src.rows - top, [&](int /*k*/, int x, int y) {
        Array<OpaquePixel<PixelBytes>, Shape::kRun> column;
#pragma unroll
        for (int i = 0; i < Shape::kRun; ++i)
            column[i] =
                loadShared<OpaquePixel<PixelBytes>>(Shape::offset(x, y) + Shape::offset(0, i));
        storeBytesWithinRow<Shape::kRunBytes>(job.dst.row(left + x), (top + y) * PixelBytes,
                                              job.src.rows * PixelBytes,
                                              sameBits<Words<Shape::kRunBytes>>(column));
    });
}

} // namespace

cudaError_t launchTranspose(const PixelLaunch& launch)
{
    return visitPixelBytes(launch.pixelBytes(), [&](auto bytes) {
        constexpr int kBytes = decltype(bytes)::value;
        constexpr int kSide = Tile<kBytes>::kSide;
        const LaunchShape shape{
            gridOf(divideUp(launch.src.cols, kSide), divideUp(launch.src.rows, kSide)),
            kTransposeThreads, Tile<kBytes>::offset(0, kSide)};
        return detail::launch<transposeKernel<kBytes>>(shape, launch.stream,
                                                       TransposeJob{launch.src, launch.dst});
    });
}

} // namespace cv::warpcv::detail
