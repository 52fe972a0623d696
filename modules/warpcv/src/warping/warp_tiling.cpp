// SPDX-License-Identifier: Apache-2.0
// The numbers here come from `warpcv_perf --shapes` on an H200.
#include "device/access_width.hpp"
#include "device/resample_args.hpp"
#include "runtime/overrides.hpp"
#include "runtime/per_device.hpp"
#include "warping/warp_kernels.hpp"

#include <opencv2/core/types.hpp>

#include <algorithm>
#include <cmath>

namespace cv::warpcv::detail {
namespace {

using device::GatherJob;
using device::Positions;

/// The kernel finds a tap's place with float arithmetic, which is exact below this.
constexpr int kMaxStagedSide = 1 << 22;

constexpr double kMostSharedBytes = 32 << 10;

/// Beyond this many source pixels for each output pixel, most of a copy would go unread.
constexpr double kMostStagedPixels = 4;

/// The size of the box around the source of a tile at (x, y).
Size2d sourceExtent(const Positions& positions, double x, double y, Size tile)
{
    const float* m = positions.matrix;
    const double w = m[6] * x + m[7] * y + m[8];
    const auto extent = [&](const float* row) {
        const double position = (row[0] * x + row[1] * y + row[2]) / w;
        return (std::abs(row[0] - position * m[6]) * tile.width +
                std::abs(row[1] - position * m[7]) * tile.height) /
               std::abs(w);
    };
    return {extent(m), extent(m + 3)};
}

/// Makes room for the largest tile's source, if that is modest, or else for a typical one's. A tile
/// that needs more reads the image directly.
void reserveStaging(WarpLaunch& launch, Size tile, int pixelBytes)
{
    GatherJob& job = launch.job;
    const Size2d typical = sourceExtent(job.positions, job.dst.cols / 2.0, job.dst.rows / 2.0, tile);
    Size2d largest = typical;
    if (job.positions.kind == Positions::Kind::Perspective) {
        for (const Point corner : {Point(0, 0), Point(0, 1), Point(1, 0), Point(1, 1)}) {
            const Size2d extent = sourceExtent(job.positions, corner.x * job.dst.cols,
                                               corner.y * job.dst.rows, tile);
            largest = {std::max(largest.width, extent.width), std::max(largest.height, extent.height)};
        }
    }
    for (const Size2d extent : {largest, typical}) {
        const Size2d window = extent + Size2d(launch.taps + 2, launch.taps + 2);
        const bool pays = overrides().staged.value_or(extent.area() <= kMostStagedPixels * tile.area());
        if (!pays || !((window.width * pixelBytes + 64) * window.height <= kMostSharedBytes))
            continue;
        // An odd number of chunks, so that the rows under a warp start in different banks.
        job.stagingStep = device::stagingStep(static_cast<int>(window.width) * pixelBytes) | device::kStagingChunk;
        job.stagingRows = static_cast<int>(window.height);
        // The last pixel may be read with the word after it.
        launch.shape.sharedBytes = job.stagingStep * job.stagingRows + device::kStagingChunk;
        return;
    }
}

} // namespace

bool planGather(WarpLaunch& launch)
{
    GatherJob& job = launch.job;
    const Overrides& forced = overrides();
    const int elementBytes = CV_ELEM_SIZE1(launch.depth);
    const int pixelBytes = elementBytes * job.channels;
    const bool specialised =
        (launch.depth == CV_8U || launch.depth == CV_32F) && job.channels != 2 && !forced.genericKernels &&
        (job.src.alignment() | job.dst.alignment()) % device::accessWidth(pixelBytes) == 0;
    const int run = device::gatherRunLength(elementBytes, specialised ? job.channels : 0, launch.taps);
    const bool fromMatrix = job.positions.kind == Positions::Kind::Affine ||
                            job.positions.kind == Positions::Kind::Perspective;
    const bool canStage = specialised && fromMatrix && std::max(job.src.cols, job.src.rows) < kMaxStagedSide;

    const double waves = static_cast<double>(job.dst.cols) * job.dst.rows / run / std::max(residentThreads(), 1);
    const int mostRows = canStage ? 8 : 2;
    int rows = 1;
    while (rows < mostRows && rows < waves)
        rows *= 2;
    job.rowsPerThread = forced.rowsPerThread != 0 ? forced.rowsPerThread : rows;
    job.wideStores = job.dst.alignment() % device::accessWidth(run * pixelBytes) == 0;

    const Size planned = run == 4 ? Size(16, 8) : Size(32, 4);
    const Size block = forced.blockWidth != 0 ? Size(forced.blockWidth, forced.blockHeight) : planned;
    const Size tile(block.width * run, block.height * job.rowsPerThread);
    launch.shape = {gridOf(divideUp(job.dst.cols, tile.width), divideUp(job.dst.rows, tile.height)),
                    dim3(block.width, block.height), 0};
    if (canStage)
        reserveStaging(launch, tile, pixelBytes);
    return specialised;
}

} // namespace cv::warpcv::detail
