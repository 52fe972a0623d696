// SPDX-License-Identifier: Apache-2.0
// Integral images in two launches.
//
// The output is divided into bands of rows. The first kernel sums each column above each band, and
// stores those sums in the band's first row, one pixel to the right. In the second kernel, a block
// loads them and moves down its band: it adds each source row to the column sums, and writes their
// horizontal prefix sums. A narrow image has several parts of kMaxBands bands, whose sums start
// afresh, so a band must also add the totals of the parts above it.
#include "arithm/reduce/accumulate_rows.cuh"
#include "arithm/reduce/reductions_launch.hpp"
#include "device/collective/warp_sums.cuh"
#include "device/core/dependent_launch.cuh"
#include "device/core/threads.cuh"
#include "runtime/launch.cuh"
#include "runtime/visit_sizes.hpp"

namespace cv::warpcv::detail {
namespace {

using namespace device;

constexpr int kMaxBands = 128;
constexpr int kMaxParts = 16;
constexpr int kMinBandRows = 4;
constexpr int kStripThreads = 4;

struct IntegralJob {
    Elements src;
    Plane dst;
    int count, rows; ///< The source's elements per row, and its rows.
    int channels;
    int bandRows;
    bool squares;
    uint8_t* partTotals;
};

/// The 32S integral of bytes, which wraps modulo 2^32 as on the CPU.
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

/// Each block takes a strip of columns, with one row of threads per band.
template <class Sums>
__global__ void __launch_bounds__(kStripThreads* kMaxBands)
    columnsKernel(const __grid_constant__ IntegralJob job)
{
    using Total = typename Sums::Total;
    constexpr int kRun = Sums::kRun;
    constexpr int kColumns = kStripThreads * kRun;
    const int left = static_cast<int>(blockIdx.x) * kColumns;
    const int firstBand = static_cast<int>(blockIdx.y) * kMaxBands;
    const int top = (firstBand + threadY()) * job.bandRows;
    Array<Total, kRun> sums{};
    waitForPreviousKernel();
    accumulateRows<typename Sums::Element, typename Sums::Number>(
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
        const int y = (firstBand + group * kRun + i) * job.bandRows;
        if (y <= job.rows && left + column < job.count)
            store(job.dst.row(y) + (job.channels + left + column) * sizeof(Total), above + sums[i]);
    }
    if (blockIdx.y + 1 < gridDim.y && group == kMaxBands / kRun - 1 && left + column < job.count)
        storeAt(job.partTotals, blockIdx.y * job.count + left + column,
                above + ofGroups[threadInBlock()]);
}

/// One thread's part of a band. Where registers allow, it processes several rows at a time, so that
/// they share one memory latency and one barrier.
template <class Sums, int Channels>
class Band {
    using Total = typename Sums::Total;
    static constexpr int kPixelWords = Channels * sizeof(Total) / 4;
    static constexpr int kRows = kPixelWords == 1 ? 4 : 1;

    /// A number for each channel of each of those rows.
    using Totals = Array<Array<Total, Channels>, kRows>;

public:
    /// Longer runs coalesce worse: for bytes, 8 sums took a fifth longer, and 16 twice as long.
    static constexpr int kRun = 4 * Channels;

    /// As many as the registers allow.
    static constexpr int kThreads = kPixelWords <= 2 ? 1024 : 256;

    /// The warps' totals are double-buffered, so that one barrier per iteration is enough.
    static constexpr size_t kSharedBytes = 2 * sizeof(Totals) * kThreads / kWarpLanes;

    /// The thread processes kRun elements of each row, starting at `x`.
    __device__ __forceinline__ Band(const IntegralJob& job, int x) : job_(job), x_(x) {}

    __device__ __forceinline__ void scan()
    {
        const int top = static_cast<int>(blockIdx.x) * job_.bandRows;
        end_ = min(top + job_.bandRows, job_.rows + 1);
        LoadedRun<sizeof(Run)> above;
        above.template load<Total, kRun>(job_.dst.row(top) + Channels * sizeof(Total), x_,
                                         job_.count);
        startLoading(top);
        columns_ = sameBits<Run>(above.words());
        addPartsAbove();
        for (int y = top, set = 0; y < end_; y += kRows, set ^= 1)
            scanRows(y, reinterpret_cast<Totals*>(sharedBytes() + set * kSharedBytes / 2));
    }

private:
    using Run = Array<Total, kRun>;
    using Pixel = Array<Total, Channels>;

    __device__ __forceinline__ void addPartsAbove()
    {
#pragma unroll 1
        for (unsigned part = 0; part < blockIdx.x / kMaxBands; ++part) {
#pragma unroll
            for (int i = 0; i < kRun; ++i) {
                if (x_ + i < job_.count)
                    columns_[i] += loadAt<Total>(job_.partTotals, part * job_.count + x_ + i);
            }
        }
    }

    __device__ __forceinline__ void startLoading(int y)
    {
#pragma unroll
        for (int r = 0; r < kRows; ++r) {
            if (y + r + 1 < end_)
                sources_[r] = {job_.src, x_, static_cast<unsigned>(y + r), job_.count};
        }
    }

