// SPDX-License-Identifier: Apache-2.0
// Bayer demosaicing, from a tile staged in shared memory.
//
// Tiles start on a row whose even columns are not green, one row early if necessary. Every thread
// then sees the same pattern, and only which of the two other colours is red is decided at run
// time.
#include "device/access/staged_window.cuh"
#include "device/access/unaligned_store.cuh"
#include "device/core/borders.cuh"
#include "imgproc/color/conversion.cuh"
#include "imgproc/tuning.hpp"

namespace cv::warpcv::detail {
namespace {

using namespace device;

constexpr int kBlockWidth = 32;
constexpr int kBlockHeight = 4;

/// A demosaicing method estimates the colours that a site lacks. `at(dx, dy)` reads a neighbour.
struct Bilinear {
    static constexpr int kHalo = 1;

    template <class T, class At>
    __device__ static T green(At at)
    {
        return descale<2>(at(-1, 0) + at(1, 0) + at(0, -1) + at(0, 1));
    }

    template <class T, class At>
    __device__ static T diagonal(At at)
    {
        return descale<2>(at(-1, -1) + at(-1, 1) + at(1, -1) + at(1, 1));
    }

    /// At a green site, the colour that lies to its left and right.
    template <class T, class At>
    __device__ static T beside(At at)
    {
        return descale<1>(at(-1, 0) + at(1, 0));
    }
};

/// Malvar, He and Cutler, "High-quality linear interpolation for demosaicing of Bayer-patterned
/// color images" (2004).
struct Malvar {
    static constexpr int kHalo = 2;

    template <class T, class At>
    __device__ static T green(At at)
    {
        return fromSixteenths<T>(8 * at(0, 0) + 4 * cross(at, 1) - 2 * cross(at, 2));
    }

    template <class T, class At>
    __device__ static T diagonal(At at)
    {
        return fromSixteenths<T>(12 * at(0, 0) + 4 * corners(at) - 3 * cross(at, 2));
    }

    template <class T, class At>
    __device__ static T beside(At at)
    {
        return fromSixteenths<T>(10 * at(0, 0) + 8 * (at(-1, 0) + at(1, 0)) +
                                 (at(0, -2) + at(0, 2)) - 2 * (corners(at) + at(-2, 0) + at(2, 0)));
    }

private:
    template <class At>
    __device__ static int cross(At at, int distance)
    {
        return at(-distance, 0) + at(distance, 0) + at(0, -distance) + at(0, distance);
    }

    template <class At>
    __device__ static int corners(At at)
    {
        return at(-1, -1) + at(-1, 1) + at(1, -1) + at(1, 1);
    }

    /// Divides by 16 and saturates. Ties round to even.
    template <class T>
    __device__ static T fromSixteenths(int sum)
    {
        return saturateTo<T>((sum + 7 + (sum >> 4 & 1)) >> 4);
    }
};

struct DemosaicJob {
    Image src, dst;
    int firstRow;  ///< 0 or -1.
    bool redFirst; ///< Whether the first row's colour is red.
    bool vectorisedStores;
    int rowsPerThread; ///< Always even.
};

template <class Method, class T, int Channels>
class DemosaicTile {
    static constexpr int kHalo = Method::kHalo;
    static constexpr int kRun = 4;

    /// The elements loaded on each side of a run: one 32-bit word, which keeps loads aligned.
    static constexpr int kMargin = 4 / sizeof(T);

    using Pixel = Array<T, Channels>;
    using Run = Array<Pixel, kRun>;
    using Row = Array<T, kRun + 2 * kMargin>;
    using Rows = Array<Row, 2 + 2 * kHalo>;

public:
    static constexpr int kWidth = kBlockWidth * kRun;
    static constexpr int kStep = kWidth * sizeof(T) + 2 * kStagingChunk;
    static constexpr int kExtraRows = 2 * kHalo;
    static constexpr int kStoreWidth = accessWidth(sizeof(Run));

    __device__ static void run(const DemosaicJob& job)
    {
        const int left = static_cast<int>(blockIdx.x) * kWidth;
        const int height = kBlockHeight * job.rowsPerThread;
        const int top = static_cast<int>(tileY()) * height + job.firstRow;
        if (top >= job.src.rows)
            return;
        const StagedWindow window({left - kHalo, top - kHalo,
                                   min(kWidth, job.src.cols - left) + 2 * kHalo,
                                   min(height, job.src.rows - top) + 2 * kHalo},
                                  sizeof(T), 0, kStep);
        waitForPreviousKernel();
        window.copyFrom(job.src, Replicate());

        const int x = left + threadX() * kRun;
        const int first = top + threadY() * job.rowsPerThread;
        if (x >= job.src.cols)
            return;
#pragma unroll 1
        for (int y = first; y < min(first + job.rowsPerThread, job.src.rows); y += 2) {
            Rows rows;
#pragma unroll
            for (int k = 0; k < 2 + 2 * kHalo; ++k)
                rows[k] = loadShared<Row, 4>(
                    window.offsetOf((x - kMargin) * static_cast<int>(sizeof(T)), y - kHalo + k));
            write(job, x, y, makeRun<0>(rows, job.redFirst));
            write(job, x, y + 1, makeRun<1>(rows, job.redFirst));
        }
    }

private:
    template <int Parity>
    __device__ static Run makeRun(const Rows& rows, bool redFirst)
    {
        Run run;
#pragma unroll
        for (int i = 0; i < kRun; ++i) {
            const auto at = [&](int dx, int dy) -> int {
                return rows[kHalo + Parity + dy][kMargin + i + dx];
            };
            const auto transposed = [&](int dx, int dy) { return at(dy, dx); };
            const T own = at(0, 0);
            // The colour of this row, green, and the colour of the rows above and below.
            const Triple<T> colors = i % 2 == Parity
                                         ? Triple<T>{own, Method::template green<T>(at),
                                                     Method::template diagonal<T>(at)}
                                         : Triple<T>{Method::template beside<T>(at), own,
                                                     Method::template beside<T>(transposed)};
            const Triple<T> bgr = firstThree(colors, redFirst == (Parity == 0));
            if constexpr (Channels == 1)
                run[i][0] = grayOf(bgr);
            else
                run[i] = withAlpha<Channels>(bgr);
        }
        return run;
    }

