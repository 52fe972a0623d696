// SPDX-License-Identifier: Apache-2.0
// pyrDown of 8U and 32F images. Its weights are the same everywhere, so unlike in resize_tile.cuh,
// a thread can read its source with vectorised loads, and find its taps at constant offsets.
#include "device/access/staged_window.cuh"
#include "device/access/unaligned_store.cuh"
#include "device/core/borders.cuh"
#include "device/core/dependent_launch.cuh"
#include "device/core/subnormal.cuh"
#include "device/core/warp_size.hpp"
#include "runtime/launch.cuh"
#include "warping/resize/resize_launch.hpp"
#include "warping/visit_types.cuh"

namespace cv::warpcv::detail {
namespace {

using namespace device;

constexpr int kThreads = 128;

struct HalvingJob {
    Image src, dst;
    int rowsPerThread;
    bool stagesEveryTile;
};

__host__ __device__ constexpr int binomial(int k)
{
    if (k < 0 || k > 4)
        return 0;
    return k == 2 ? 6 : 1 + k % 2 * 3;
}

/// Shifting unaligned words into place takes up to 50% more registers, so Aligned images have a
/// kernel of their own.
template <class T, int Channels, bool Aligned>
class HalvingTile {
    static constexpr bool kBytes = sizeof(T) == 1;
    static constexpr int kPixelBytes = sizeof(T) * Channels;
    static constexpr int kRun = kPixelBytes > 4 ? 2 : 4;
    static constexpr int kElements = kRun * Channels;

    /// A run reads kSpan bytes of each row: its source with a halo of two pixels before it and one
    /// after, rounded out to whole loads of kAccess bytes.
    static constexpr int kAccess = accessWidth(2 * kRun * kPixelBytes);
    static constexpr int kBytesBefore = divideUp(2 * kPixelBytes, kAccess) * kAccess;
    static constexpr int kSpan =
        kBytesBefore + divideUp((2 * kRun + 1) * kPixelBytes, kAccess) * kAccess;

    using Sum = std::conditional_t<kBytes, uint32_t, float>;
    using Source = Array<Sum, kSpan / 4>;
    using Sums = Array<Sum, kElements>;
    using Run = Array<T, kElements>;

public:
    static constexpr int kWidth = kWarpLanes * kRun;
    static constexpr int kStep = 2 * kWidth * kPixelBytes +
                                 divideUp(2 * kPixelBytes, kStagingChunk) * kStagingChunk +
                                 kStagingChunk;

    static bool areAligned(const Image& src, const Image& dst)
    {
        return src.alignment() % kAccess == 0 && dst.alignment() % accessWidth(sizeof(Run)) == 0;
    }

    __device__ static void run(const HalvingJob& job)
    {
        const int height = blockHeight() * job.rowsPerThread;
        const int left = static_cast<int>(blockIdx.x) * kWidth;
        const int top = static_cast<int>(tileY()) * height;
        if (top >= job.dst.rows)
            return;
        const Window box{2 * left - 2, 2 * top - 2, 2 * min(kWidth, job.dst.cols - left) + 3,
                         2 * min(height, job.dst.rows - top) + 3};
        const int x = left + threadX() * kRun;
        const int y = top + threadY() * job.rowsPerThread;
        const int firstByte = 2 * x * kPixelBytes - kBytesBefore;
        waitForPreviousKernel();

        // Direct reads overlap with the sums of earlier rows, so only tiles at the border are
        // staged.
        const int lastSpan = 2 * (left + kWidth - kRun) * kPixelBytes - kBytesBefore;
        if (!job.stagesEveryTile && min(left, top) > 0 && box.top + box.rows <= job.src.rows &&
            lastSpan + kSpan + (Aligned ? 0 : kAccess) <= job.src.cols * kPixelBytes) {
            const uint8_t* row = job.src.row(2 * y - 2) + firstByte - job.src.step;
            return computeRows(job, x, y, [&] {
                row += job.src.step;
                return Aligned ? loadAligned<Source, kAccess>(row)
                               : loadInnerRun<Source, sizeof(T)>(row);
            });
        }
        const StagedWindow window(box, kPixelBytes, 0, kStep);
        window.copyFrom(job.src, Reflect101());
        int offset = window.offsetOf(firstByte, 2 * y - 3);
        computeRows(job, x, y, [&] { return loadShared<Source, kAccess>(offset += kStep); });
    }

private:
    template <class NextRow>
    __device__ static void computeRows(const HalvingJob& job, int x, int first, NextRow nextRow)
    {
        const int end = min(first + job.rowsPerThread, job.dst.rows);
        if (x >= job.dst.cols || first >= end)
            return;
        // Each pair of source rows ends one output row, continues the next and begins a third.
        Sums begun = weigh(across(nextRow()), 0, {});
        Sums continued{};
        const auto takePair = [&] {
            const Sums odd = across(nextRow());
            const Sums even = across(nextRow());
            const Sums ended = weigh(even, 4, weigh(odd, 3, continued));
            continued = weigh(even, 2, weigh(odd, 1, begun));
            begun = weigh(even, 0, {});
            return ended;
        };
        takePair();
#pragma unroll 1
        for (int y = first; y < end; ++y)
            write(job, x, y, rounded(takePair()));
    }

