// SPDX-License-Identifier: Apache-2.0
#include "bgsegm/mixture_args.hpp"
#include "device/core/memory.cuh"
#include "device/core/rounding.cuh"
#include "runtime/launch_pixels.cuh"

#include <cfloat>

namespace cv::warpcv::detail {
namespace {

using namespace device;

struct MeanOfBackground : BackgroundImageJob {
    __device__ void operator()(int x, int y, int /*layer*/) const
    {
        const size_t pixel = size_t{1} * y * cols + x;
        const int count =
            min(int{loadAt<uint8_t>(mixtures.data + mixtures.offsetOfModeCounts(), pixel)},
                mixtures.modes);
        Pixel<kMaxChannels> sum{};
        float total = 0;
        for (int mode = 0; mode < count; ++mode) {
            const auto weight =
                loadAt<float>(mixtures.data + mixtures.offsetOf(layout, mode), pixel);
#pragma unroll
            for (int c = 0; c < kMaxChannels; ++c) {
                if (c < channels && weight != 0)
                    sum.channel[c] = fmaf(weight, meanAt(pixel, mode, c), sum.channel[c]);
            }
            total += weight;
            if (total > backgroundRatio)
                break;
        }
        const float scale = total > FLT_EPSILON ? __frcp_rn(total) : 0;
        visitDepths<uint8_t, uint16_t, float>(image.depth, [&](auto element) {
#pragma unroll
            for (int c = 0; c < kMaxChannels; ++c) {
                if (c < channels)
                    storeAt(image.row(y), size_t{1} * x * channels + c,
                            roundTo<decltype(element)>(sum.channel[c] * scale));
            }
        });
    }

    __device__ float meanAt(size_t pixel, int mode, int channel) const
    {
        const int inPiece = channel & (layout.piece() - 1);
        return loadAt<float>(
            mixtures.data + mixtures.offsetOf(layout, mode, layout.scalars + channel - inPiece),
            pixel * layout.piece() + inPiece);
    }
};

} // namespace

cudaError_t launchBackgroundImage(const BackgroundImageJob& job, cudaStream_t stream)
{
    return launchForPixels(MeanOfBackground{job}, job.cols, job.rows, 1, stream);
}

} // namespace cv::warpcv::detail
