// SPDX-License-Identifier: Apache-2.0
// The centre-symmetric census transform: a bit for each pair of opposite pixels in a 9x7 window. It
// is 0 where the window leaves the image.
#include "device/core/array.cuh"
#include "device/core/borders.cuh"
#include "runtime/launch_pixels.cuh"
#include "stereo/semi_global/semi_global_args.hpp"

namespace cv::warpcv::detail {
namespace {

using namespace device;

constexpr int kCensusWidth = 9;
constexpr int kCensusHeight = 7;
constexpr int kCensusRows = 4; ///< Of a thread.

template <class T>
struct Census {
    SemiGlobalJob job;
    StereoImages pair;

    __device__ void operator()(int column, int strip, int image) const
    {
        const int x = column - job.censusMargin();
        const int top = strip * kCensusRows;
        const int left = x - (image == 0 ? 0 : job.minDisparity) - kCensusWidth / 2;
        Array<uint32_t, kCensusRows> bits{};
        if (left >= 0 && left + kCensusWidth <= job.cols)
            bits = transform(pair.images[image], left, top - kCensusHeight / 2);
#pragma unroll
        for (int i = 0; i < kCensusRows; ++i) {
            const int y = top + i;
            if (y >= job.rows)
                break;
            const bool fits = y >= kCensusHeight / 2 && y + kCensusHeight / 2 < job.rows;
            store(job.censusAt(image, x, y), fits ? bits[i] : 0);
            if (image == 0 && within(x, job.cols))
                storeAt(job.rightWinners.row(y), x, UINT32_MAX);
        }
    }

    __device__ Array<uint32_t, kCensusRows> transform(const Plane& image, int left, int top) const
    {
        Array<int, (kCensusRows + kCensusHeight - 1) * kCensusWidth> pixels;
#pragma unroll
        for (int i = 0; i < kCensusRows + kCensusHeight - 1; ++i) {
            const uint8_t* row = image.row(Replicate()(top + i, job.rows)) + left * sizeof(T);
#pragma unroll
            for (int j = 0; j < kCensusWidth; ++j)
                pixels[i * kCensusWidth + j] = loadAt<T>(row, j);
        }
        constexpr int kLast = kCensusWidth * kCensusHeight - 1;
        Array<uint32_t, kCensusRows> bits{};
#pragma unroll
        for (int i = 0; i < kCensusRows; ++i) {
            const int* window = &pixels[i * kCensusWidth];
#pragma unroll
            for (int j = 0; j < kLast / 2; ++j)
                bits[i] = __funnelshift_r(window[kLast - j] - window[j], bits[i], 31);
        }
        return bits;
    }
};

} // namespace

cudaError_t launchCensus(const SemiGlobalJob& job, const StereoImages& pair, cudaStream_t stream)
{
    const auto run = [&](const auto& census) {
        return launchForPixels(census, job.censusMargin() + job.censusEnd(),
                               divideUp(job.rows, kCensusRows), 2, stream);
    };
    return pair.areBytes ? run(Census<uint8_t>{job, pair}) : run(Census<uint16_t>{job, pair});
}

} // namespace cv::warpcv::detail
