// SPDX-License-Identifier: Apache-2.0
// A block copies a square tile to shared memory by rows, and gathers its columns into output runs.
#include "arithm/layout/layout_launch.hpp"
#include "arithm/layout/pixels.cuh"
#include "arithm/tuning.hpp"
#include "device/access/unaligned_store.cuh"
#include "device/core/dependent_launch.cuh"
#include "device/core/threads.cuh"
#include "runtime/launch.cuh"
#include "runtime/visit_sizes.hpp"

namespace cv::warpcv::detail {
namespace {

using namespace device;

constexpr int kTransposeThreads = 256;

/// The largest power-of-two side whose tile takes 16 KB or less.
template <int PixelBytes>
constexpr int kLargestSide = PixelBytes == 1    ? 128
                             : PixelBytes <= 4  ? 64
                             : PixelBytes <= 16 ? 32
                                                : 16;

template <int PixelBytes, int Side>
struct Tile {
    static constexpr int kSide = Side;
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

/// Each lane writes a row of its own, so a partial run goes by words where it can.
template <int Bytes>
__device__ __forceinline__ void storeRun(uint8_t* row, int x, int count, const Words<Bytes>& words)
{
    if (x + Bytes <= count || misalignment(row + x, 4) != 0)
        return storeBytesWithinRow<Bytes>(row, x, count, words);
    uint32_t rest = 0;
#pragma unroll
    for (int i = Bytes / 4 - 1; i >= 0; --i) {
        if (x + 4 * i + 4 <= count)
            store(row + x + 4 * i, words[i]);
        else
            rest = words[i];
    }
    const int done = count - (count - x) % 4;
    if (count - done >= 2)
        store(row + done, static_cast<uint16_t>(rest));
    if ((count - done) % 2 != 0)
        store(row + count - 1, static_cast<uint8_t>(rest >> 8 * (count - 1 - done)));
}

template <int PixelBytes, int Side>
__global__ void __launch_bounds__(kTransposeThreads)
    transposeKernel(const __grid_constant__ TransposeJob job)
{
    using Shape = Tile<PixelBytes, Side>;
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
        storeRun<Shape::kRunBytes>(job.dst.row(left + x), (top + y) * PixelBytes,
                                   job.src.rows * PixelBytes,
                                   sameBits<Words<Shape::kRunBytes>>(column));
    });
}

/// For output rows that are shorter than a run. Neighbouring lanes write each row together.
template <int PixelBytes>
__global__ void __launch_bounds__(kTransposeThreads)
    narrowTransposeKernel(const __grid_constant__ TransposeJob job)
{
    using Pixel = Array<uint8_t, PixelBytes>;
    const unsigned x = tileY() * blockDim.y + threadIdx.y;
    waitForPreviousKernel();
    if (x < static_cast<unsigned>(job.src.cols) && threadX() < job.src.rows)
        storeAligned<Pixel, 1>(
            job.dst.row(x) + threadX() * PixelBytes,
            loadAligned<Pixel, 1>(job.src.row(threadX()) + size_t{x} * PixelBytes));
}

template <int PixelBytes, int Side>
cudaError_t launchWithSide(const PixelLaunch& request)
{
    const LaunchShape shape{
        gridOf(divideUp(request.src.cols, Side), divideUp(request.src.rows, Side)),
        kTransposeThreads, Tile<PixelBytes, Side>::offset(0, Side)};
    return launch<transposeKernel<PixelBytes, Side>>(shape, request.stream,
                                                     TransposeJob{request.src, request.dst});
}

} // namespace

cudaError_t launchTranspose(const PixelLaunch& launch)
{
    return visitPixelBytes(launch.pixelBytes(), [&](auto bytes) {
        constexpr int kBytes = decltype(bytes)::value;
        constexpr int kSide = kLargestSide<kBytes>;
        if constexpr (kBytes <= 3) {
            if (launch.src.rows < kPixelsPerRun<kBytes>)
                return detail::launch<narrowTransposeKernel<kBytes>>(
                    shapeForRuns(launch.src.rows, launch.src.cols, kTransposeThreads),
                    launch.stream, TransposeJob{launch.src, launch.dst});
        }
        if constexpr (kBytes == 1) {
            if (suitsLightKernel(1.0 * launch.src.cols * launch.src.rows / kPixelsPerRun<1>,
                                 tuning::kLightTransposeWaves))
                return launchWithSide<kBytes, kSide / 2>(launch);
        }
        return launchWithSide<kBytes, kSide>(launch);
    });
}

} // namespace cv::warpcv::detail