    __device__ static Sums across(const Source& source)
    {
        Sums sums{};
#pragma unroll
        for (int i = 0; i < kElements; ++i) {
            const int first = kBytesBefore / static_cast<int>(sizeof(T)) +
                              (i / Channels * 2 - 2) * Channels + i % Channels;
            if constexpr (kBytes) {
#pragma unroll
                for (int k = 0; k <= Channels; ++k)
                    sums[i] =
                        __dp4a(source[first / 4 + k], byteWeights(4 * k - first % 4), sums[i]);
            } else {
#pragma unroll
                for (int k = 0; k < 5; ++k)
                    sums[i] = weigh(source[first + k * Channels], k, sums[i]);
            }
        }
        return sums;
    }

    /// The __dp4a weights for the four bytes that start `distance` after an element's first tap.
    __device__ static constexpr uint32_t byteWeights(int distance)
    {
        uint32_t weights = 0;
        for (int byte = 0; byte < 4; ++byte) {
            if ((distance + byte) % Channels == 0)
                weights |= static_cast<uint32_t>(binomial((distance + byte) / Channels))
                           << 8 * byte;
        }
        return weights;
    }

    /// Adds tap `k` to a sum. Floats round as they do in FloatInterpolation, and
    /// integers are exact in both.
    __device__ static Sum weigh(Sum value, int k, Sum sum)
    {
        if constexpr (kBytes)
            return value * binomial(k) + sum;
        else
            return k == 0 ? __fmul_rn(value, 0.0625F)
                          : fmaf(value, static_cast<float>(binomial(k)) / 16, sum);
    }

    __device__ static Sums weigh(const Sums& row, int k, Sums sums)
    {
#pragma unroll
        for (int i = 0; i < kElements; ++i)
            sums[i] = weigh(row[i], k, sums[i]);
        return sums;
    }

    __device__ static Run rounded(const Sums& sums)
    {
        Run run;
#pragma unroll
        for (int i = 0; i < kElements; ++i) {
            if constexpr (kBytes)
                run[i] = static_cast<T>(
                    __float_as_uint(exactMultiply(__uint_as_float(sums[i]), 1.F / 256)));
            else
                run[i] = sums[i];
        }
        return run;
    }

    __device__ static void write(const HalvingJob& job, int x, int y, const Run& run)
    {
        uint8_t* out = job.dst.row(y) + x * kPixelBytes;
        if (x + kRun <= job.dst.cols)
            return Aligned ? storeAligned(out, run) : storeUnaligned<sizeof(T)>(out, run);
#pragma unroll
        for (int i = 0; i < kElements; ++i) {
            if (x + i / Channels < job.dst.cols)
                store(out + i * sizeof(T), run[i]);
        }
    }
};

template <class Tile>
__global__ void __launch_bounds__(kThreads, 4) halvingKernel(const __grid_constant__ HalvingJob job)
{
    Tile::run(job);
}

template <class T, int Channels, bool Aligned>
cudaError_t launchTiles(const ResizeLaunch& request)
{
    using Tile = HalvingTile<T, Channels, Aligned>;
    const Image& dst = request.job.dst;
    const HalvingPlan plan =
        planHalving(dst, Tile::kWidth, Tile::kStep, kThreads, Aligned, deviceFacts());
    return detail::launch<halvingKernel<Tile>>(
        plan.shape, request.stream,
        HalvingJob{request.job.src, dst, plan.rowsPerThread, plan.stagesEveryTile});
}

template <class T>
cudaError_t launchForChannels(const ResizeLaunch& launch)
{
    return visitChannels(launch.job.channels, [&](auto channels) {
        constexpr int kChannels = channels() == 0 ? 2 : channels();
        return HalvingTile<T, kChannels, true>::areAligned(launch.job.src, launch.job.dst)
                   ? launchTiles<T, kChannels, true>(launch)
                   : launchTiles<T, kChannels, false>(launch);
    });
}

} // namespace

cudaError_t launchHalving(const ResizeLaunch& launch)
{
    return launch.depth == DEPTH_8U ? launchForChannels<uint8_t>(launch)
                                    : launchForChannels<float>(launch);
}

} // namespace cv::warpcv::detail
