// SPDX-License-Identifier: Apache-2.0
// Integral images in two launches and no scratch.
//
// The output is cut into bands of rows. The first kernel sums each column above each band, and
// leaves those sums, a pixel to the right, in the band's first row. In the second, a block takes
// them up and walks down its band, adding a source row and scanning across at each step.
#include "device/dependent_launch.cuh"
#include "device/fold_rows.cuh"
#include "device/threads.cuh"
#include "device/warp_size.hpp"
#include "reduce/kernels.hpp"
#include "runtime/launch.cuh"
#include "runtime/visit_sizes.hpp"

namespace cv::warpcv::detail {
namespace {

using namespace device;

constexpr int kMaxBands = 256;
constexpr int kLeastBandRows = 4;
constexpr int kStripThreads = 4;

struct IntegralJob {
    Elements src;
    Plane dst;
    int count, rows; ///< Of the source.
    int channels;
    int bandRows;
    bool squares;
};

/// Bytes, summed modulo 2^32 as on the CPU.
struct InWords {
    using Element = uint8_t;
    using Number = int;
    using Total = uint32_t;
    static constexpr int kRun = 8;

    __device__ static Total term(Number x, bool /*squares*/) { return x; }
};

struct InDoubles {
    using Element = AnyElement<double>;
    using Number = double;
    using Total = double;
    static constexpr int kRun = 4;

    __device__ static Total term(Number x, bool squares) { return squares ? __dmul_rn(x, x) : x; }
};

/// A block has a strip of columns, and a row of threads for each band.
template <class Sums>
__global__ void __launch_bounds__(kStripThreads* kMaxBands)
    columnsKernel(const __grid_constant__ IntegralJob job)
{
    using Total = typename Sums::Total;
    constexpr int kRun = Sums::kRun;
    constexpr int kColumns = kStripThreads * kRun;
    const int left = static_cast<int>(blockIdx.x) * kColumns;
    const int top = threadY() * job.bandRows;
    Array<Total, kRun> sums{};
    waitForPreviousKernel();
    foldRows<typename Sums::Element, typename Sums::Number>(
        sums, job.src, left + threadX() * kRun, job.count,
        {top, min(top + job.bandRows, job.rows), 1},
        [&](Total total, auto x) { return total + Sums::term(x, job.squares); });

    auto* ofBands = reinterpret_cast<Total*>(sharedBytes());
    Total* ofGroups = ofBands + blockThreads() * kRun;
    memcpy(ofBands + threadInBlock() * kRun, &sums, sizeof sums);
    __syncthreads();

    // Now a thread has one column, and a group of kRun bands.
    const int column = threadInBlock() % kColumns;
    const int group = threadInBlock() / kColumns;
    Total above = 0;
#pragma unroll
    for (int i = 0; i < kRun; ++i) {
        sums[i] = above;
        above += ofBands[(group * kRun + i) * kColumns + column];
    }
    ofGroups[threadInBlock()] = above;
    __syncthreads();
    above = 0;
    for (int earlier = 0; earlier < group; ++earlier)
        above += ofGroups[earlier * kColumns + column];
#pragma unroll
    for (int i = 0; i < kRun; ++i) {
        const int y = (group * kRun + i) * job.bandRows;
        if (y <= job.rows && left + column < job.count)
            store(job.dst.row(y) + (job.channels + left + column) * sizeof(Total), above + sums[i]);
    }
}

template <class Sums, int Channels>
class Band {
    using Total = typename Sums::Total;
    using Pixel = Array<Total, Channels>;

public:
    static constexpr int kRun = Channels == 1 ? Sums::kRun : 4 * Channels;

    /// Several channels need more registers than the largest block leaves.
    static constexpr int kThreads = Channels == 1 ? 512 : 256;
    static constexpr int kResidentBlocks = Channels == 1 ? 2 : 1;
    static constexpr int kWarps = kThreads / kWarpLanes;

    /// Two sets of the warps' totals, so that one barrier a row is enough.
    static constexpr size_t kSharedBytes = 2 * sizeof(Pixel) * kWarps;