    __device__ static void write(const DemosaicJob& job, int x, int y, const Run& run)
    {
        const Image& dst = job.dst;
        if (job.vectorisedStores && x > 0 && x + kRun < dst.cols - 1 && y > 1 && y < dst.rows - 2)
            return storeAligned(dst.row(y) + x * sizeof(Pixel), run);
        if (within(y - 1, dst.rows - 2))
            writeWithFrame(job, x, y, run);
    }

    __device__ static void writePixels(const DemosaicJob& job, uint8_t* out, const Run& run,
                                       int pixelsLeft)
    {
        if (job.vectorisedStores && pixelsLeft >= kRun)
            return storeAligned(out, run);
        if (pixelsLeft >= kRun)
            return storeUnaligned<sizeof(T)>(out, run);
#pragma unroll
        for (int i = 0; i < kRun; ++i) {
            if (i < pixelsLeft)
                storeAligned<Pixel, sizeof(T)>(out + i * sizeof(Pixel), run[i]);
        }
    }

    /// As on the CPU, the image's outermost pixels are copies of their inner neighbours. The thread
    /// that computes such a neighbour writes the copies too.
    __device__ static void writeWithFrame(const DemosaicJob& job, int x, int y, Run run)
    {
        const Image& dst = job.dst;
        const int last = dst.cols - 1 - x;
        if (last == 0)
            return;
        run[0] = x == 0 ? run[1] : run[0];
#pragma unroll
        for (int i = 1; i < kRun; ++i)
            run[i] = i == last ? run[i - 1] : run[i];
#pragma unroll 1
        for (int row = y == 1 ? 0 : y; row <= (y == dst.rows - 2 ? y + 1 : y); ++row) {
            uint8_t* out = dst.row(row) + x * sizeof(Pixel);
            writePixels(job, out, run, last + 1);
            if (last == kRun)
                storeAligned<Pixel, sizeof(T)>(out + sizeof(Run), run[kRun - 1]);
        }
    }
};

template <class Tile>
__global__ void __launch_bounds__(kBlockWidth* kBlockHeight)
    demosaicKernel(const __grid_constant__ DemosaicJob job)
{
    Tile::run(job);
}

template <class Tile>
cudaError_t launchTiles(const ColorLaunch& request)
{
    const int redX = request.variant % 2;
    const int redY = request.variant / 2;
    const int rows =
        tuning::demosaicRowsPerThread(1.0 * request.src.cols * request.src.rows, deviceFacts());
    const DemosaicJob job{request.src,
                          request.dst,
                          redX == redY ? 0 : -1,
                          redX == 0,
                          request.dst.alignment() % Tile::kStoreWidth == 0,
                          rows};
    const dim3 grid = gridOf(divideUp(job.src.cols, Tile::kWidth),
                             divideUp(job.src.rows - job.firstRow, kBlockHeight * rows));
    const size_t shared = Tile::kStep * (kBlockHeight * rows + Tile::kExtraRows);
    return detail::launch<demosaicKernel<Tile>>({grid, dim3(kBlockWidth, kBlockHeight), shared},
                                                request.stream, job);
}

template <class Method, class T>
cudaError_t launchForChannels(const ColorLaunch& launch)
{
    if (launch.dstChannels == 1)
        return launchTiles<DemosaicTile<Method, T, 1>>(launch);
    return visitColorChannels(launch.dstChannels, [&](auto out) {
        return launchTiles<DemosaicTile<Method, T, out()>>(launch);
    });
}

template <class Method>
cudaError_t launchDemosaic(const ColorLaunch& launch)
{
    const Image& dst = launch.dst;
    if (dst.cols < 3 || dst.rows < 3) {
        const size_t rowBytes =
            size_t{launch.depth == DEPTH_8U ? 1U : 2U} * launch.dstChannels * dst.cols;
        return cudaMemset2DAsync(dst.data, std::max(dst.step, rowBytes), 0, rowBytes, dst.rows,
                                 launch.stream);
    }
    return launch.depth == DEPTH_8U ? launchForChannels<Method, uint8_t>(launch)
                                    : launchForChannels<Method, uint16_t>(launch);
}

} // namespace

cudaError_t launchBilinearDemosaic(const ColorLaunch& launch)
{
    return launchDemosaic<Bilinear>(launch);
}

cudaError_t launchMalvarDemosaic(const ColorLaunch& launch)
{
    return launchDemosaic<Malvar>(launch);
}

} // namespace cv::warpcv::detail
