// SPDX-License-Identifier: Apache-2.0
// copyMakeBorder's kernels. Stores are aligned to the output, and the loaded bytes are shifted to
// match.
#include "arithm/layout/layout_launch.hpp"
#include "device/access/selection.cuh"
#include "device/core/dependent_launch.cuh"
#include "device/core/threads.cuh"
#include "device/fusion/sampler_stages.cuh"
#include "runtime/device_facts.hpp"
#include "runtime/launch.cuh"
#include "runtime/visit_sizes.hpp"

namespace cv::warpcv::detail {
namespace {

using namespace device;

constexpr int kThreads = 256;
constexpr int kRun = 32;

/// Horizontal positions are in bytes. The content is the part of the output that copies the source.
struct BorderJob {
    Image src, dst;
    Frame frame;
    int pixelBytes;
    int contentBegin, contentBytes, rowBytes;
    int contentRuns; ///< How many threads of a row copy a run. The others copy one Unit each.
};

struct Place {
    unsigned y;
    int thread;
    int sourceRow; ///< -1 in a constant border.
    uint8_t* row;

    __device__ explicit Place(const BorderJob& job)
        : y(tileY() * blockDim.y + threadIdx.y),
          thread(static_cast<int>(blockIdx.x) * blockWidth() + threadX()),
          sourceRow(
              borderIndex(job.frame.border, static_cast<int>(y) - job.frame.top, job.src.rows)),
          row(job.dst.row(y))
    {
    }
};

__global__ void __launch_bounds__(kThreads) constantKernel(const __grid_constant__ BorderJob job)
{
    const Place place(job);
    const int x = place.thread * kRun - alignmentShiftOf<1>(place.row);
    const int from = x - job.contentBegin;
    const auto content =
        place.sourceRow < 0 ? 0 : selectRange<kRun>(-from, job.contentBytes - from);
    waitForPreviousKernel();
    if (place.y >= static_cast<unsigned>(job.dst.rows) || x >= job.rowBytes)
        return;
    Words<kRun> words{};
    if (content != 0)
        words = loadBytes<kRun>(job.src.row(place.sourceRow), from, job.contentBytes).words();
    if (content != kWholeRun<kRun>)
        words = blend<uint8_t, kRun>(content, words, patternAt<kRun>(job.frame.constant, x));
    storeWithinRow<uint8_t, kRun>(place.row, x, job.rowBytes, words);
}

/// Runs stay this many bytes inside the content, because an unaligned load reads beyond its run.
constexpr int kMargin = 16;

template <class Unit>
__global__ void __launch_bounds__(kThreads) repeatingKernel(const __grid_constant__ BorderJob job)
{
    const Place place(job);
    const int earliest = job.contentBegin + kMargin;
    const int runsBegin = earliest + (16 - alignmentShiftOf<1>(place.row + earliest)) % 16;
    const uint8_t* source = job.src.row(place.sourceRow);
    waitForPreviousKernel();
    if (place.y >= static_cast<unsigned>(job.dst.rows))
        return;
    if (place.thread < job.contentRuns) {
        const int x = runsBegin + place.thread * kRun;
        return storeAligned(
            place.row + x, loadBytes<kRun>(source, x - job.contentBegin, job.contentBytes).words());
    }
    int x = (place.thread - job.contentRuns) * static_cast<int>(sizeof(Unit));
    x += x < runsBegin ? 0 : job.contentRuns * kRun;
    if (x >= job.rowBytes)
        return;
    const int pixel = x / job.pixelBytes;
    const int sourcePixel = borderIndex(job.frame.border, pixel - job.frame.left, job.src.cols);
    store(place.row + x, load<Unit>(source + (x + (sourcePixel - pixel) * job.pixelBytes)));
}

/// The light kernel, with a thread for each pixel.
template <class Unit, int Channels>
__global__ void __launch_bounds__(kThreads)
    borderPixelsKernel(const __grid_constant__ BorderJob job)
{
    using Pixel = Array<Unit, Channels>;
    const Place place(job);
    const int x = borderIndex(job.frame.border, place.thread - job.frame.left, job.src.cols);
    waitForPreviousKernel();
    if (place.y >= static_cast<unsigned>(job.dst.rows) || place.thread >= job.dst.cols)
        return;
    const auto pixel =
        (x | place.sourceRow) < 0
            ? sameBits<Pixel>(job.frame.constant)
            : loadAligned<Pixel, sizeof(Unit)>(job.src.row(place.sourceRow) + x * sizeof(Pixel));
    storeAligned<Pixel, sizeof(Unit)>(place.row + place.thread * sizeof(Pixel), pixel);
}

void offerBorder(const PixelLaunch& launch, const Frame& frame)
{
    const Image& src = launch.src;
    Stage stage(StageKind::Border);
    stage.addOutput({launch.dst, launch.depth}, launch.dst.cols * launch.channels, launch.dst.rows);
    visitConstant<1, 2, 4>(std::min(1 << sizeShift(launch.depth), 4), [&](auto bytes) {
        offer(stage,
              BorderStage<decltype(bytes)::value>{
                  {src}, src.cols, src.rows, frame.left, frame.top, frame.border, frame.constant});
        return cudaSuccess;
    });
}

} // namespace

cudaError_t launchBorder(const PixelLaunch& launch, const Frame& frame)
{
    if (isRecording())
        offerBorder(launch, frame);
    const int pixelBytes = launch.pixelBytes();
    const int contentBytes = launch.src.cols * pixelBytes;
    const BorderJob job{launch.src,
                        launch.dst,
                        frame,
                        pixelBytes,
                        frame.left * pixelBytes,
                        contentBytes,
                        launch.dst.cols * pixelBytes,
                        std::max(contentBytes - 2 * kMargin - 15, 0) / kRun};
    constexpr double kLightWaves = 2;
    if (suitsLightKernel(1.0 * launch.dst.cols * launch.dst.rows, kLightWaves))
        return visitPixelLayout(launch.depth, launch.channels, [&](auto unit, auto channels) {
            return detail::launch<borderPixelsKernel<decltype(unit), channels()>>(
                shapeForRuns(launch.dst.cols, launch.dst.rows, kThreads), launch.stream, job);
        });
    if (frame.border == Border::Constant) {
        const int runs = runsToCover(job.rowBytes, kRun, launch.dst.alignment());
        return detail::launch<constantKernel>(shapeForRuns(runs, launch.dst.rows, kThreads),
                                              launch.stream, job);
    }
    const auto alignment = static_cast<int>((launch.src.alignment() | launch.dst.alignment()) % 4);
    return visitConstant<1, 2, 4>(accessWidth(pixelBytes | alignment | 4), [&](auto bytes) {
        constexpr int kUnit = decltype(bytes)::value;
        const int threads = job.contentRuns + (job.rowBytes - job.contentRuns * kRun) / kUnit;
        return detail::launch<repeatingKernel<Word<kUnit>>>(
            shapeForRuns(threads, launch.dst.rows, kThreads), launch.stream, job);
    });
}

} // namespace cv::warpcv::detail
