// SPDX-License-Identifier: Apache-2.0
// cv::cuda's area interpolation with a thread for each output pixel, straight from global memory.
// It suits moderate shrinks, and gives the same bits as the tiled kernels.
#include "device/access/short_steps.cuh"
#include "device/access/unaligned_load.cuh"
#include "device/core/dependent_launch.cuh"
#include "device/core/threads.cuh"
#include "device/sampling/cuda_interpolation.cuh"
#include "runtime/launch.cuh"
#include "runtime/visit_sizes.hpp"
#include "warping/resize/resize_launch.hpp"
#include "warping/visit_types.cuh"

namespace cv::warpcv::detail {
namespace {

using namespace device;

constexpr int kAreaPixelThreads = 128;

/// Goes through a pixel's area in patches, all of whose loads are in flight together.
template <class T, int Channels>
class AreaPixel {
    using Pixel = Array<T, Channels>;
    using Sums = Array<float, Channels>;
    static constexpr int kPatchCols = sizeof(Pixel) <= 4 ? 4 : 2;
    static constexpr int kPatchRows = sizeof(Pixel) <= 8 ? 4 : 2;
    using PatchRow = Array<Pixel, kPatchCols>;

public:
    __device__ AreaPixel(const ResizeJob& job, int x, int y)
        : src_(job.src), area_(job), column_(area_.column(x, 0)), row_(area_.row(y))
    {
    }

    __device__ __forceinline__ Pixel mean() const
    {
        Sums totals{};
#pragma unroll 1
        for (int top = row_.first; top <= row_.last(); top += kPatchRows) {
            Sums across[kPatchRows] = {};
#pragma unroll 1
            for (int left = column_.first; left <= column_.last(); left += kPatchCols)
                addPatch(across, left, top);
#pragma unroll
            for (int i = 0; i < kPatchRows; ++i) {
#pragma unroll
                for (int c = 0; c < Channels; ++c) {
                    if (top + i <= row_.last())
                        totals[c] = area_.addRow(totals[c], across[i][c], row_.weightAt(top + i));
                }
            }
        }
        Pixel pixel;
#pragma unroll
        for (int c = 0; c < Channels; ++c)
            pixel[c] = area_.finish(totals[c], row_, column_);
        return pixel;
    }

private:
    /// A tap beyond the area has weight 0. If it could be infinite or NaN, it is not read.
    __device__ __forceinline__ void addPatch(Sums (&across)[kPatchRows], int left, int top) const
    {
        const uint8_t* corner = src_.data + static_cast<uint32_t>(left) * sizeof(Pixel);
        const auto rowAt = [&](int i) {
            return rowsBelow(corner, src_, min(top + i, row_.last()));
        };
        PatchRow patch[kPatchRows] = {};
        if (canReadWords(left)) {
#pragma unroll
            for (int i = 0; i < kPatchRows; ++i)
                patch[i] = loadUnaligned<PatchRow>(rowAt(i));
        } else {
#pragma unroll
            for (int i = 0; i < kPatchRows; ++i) {
#pragma unroll
                for (int k = 0; k < kPatchCols; ++k) {
                    if (left + k <= column_.last())
                        patch[i][k] = loadAligned<Pixel>(rowAt(i) + k * sizeof(Pixel));
                }
            }
        }
#pragma unroll
        for (int k = 0; k < kPatchCols; ++k) {
            const float weight = left + k <= column_.last() ? column_.weightAt(left + k) : 0.F;
#pragma unroll
            for (int i = 0; i < kPatchRows * Channels; ++i)
                across[i / Channels][i % Channels] =
                    area_.add(across[i / Channels][i % Channels],
                              patch[i / Channels][k][i % Channels], weight);
        }
    }

    /// The words around a patch must lie inside the row.
    __device__ bool canReadWords(int left) const
    {
        constexpr int kMargin = 3 / sizeof(Pixel) + 1;
        return std::is_integral_v<T> && kCutFromWords<PatchRow> &&
               (left >= kMargin || src_.alignment() % 4 == 0) &&
               left + kPatchCols + kMargin <= src_.cols;
    }

    const Image& src_;
    CudaArea<T> area_;
    AreaTaps column_, row_;
};

template <class T, int Channels>
__global__ void __launch_bounds__(kAreaPixelThreads)
    areaPixelsKernel(const __grid_constant__ ResizeJob job)
{
    const int x = static_cast<int>(blockIdx.x) * blockWidth() + threadX();
    const int y = static_cast<int>(tileY()) * blockHeight() + threadY();
    waitForPreviousKernel();
    if (x < job.dst.cols && y < job.dst.rows)
        storeAligned(job.dst.row(y) + x * sizeof(T) * Channels,
                     AreaPixel<T, Channels>(job, x, y).mean());
}

} // namespace

cudaError_t launchAreaPixels(const ResizeLaunch& launch)
{
    const ResizeJob& job = launch.job;
    const LaunchShape shape = shapeForRuns(job.dst.cols, job.dst.rows, kAreaPixelThreads);
    return visitImageDepth(launch.depth, [&](auto element) {
        using T = decltype(element);
        return visitConstant<1, 3, 4>(job.channels, [&](auto channels) {
            return detail::launch<areaPixelsKernel<T, decltype(channels)::value>>(
                shape, launch.stream, job);
        });
    });
}

} // namespace cv::warpcv::detail
