// SPDX-License-Identifier: Apache-2.0
// Writes decoded pictures to the caller's images. It turns them upright, and interpolates the
// chroma and converts the colours with libjpeg's rounding.
#include "device/access/unaligned_store.cuh"
#include "device/core/dependent_launch.cuh"
#include "device/core/threads.cuh"
#include "runtime/launch.cuh"
#include "training/jpeg/jpeg_launch.hpp"
#include "training/jpeg/tiled_jobs.cuh"

namespace cv::warpcv::detail {
namespace {

using namespace device;

using Pixel = Array<uint8_t, kColorComponents>;
using Source = PictureJob::Source;

constexpr int kRun = 4;
constexpr int kBlockWidth = PictureJob::kTileSide / kRun;
constexpr int kBlockHeight = 8;

/// The nearest chroma sample along one axis, and the one that is mixed with it by a quarter.
struct ChromaTaps {
    int nearest, other;
};

/// libjpeg interpolates only where two pixels share a sample.
__device__ __forceinline__ ChromaTaps chromaTaps(int pixel, int pixels, int sharing)
{
    // Two pixels share a sample by a shift of 1, and four by a shift of 2.
    const int nearest = pixel >> sharing / 2;
    const int other = min(max(nearest + pixel % 2 * 2 - 1, 0), (pixels - 1) / 2);
    return {nearest, sharing == 2 ? other : nearest};
}

/// The sixteenths to add before rounding down. They alternate, so that the errors cancel.
__device__ __forceinline__ int chromaBias(const PictureJob& job, int x, int y)
{
    if (job.chromaX == job.chromaY)
        return 8 - x % 2;
    return 4 + 4 * ((job.chromaX == 2 ? x : y) % 2);
}

__device__ __forceinline__ uint8_t withChroma(int luma, int fixedPointChroma)
{
    return min(max(luma + ((fixedPointChroma + (1 << 15)) >> 16), 0), 255);
}

template <Source From>
__device__ __forceinline__ Pixel storedPixel(const PictureJob& job, int x, int y)
{
    if constexpr (From == Source::Interleaved)
        return loadAligned<Pixel, 1>(job.planes[0].row(y) + x * kColorComponents);
    const auto luma = loadAt<uint8_t>(job.planes[0].row(y), x);
    if constexpr (From == Source::Gray)
        return {{luma, luma, luma}};
    const ChromaTaps across = chromaTaps(x, job.cols, job.chromaX);
    const ChromaTaps down = chromaTaps(y, job.rows, job.chromaY);
    const auto chroma = [&](const Plane& plane) {
        const auto inRow = [&](int row) {
            return 3 * loadAt<uint8_t>(plane.row(row), across.nearest) +
                   loadAt<uint8_t>(plane.row(row), across.other);
        };
        return ((3 * inRow(down.nearest) + inRow(down.other) + chromaBias(job, x, y)) >> 4) - 128;
    };
    const int cb = chroma(job.planes[1]);
    const int cr = chroma(job.planes[2]);
    // These are JFIF's factors 1.772, 0.34414, 0.71414 and 1.402.
    const uint8_t blue = withChroma(luma, 116130 * cb);
    const uint8_t green = withChroma(luma, -22554 * cb - 46802 * cr);
    const uint8_t red = withChroma(luma, 91881 * cr);
    return {{job.rgb ? red : blue, green, job.rgb ? blue : red}};
}

template <Source From, int Channels>
__device__ __forceinline__ void writeTile(const PictureJob& job)
{
    const Image& image = job.image;
    const int tile = blockIdx.x - job.firstTile;
    const int tilesAcross = (image.cols - 1) / PictureJob::kTileSide + 1;
    const int left = tile % tilesAcross * PictureJob::kTileSide + threadX() * kRun;
    const int top = tile / tilesAcross * PictureJob::kTileSide;
    const int bottom = left < image.cols ? min(top + PictureJob::kTileSide, image.rows) : top;
    for (int row = top + threadY(); row < bottom; row += kBlockHeight) {
        const int y = job.flipsDown ? image.rows - 1 - row : row;
        Array<uint8_t, kRun * Channels> run;
#pragma unroll
        for (int i = 0; i < kRun; ++i) {
            const int column = min(left + i, image.cols - 1);
            const int x = job.flipsAcross ? image.cols - 1 - column : column;
            const Pixel pixel =
                storedPixel<From>(job, job.transposes ? y : x, job.transposes ? x : y);
#pragma unroll
            for (int channel = 0; channel < Channels; ++channel)
                run[i * Channels + channel] = pixel[channel];
        }
        storeBytesWithinRow<kRun * Channels>(image.row(row), left * Channels, image.cols * Channels,
                                             sameBits<Words<kRun * Channels>>(run));
    }
}

__global__ void __launch_bounds__(kBlockWidth* kBlockHeight) pictureKernel(const TiledJobs list)
{
    waitForPreviousKernel();
    const auto job = jobOfTile<PictureJob>(list);
    if (job.source == Source::YCbCr)
        writeTile<Source::YCbCr, kColorComponents>(job);
    else if (job.source == Source::Interleaved)
        writeTile<Source::Interleaved, kColorComponents>(job);
    else if (job.channels == 1)
        writeTile<Source::Gray, 1>(job);
    else
        writeTile<Source::Gray, kColorComponents>(job);
}

} // namespace

cudaError_t launchPictures(const TiledJobs& pictures, cudaStream_t stream)
{
    // It follows a wait for another stream, and not a kernel that it could overlap.
    const LaunchShape shape{dim3(pictures.tiles), dim3(kBlockWidth, kBlockHeight), 0};
    return launch<pictureKernel>(withoutOverlap(shape), stream, pictures);
}

} // namespace cv::warpcv::detail
