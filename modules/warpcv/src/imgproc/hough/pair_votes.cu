// SPDX-License-Identifier: Apache-2.0
// The three rounds of voting in Guil's method: for an angle, for a scale at that angle, and for a
// position.
#include "imgproc/hough/angles.cuh"

namespace cv::warpcv::detail {
namespace {

using namespace device;

/// The number of blocks that share the template's pairs on one level.
constexpr int kTemplateShares = 8;

__device__ __forceinline__ bool agree(const PointPair& templ, const PointPair& image,
                                      PairRotation rotation)
{
    return wrapAngle(image.angle - (templ.angle + rotation.angle)) <= rotation.tolerance;
}

__device__ __forceinline__ int binOf(const Binning& bins, float value)
{
    return value >= bins.minValue && value <= bins.maxValue
               ? __float2int_rn((value - bins.minValue) * (1 / bins.binWidth))
               : -1;
}

struct AngleVote {
    Binning bins;

    __device__ void operator()(const PointPair& templ, const PointPair& image,
                               const SharedBins& counts) const
    {
        counts.vote(binOf(bins, wrapAngle(image.angle - templ.angle)));
    }
};

struct ScaleVote {
    Binning bins;
    PairRotation rotation;

    __device__ void operator()(const PointPair& templ, const PointPair& image,
                               const SharedBins& counts) const
    {
        if (agree(templ, image, rotation))
            counts.vote(binOf(bins, image.distance / templ.distance));
    }
};

struct PositionVote {
    Binning bins; ///< Empty, since positions are counted in global memory.
    Pose pose;

    /// Both points must put the centre in about the same cell.
    __device__ void operator()(const PointPair& templ, const PointPair& image,
                               const SharedBins& /*counts*/) const
    {
        if (!agree(templ, image, pose.rotation))
            return;
        const float2 cell = centreBy(templ.first, image.first);
        const float2 other = centreBy(templ.second, image.second);
        if (fabsf(cell.x - other.x) <= 1 && fabsf(cell.y - other.y) <= 1 && cell.x >= 0 &&
            cell.y >= 0)
            voteAt(pose.votes, __float2int_rn(cell.x), __float2int_rn(cell.y));
    }

private:
    __device__ float2 centreBy(PackedPoint templ, PackedPoint image) const
    {
        const float x = static_cast<float>(templ.x()) - pose.centre.x;
        const float y = static_cast<float>(templ.y()) - pose.centre.y;
        const auto [cosine, sine] = pose.scaledRotation;
        return make_float2(
            (static_cast<float>(image.x()) - (cosine * x - sine * y)) * pose.cellsPerPixel,
            (static_cast<float>(image.y()) - (sine * x + cosine * y)) * pose.cellsPerPixel);
    }
};

template <class Vote>
struct PairVotesJob {
    PairTables tables;
    Vote vote;
};

/// A block works on one level. Each thread holds a pair of the image, and compares it with the
/// block's share of the template's pairs.
template <class Vote>
__global__ void __launch_bounds__(kVoteThreads)
    pairVotesKernel(const __grid_constant__ PairVotesJob<Vote> job)
{
    const PairTables& tables = job.tables;
    waitForPreviousKernel();
    const auto ofTemplate = loadAt<LevelRange>(tables.templ.ranges, blockIdx.x);
    const auto ofImage = loadAt<LevelRange>(tables.image.ranges, blockIdx.x);
    if (blockIdx.y >= ofTemplate.count)
        return;
    const SharedBins counts(job.vote.bins.votes.cols);
    for (unsigned i = threadIdx.x; i < ofImage.count; i += kVoteThreads) {
        const auto seen = loadAt<PointPair>(tables.image.items, ofImage.first + i);
        for (unsigned k = blockIdx.y; k < ofTemplate.count; k += kTemplateShares)
            job.vote(loadAt<PointPair>(tables.templ.items, ofTemplate.first + k), seen, counts);
    }
    counts.addTo(job.vote.bins.votes, 0);
}

template <class Vote>
cudaError_t launchPairVotes(const PairTables& tables, const Vote& vote, cudaStream_t stream)
{
    return launch<pairVotesKernel<Vote>>({dim3(tables.templ.levels + 1, kTemplateShares),
                                          dim3(kVoteThreads),
                                          vote.bins.votes.cols * sizeof(unsigned)},
                                         stream, PairVotesJob<Vote>{tables, vote});
}

} // namespace

cudaError_t launchAngleVotes(const PairTables& tables, const Binning& bins, cudaStream_t stream)
{
    return launchPairVotes(tables, AngleVote{bins}, stream);
}

cudaError_t launchScaleVotes(const PairTables& tables, PairRotation rotation, const Binning& bins,
                             cudaStream_t stream)
{
    return launchPairVotes(tables, ScaleVote{bins, rotation}, stream);
}

cudaError_t launchPositionVotes(const PairTables& tables, const Pose& pose, cudaStream_t stream)
{
    return launchPairVotes(tables, PositionVote{{}, pose}, stream);
}

} // namespace cv::warpcv::detail
