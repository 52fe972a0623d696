// SPDX-License-Identifier: Apache-2.0
// The generalised Hough kernels that work on single edge pixels: listing their gradient angles, and
// Ballard's voting.
#include "imgproc/hough/angles.cuh"

namespace cv::warpcv::detail {
namespace {

using namespace device;

struct OrientJob {
    EdgePoints edges;
    List found;
};

__global__ void __launch_bounds__(kVoteThreads) orientKernel(const __grid_constant__ OrientJob job)
{
    waitForPreviousKernel();
    forEachOriented(job.edges, [&](PackedPoint point, float angle) {
        append(job.found, keyOf(~point.bits, __float_as_uint(angle)));
    });
}

__global__ void __launch_bounds__(kVoteThreads)
    ballardKernel(const __grid_constant__ BallardJob job)
{
    waitForPreviousKernel();
    forEachOriented(job.edges, [&](PackedPoint point, float angle) {
        const auto range = loadAt<LevelRange>(
            job.offsets.ranges, __float2int_rn(angle * job.offsets.levelsPerRadian()));
        for (unsigned i = 0; i < range.count; ++i) {
            const auto offset = loadAt<float2>(job.offsets.items, range.first + i);
            voteAt(job.votes,
                   __float2int_rn((static_cast<float>(point.x()) - offset.x) * job.cellsPerPixel),
                   __float2int_rn((static_cast<float>(point.y()) - offset.y) * job.cellsPerPixel));
        }
    });
}

} // namespace

cudaError_t launchOrientPoints(const EdgePoints& edges, const List& found, cudaStream_t stream)
{
    return launch<orientKernel>(shapeForList(edges.points), stream, OrientJob{edges, found});
}

cudaError_t launchBallardVotes(const BallardJob& job, cudaStream_t stream)
{
    return launch<ballardKernel>(shapeForList(job.edges.points), stream, job);
}

} // namespace cv::warpcv::detail
