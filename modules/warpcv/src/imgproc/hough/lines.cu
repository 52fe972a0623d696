// SPDX-License-Identifier: Apache-2.0
// The kernels that list an image's non-zero pixels, vote for lines and write out the results.
#include "device/core/rounding.cuh"
#include "imgproc/hough/voting.cuh"
#include "imgproc/tuning.hpp"

namespace cv::warpcv::detail {
namespace {

using namespace device;

constexpr int kPointRun = 32;
constexpr int kLineThreads = 512;
constexpr int kPointsPerLoad = 4;

struct PointsJob {
    Image image;
    List points;
};

__global__ void __launch_bounds__(kVoteThreads) pointsKernel(const __grid_constant__ PointsJob job)
{
    const int x = (static_cast<int>(blockIdx.x) * blockWidth() + threadX()) * kPointRun;
    const int y = static_cast<int>(tileY()) * blockHeight() + threadY();
    waitForPreviousKernel();
    const uint32_t bits = x < job.image.cols && y < job.image.rows
                              ? selectByMask<kPointRun>({job.image, 1}, x, y, job.image.cols)
                              : 0;
    appendEach(job.points, bits, [&](int bit) { return PackedPoint::at(x + bit, y); });
}

struct LineJob {
    LineSpace space;
    List points;
    int bins; ///< Enough shared bins for any one angle, or 0 to vote in global memory.
};

/// A block takes one angle, and a share of the points.
template <bool InSharedMemory>
__global__ void __launch_bounds__(kLineThreads) lineVotesKernel(const __grid_constant__ LineJob job)
{
    const LineSpace& space = job.space;
    const auto angle = static_cast<int>(blockIdx.x);
    const float perPixel = 1 / space.rho;
    const float across = __fmul_rn(cosf(space.angleOf(angle)), perPixel);
    const float down = __fmul_rn(sinf(space.angleOf(angle)), perPixel);
    const auto distanceOf = [=](int x, int y) {
        return __float2int_rn(__fmaf_rn(wholeToFloat(x), across, __fmul_rn(wholeToFloat(y), down)));
    };
    // Rounding is monotonic, so this corner of the image has the minimum distance.
    const int nearest =
        distanceOf(across < 0 ? space.image.cols - 1 : 0, down < 0 ? space.image.rows - 1 : 0);
    const int middle = (space.votes.cols - 1) / 2;
    const SharedBins bins(job.bins);
    const auto vote = [&](PackedPoint point) {
        const int distance = distanceOf(point.x(), point.y());
        if constexpr (InSharedMemory)
            SharedBins::voteWithin(distance - nearest);
        else
            voteAt(space.votes, distance + middle, angle);
    };
    waitForPreviousKernel();
    const unsigned length = lengthOf(job.points);
    const unsigned own = blockIdx.y * kLineThreads + threadIdx.x;
    for (unsigned i = own; i < length / kPointsPerLoad; i += gridDim.y * kLineThreads) {
        for (const PackedPoint point :
             loadAt<Pack<PackedPoint, kPointsPerLoad>>(job.points.items(), i).elements)
            vote(point);
    }
    if (own < length % kPointsPerLoad)
        vote(loadAt<PackedPoint>(job.points.items(), length - 1 - own));
    bins.addTo(space.votes, angle, nearest + middle);
}

__global__ void __launch_bounds__(kVoteThreads)
    reportLinesKernel(const __grid_constant__ LineReport report)
{
    const int index = static_cast<int>(blockIdx.x) * blockWidth() + threadX();
    waitForPreviousKernel();
    if (index >= report.rows.cols)
        return;
    const Peak peak(loadAt<Key>(report.keys, index), report.space.votes.cols);
    storeAt(report.rows.row(0), 2 * index, report.space.distanceOf(peak.x));
    storeAt(report.rows.row(0), 2 * index + 1, report.space.angleOf(peak.y));
    storeAt(report.rows.row(1), index, peak.votes);
    storeAt(report.rows.row(1), report.rows.cols + index, 0);
}

} // namespace

cudaError_t launchListPoints(const Image& image, const List& points, cudaStream_t stream)
{
    return launch<pointsKernel>(shapeForRuns(std::max(divideUp(image.cols, kPointRun), kWarpLanes),
                                             image.rows, kVoteThreads),
                                stream, PointsJob{image, points});
}

cudaError_t launchLineVotes(const LineSpace& space, const List& points, cudaStream_t stream)
{
    const int shares =
        tuning::houghBlocksPerAngle(points.capacity, space.votes.rows, kLineThreads, deviceFacts());
    LaunchShape shape{dim3(space.votes.rows, shares), dim3(kLineThreads), 0};
    const double bins = std::hypot(space.image.cols, space.image.rows) / space.rho + 3;
    if (bins > kMaxSharedBins)
        return launch<lineVotesKernel<false>>(shape, stream, LineJob{space, points, 0});
    const LineJob job{space, points, static_cast<int>(bins)};
    shape.sharedBytes = job.bins * sizeof(unsigned);
    return launch<lineVotesKernel<true>>(shape, stream, job);
}

cudaError_t launchReportLines(const LineReport& report, cudaStream_t stream)
{
    return launch<reportLinesKernel>(shapeForItems(report.rows.cols, kVoteThreads), stream, report);
}

} // namespace cv::warpcv::detail