    /// An image wider than the block takes several scans. Each also writes the first pixel of the
    /// next, which reads it here as its carry.
    __device__ __forceinline__ Totals carries(int y) const
    {
        const int left = x_ - threadX() * kRun;
        Totals carried{};
        if (left == 0)
            return carried;
#pragma unroll
        for (int r = 0; r < kRows; ++r)
            carried[r] = loadAligned<Pixel, sizeof(Total)>(job_.dst.row(min(y + r, end_ - 1)) +
                                                           left * sizeof(Total));
        return carried;
    }

    /// Each output is the exclusive prefix sum of the column sums.
    __device__ __forceinline__ void scanRows(int y, Totals* ofWarps)
    {
        Run rows[kRows];
        Totals own{};
#pragma unroll
        for (int r = 0; r < kRows; ++r) {
            const auto numbers = sources_[r].template as<typename Sums::Number>();
#pragma unroll
            for (int i = 0; i < kRun; ++i) {
                rows[r][i] = own[r][i % Channels];
                own[r][i % Channels] += columns_[i];
                columns_[i] += Sums::term(numbers[i], job_.squares);
            }
        }
        Totals before = carries(y);
        startLoading(y + kRows);
        addEarlierThreads(before, own, ofWarps);
#pragma unroll
        for (int r = 0; r < kRows; ++r) {
            if (y + r < end_)
                write(job_.dst.row(y + r), rows[r], before[r], own[r]);
        }
    }

    __device__ __forceinline__ void write(uint8_t* row, Run run, const Pixel& before,
                                          const Pixel& own) const
    {
#pragma unroll
        for (int i = 0; i < kRun; ++i)
            run[i] += before[i % Channels];
        storeWithinRow<Total, kRun>(row, x_, job_.count + Channels, run);
        if (threadX() == blockWidth() - 1 && x_ + kRun <= job_.count) {
#pragma unroll
            for (int c = 0; c < Channels; ++c)
                store(row + (x_ + kRun + c) * sizeof(Total), before[c] + own[c]);
        }
    }

    __device__ __forceinline__ static void addEarlierThreads(Totals& before, const Totals& own,
                                                             Totals* ofWarps)
    {
        const int lane = threadX() % kWarpLanes;
        const int warp = threadX() / kWarpLanes;
#pragma unroll
        for (int i = 0; i < kRows * Channels; ++i) {
            const Total mine = own[i / Channels][i % Channels];
            const Total earlier = sumOfEarlierLanes(mine);
            before[i / Channels][i % Channels] += earlier;
            if (lane == kWarpLanes - 1)
                ofWarps[warp][i / Channels][i % Channels] = earlier + mine;
        }
        __syncthreads();
        const Totals ofWarp = lane < warp ? ofWarps[lane] : Totals{};
#pragma unroll
        for (int i = 0; i < kRows * Channels; ++i)
            before[i / Channels][i % Channels] += sumOfLanes(ofWarp[i / Channels][i % Channels]);
    }

    const IntegralJob& job_;
    int x_;
    int end_ = 0;
    Run columns_{}; ///< The column sums above the next row.
    InputRun<typename Sums::Element, kRun> sources_[kRows];
};

template <class BandScan>
__global__ void __launch_bounds__(BandScan::kThreads)
    bandKernel(const __grid_constant__ IntegralJob job)
{
    waitForPreviousKernel();
    for (int left = 0; left < job.count; left += blockWidth() * BandScan::kRun) {
        BandScan(job, left + threadX() * BandScan::kRun).scan();
        __syncthreads();
    }
}

template <class Sums>
cudaError_t integrate(const IntegralJob& job, cudaStream_t stream)
{
    const int bands = divideUp(job.rows + 1, job.bandRows);
    const int height = std::min(divideUp(bands, 8) * 8, kMaxBands);
    const LaunchShape strips{
        dim3(divideUp(job.count, kStripThreads * Sums::kRun), divideUp(bands, kMaxBands)),
        dim3(kStripThreads, height),
        sizeof(typename Sums::Total) * kStripThreads * height * (Sums::kRun + 1)};
    if (const cudaError_t status = detail::launch<columnsKernel<Sums>>(strips, stream, job))
        return status;
    return visitConstant<1, 2, 3, 4>(job.channels, [&](auto channels) {
        using BandScan = Band<Sums, decltype(channels)::value>;
        const int warps = divideUp(job.count, BandScan::kRun * kWarpLanes);
        const LaunchShape shape{bands, std::min(warps * kWarpLanes, BandScan::kThreads),
                                BandScan::kSharedBytes};
        return detail::launch<bandKernel<BandScan>>(shape, stream, job);
    });
}

} // namespace

cudaError_t launchIntegral(const AxisLaunch& launch, bool squares)
{
    const int parts = std::min(launch.parts, kMaxParts);
    const IntegralJob job{launch.src,
                          launch.dst,
                          launch.cols * launch.channels,
                          launch.rows,
                          launch.channels,
                          std::max(divideUp(launch.rows + 1, kMaxBands * parts), kMinBandRows),
                          squares,
                          launch.partTotals};
    return launch.dst.depth == kDepth32S ? integrate<InWords>(job, launch.stream)
                                         : integrate<InDoubles>(job, launch.stream);
}

} // namespace cv::warpcv::detail