    /// Elements `x` on of each row. An output is the sum of the columns before its own.
    __device__ __forceinline__ static void walk(const IntegralJob& job, int x)
    {
        const int top = static_cast<int>(blockIdx.x) * job.bandRows;
        const int last = min(top + job.bandRows - 1, job.rows);
        const int left = x - threadX() * kRun;
        LoadedRun<kRun * sizeof(Total)> above;
        above.template load<Total, kRun>(job.dst.row(top) + sizeof(Pixel), x, job.count);
        InputRun<typename Sums::Element, kRun> next;
        if (top < last)
            next = {job.src, x, static_cast<unsigned>(top), job.count};
        auto columns = sameBits<Array<Total, kRun>>(above.words());
        for (int y = top;; ++y) {
            uint8_t* row = job.dst.row(y);
            // In an image wider than the block, each walk ends with the first pixel of the next.
            Pixel total =
                left == 0 ? Pixel{} : loadWords<Pixel, sizeof(Total)>(row + left * sizeof(Total));
            writeRun<Total, kRun>(row, x, job.count + Channels, scanAcross(columns, total, y % 2));
            if (threadX() == blockWidth() - 1 && x + kRun <= job.count)
                storeWords<Pixel, sizeof(Total)>(row + (x + kRun) * sizeof(Total), total);
            if (y == last)
                return;
            const auto numbers = next.template as<typename Sums::Number>();
            if (y + 1 < last)
                next = {job.src, x, static_cast<unsigned>(y + 1), job.count};
#pragma unroll
            for (int i = 0; i < kRun; ++i)
                columns[i] += Sums::term(numbers[i], job.squares);
        }
    }

private:
    /// The sums before each column. `total` goes from that before the block to that after this run.
    __device__ __forceinline__ static Array<Total, kRun>
    scanAcross(const Array<Total, kRun>& columns, Pixel& total, int set)
    {
        const int lane = threadX() % kWarpLanes;
        const int warp = threadX() / kWarpLanes;
        auto* ofWarps = reinterpret_cast<Pixel*>(sharedBytes() + set * kSharedBytes / 2);
#pragma unroll
        for (int c = 0; c < Channels; ++c) {
            Total upToHere = 0;
#pragma unroll
            for (int i = c; i < kRun; i += Channels)
                upToHere += columns[i];
#pragma unroll
            for (int distance = 1; distance < kWarpLanes; distance *= 2) {
                const Total earlier = __shfl_up_sync(kEveryLane, upToHere, distance);
                upToHere += lane >= distance ? earlier : 0;
            }
            if (lane == kWarpLanes - 1)
                ofWarps[warp][c] = upToHere;
            const Total upToPrevious = __shfl_up_sync(kEveryLane, upToHere, 1);
            total[c] += lane > 0 ? upToPrevious : 0;
        }
        __syncthreads();
#pragma unroll
        for (int i = 0; i < (kWarps - 1) * Channels; ++i) {
            if (i / Channels < warp)
                total[i % Channels] += ofWarps[i / Channels][i % Channels];
        }
        Array<Total, kRun> sums;
#pragma unroll
        for (int i = 0; i < kRun; ++i) {
            sums[i] = total[i % Channels];
            total[i % Channels] += columns[i];
        }
        return sums;
    }
};

template <class Walker>
__global__ void __launch_bounds__(Walker::kThreads, Walker::kResidentBlocks)
    bandKernel(const __grid_constant__ IntegralJob job)
{
    waitForPreviousKernel();
    for (int left = 0; left < job.count; left += blockWidth() * Walker::kRun) {
        Walker::walk(job, left + threadX() * Walker::kRun);
        __syncthreads();
    }
}

template <class Sums>
cudaError_t integrate(const IntegralJob& job, cudaStream_t stream)
{
    const int bands = divideUp(job.rows + 1, job.bandRows);
    const int depth = divideUp(bands, 8) * 8;
    const LaunchShape strips{
        divideUp(job.count, kStripThreads * Sums::kRun), dim3(kStripThreads, depth),
        sizeof(typename Sums::Total) * kStripThreads * depth * (Sums::kRun + 1)};
    if (const cudaError_t status = detail::launch<columnsKernel<Sums>>(strips, stream, job))
        return status;
    return visitConstant<1, 2, 3, 4>(job.channels, [&](auto channels) {
        using Walker = Band<Sums, decltype(channels)::value>;
        const int warps = divideUp(job.count, Walker::kRun * kWarpLanes);
        const LaunchShape shape{bands, std::min(warps * kWarpLanes, Walker::kThreads),
                                Walker::kSharedBytes};
        return detail::launch<bandKernel<Walker>>(shape, stream, job);
    });
}

} // namespace

cudaError_t launchIntegral(const FoldLaunch& launch, bool squares)
{
    const IntegralJob job{launch.src,
                          launch.dst,
                          launch.cols * launch.channels,
                          launch.rows,
                          launch.channels,
                          std::max(divideUp(launch.rows + 1, kMaxBands), kLeastBandRows),
                          squares};
    return launch.dst.depth == kDepth32S ? integrate<InWords>(job, launch.stream)
                                         : integrate<InDoubles>(job, launch.stream);
}

} // namespace cv::warpcv::detail
