// SPDX-License-Identifier: Apache-2.0
// The filters that take differences of brightness out of a pair before its blocks are compared.
#include "runtime/launch_pixels.cuh"
#include "stereo/blocks/blocks_args.hpp"
#include "stereo/blocks/window_sums.cuh"

namespace cv::warpcv::detail {
namespace {

using namespace device;

struct Prefilter : PrefilterJob {
    __device__ ClampedColumn columnOf(int x, int image) const
    {
        return {sources[image], x, cols, rows};
    }

    __device__ void write(int x, int y, int image, int response) const
    {
        storeAt(results[image].row(y), x,
                static_cast<uint8_t>(min(min(max(response, -cap), cap) + cap, UINT8_MAX)));
    }
};

struct HorizontalSobel : Prefilter {
    __device__ void operator()(int x, int y, int image) const
    {
        const auto smoothed = [&](const ClampedColumn& column) {
            return column(y - 1) + 2 * column(y) + column(y + 1);
        };
        write(x, y, image, smoothed(columnOf(x + 1, image)) - smoothed(columnOf(x - 1, image)));
    }
};

/// A slightly smoothed pixel less its window's mean, in the CPU's fixed point.
struct NormalizedResponse : Prefilter {
    static constexpr int kFractionBits = 10;
    int centreWeight, windowWeight;

    __device__ ClampedColumn column(int x, int /*top*/, int image) const
    {
        return columnOf(x, image);
    }

    __device__ void finish(int x, int y, int image, int sum) const
    {
        const ClampedColumn own = columnOf(x, image);
        const int centre = 4 * own(y) + own(y - 1) + own(y + 1) + columnOf(x - 1, image)(y) +
                           columnOf(x + 1, image)(y);
        write(x, y, image, (centre * centreWeight - sum * windowWeight) >> kFractionBits);
    }
};

} // namespace

cudaError_t launchSobelPrefilter(const PrefilterJob& job, cudaStream_t stream)
{
    return launchForPixels(HorizontalSobel{{job}}, job.cols, job.rows, 2, stream);
}

cudaError_t launchNormalizingPrefilter(const PrefilterJob& job, int size, cudaStream_t stream)
{
    const int ratio = size * size / 8;
    const int windowWeight = ((1 << NormalizedResponse::kFractionBits) + ratio) / (2 * ratio);
    return launchWindowSums(NormalizedResponse{{job}, ratio * windowWeight, windowWeight}, job.cols,
                            job.rows, size / 2, 2, stream);
}

} // namespace cv::warpcv::detail
