// SPDX-License-Identifier: Apache-2.0
// Takes the 3x3 median of both images' winners, and keeps the left disparities that the right
// image confirms.
#include "device/core/array.cuh"
#include "device/core/borders.cuh"
#include "runtime/launch_pixels.cuh"
#include "stereo/semi_global/semi_global_args.hpp"

namespace cv::warpcv::detail {
namespace {

using namespace device;

__device__ __forceinline__ int middleOf(int a, int b, int c)
{
    return max(min(a, b), min(max(a, b), c));
}

struct Consistency {
    SemiGlobalJob job;
    Plane left;
    bool leftIsBytes;
    Plane disparity;

    __device__ void operator()(int x, int y, int /*layer*/) const
    {
        const int pixel =
            leftIsBytes ? loadAt<uint8_t>(left.row(y), x) : loadAt<uint16_t>(left.row(y), x);
        const int found = medianAt<sizeof(uint16_t)>(job.leftWinners, x, y);
        const int whole = found / kSubpixelSteps;
        const bool isValid =
            pixel != 0 && found != kNoWinner &&
            (x < whole ||
             abs(medianAt<sizeof(uint32_t)>(job.rightWinners, x - whole, y) - whole) <= 1);
        storeAt(disparity.row(y), x,
                static_cast<int16_t>(job.minDisparity * kSubpixelSteps +
                                     (isValid ? found : -kSubpixelSteps)));
    }

    /// Of the low 16 bits of each pixel, with a replicated border.
    template <int PixelBytes>
    __device__ int medianAt(const Plane& winners, int x, int y) const
    {
        int highestLow = 0;
        int lowestHigh = UINT16_MAX;
        Array<int, 3> middles;
#pragma unroll
        for (int i = 0; i < 3; ++i) {
            const uint8_t* row = winners.row(Replicate()(y + i - 1, job.rows));
            const int a = load<uint16_t>(row + max(x - 1, 0) * PixelBytes);
            const int b = load<uint16_t>(row + x * PixelBytes);
            const int c = load<uint16_t>(row + min(x + 1, job.cols - 1) * PixelBytes);
            highestLow = max(highestLow, min(min(a, b), c));
            lowestHigh = min(lowestHigh, max(max(a, b), c));
            middles[i] = middleOf(a, b, c);
        }
        return middleOf(highestLow, middleOf(middles[0], middles[1], middles[2]), lowestHigh);
    }
};

} // namespace

cudaError_t launchConsistency(const SemiGlobalJob& job, const StereoImages& pair,
                              const Plane& disparity, cudaStream_t stream)
{
    return launchForPixels(Consistency{job, pair.images[0], pair.areBytes, disparity}, job.cols,
                           job.rows, 1, stream);
}

} // namespace cv::warpcv::detail
