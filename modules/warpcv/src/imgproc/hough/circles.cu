// SPDX-License-Identifier: Apache-2.0
// The kernels of the Hough gradient method for circles.
#include "device/sampling/gradients.cuh"
#include "imgproc/hough/voting.cuh"

namespace cv::warpcv::detail {
namespace {

using namespace device;

constexpr int kFractionBits = 10;
constexpr int kScanRun = 32;

__device__ __forceinline__ int toFixed(float cells, float divisor = 1)
{
    return __float2int_rn(cells * (1 << kFractionBits) / divisor);
}

/// Each edge pixel votes for centres along its gradient, in both directions, up to the maximum
/// radius or the accumulator's border.
__global__ void __launch_bounds__(kVoteThreads)
    centreVotesKernel(const __grid_constant__ CircleSpace space)
{
    waitForPreviousKernel();
    forEachItem<PackedPoint>(space.edges.points, [&](PackedPoint point) {
        const float2 gradient = gradientAt(space.edges.gradients, point.x(), point.y());
        const float length = sqrtf(gradient.x * gradient.x + gradient.y * gradient.y);
        const int x = toFixed(static_cast<float>(point.x()) * space.cellsPerPixel);
        const int y = toFixed(static_cast<float>(point.y()) * space.cellsPerPixel);
        for (int direction = -1; direction <= 1; direction += 2) {
            const int stepX = direction * toFixed(gradient.x * space.cellsPerPixel, length);
            const int stepY = direction * toFixed(gradient.y * space.cellsPerPixel, length);
            int radius = space.minRadius;
            while (radius <= space.maxRadius &&
                   voteAt(space.votes, (x + radius * stepX) >> kFractionBits,
                          (y + radius * stepY) >> kFractionBits))
                ++radius;
        }
    });
}

struct RadiusJob {
    RadiusSearch search;
    List found;
};

/// A block makes the histogram of radii for one centre, and appends its peaks. It reads only the
/// edges near that centre.
__global__ void __launch_bounds__(kVoteThreads) radiiKernel(const __grid_constant__ RadiusJob job)
{
    const CircleSpace& space = job.search.space;
    const Image& edges = space.edges.edges;
    const int radii = space.maxRadius - space.minRadius + 1;
    const SharedBins bins(radii);
    waitForPreviousKernel();
    const auto centre = loadAt<float2>(job.search.centres, blockIdx.x);
    const int halfSide = space.maxRadius + 1;
    const int left = (__float2int_rd(centre.x) - halfSide) & -kScanRun;
    const Window near =
        Window{left, __float2int_rd(centre.y) - halfSide, 2 * halfSide + kScanRun, 2 * halfSide + 1}
            .clippedTo(edges);
    const int runs = (near.cols + kScanRun - 1) / kScanRun;
    for (int i = threadX(); runs > 0 && i < runs * near.rows; i += kVoteThreads) {
        const int x = near.left + i % runs * kScanRun;
        const int y = near.top + i / runs;
        forEachBit(selectByMask<kScanRun>({edges, 1}, x, y, edges.cols), [&](int bit) {
            const float dx = centre.x - static_cast<float>(x + bit);
            const float dy = centre.y - static_cast<float>(y);
            const float beyond =
                sqrtf(__fmaf_rn(dx, dx, __fmul_rn(dy, dy))) - static_cast<float>(space.minRadius);
            if (beyond >= 0 && beyond <= static_cast<float>(radii - 1))
                bins.vote(__float2int_rn(beyond));
        });
    }
    __syncthreads();
    for (int bin = threadX(); bin < radii; bin += kVoteThreads) {
        constexpr int kBits = RadiusSearch::kRadiusBits;
        const unsigned votes = bins[bin];
        if (votes >= static_cast<unsigned>(job.search.minVotes) && votes > bins[bin - 1] &&
            votes >= bins[bin + 1])
            append(job.found, keyOf(~blockIdx.x, min(votes, UINT32_MAX >> kBits) << kBits | bin));
    }
}

} // namespace

cudaError_t launchCentreVotes(const CircleSpace& space, cudaStream_t stream)
{
    return launch<centreVotesKernel>(shapeForList(space.edges.points), stream, space);
}

cudaError_t launchFindRadii(const RadiusSearch& search, const List& found, cudaStream_t stream)
{
    const int radii = search.space.maxRadius - search.space.minRadius + 1;
    return launch<radiiKernel>({dim3(search.count), dim3(kVoteThreads), radii * sizeof(unsigned)},
                               stream, RadiusJob{search, found});
}

} // namespace cv::warpcv::detail
