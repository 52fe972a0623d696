// SPDX-License-Identifier: Apache-2.0
// The three rounds of votes in Guil's method: for an angle, for a scale at that angle, and for a
// place.
#include "hough/angles.cuh"

namespace cv::warpcv::detail {
namespace {

using namespace device;

/// Blocks that share one level's pairs of the template.
constexpr int kTemplateShares = 8;

__device__ __forceinline__ bool agree(const PointPair& templ, const PointPair& image, Turn turn)
{
    return withinTurn(image.angle - (templ.angle + turn.angle)) <= turn.tolerance;
}

__device__ __forceinline__ int binOf(const Binning& bins, float value)
{
    return value >= bins.least && value <= bins.most
               ? __float2int_rn((value - bins.least) * (1 / bins.step))
               : -1;
}

struct AngleVote {
    Binning bins;

    __device__ void operator()(const PointPair& templ, const PointPair& image,
                               const SharedBins& counts) const
    {
        counts.vote(binOf(bins, withinTurn(image.angle - templ.angle)));
    }
};

struct ScaleVote {
    Binning bins;
    Turn turn;

    __device__ void operator()(const PointPair& templ, const PointPair& image,
                               const SharedBins& counts) const
    {
        if (agree(templ, image, turn))
            counts.vote(binOf(bins, image.distance / templ.distance));
    }
};

struct PlaceVote {
    Binning bins; ///< None.
    Pose pose;

    /// Both points must put the centre in about the same cell.
    __device__ void operator()(const PointPair& templ, const PointPair& image,
                               const SharedBins& /*counts*/) const
    {
        if (!agree(templ, image, pose.turn))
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
        const auto [cosine, sine] = pose.rotation;
        return make_float2(
            (static_cast<float>(image.x()) - (cosine * x - sine * y)) * pose.cellsPerPixel,
            (static_cast<float>(image.y()) - (sine * x + cosine * y)) * pose.cellsPerPixel);
    }
};

template <class Vote>
struct MeetingJob {
    PairMeeting meeting;
    Vote vote;
};

/// A block takes one level. A thread holds a pair of the image, and meets a share of the
/// template's.
template <class Vote>
__global__ void __launch_bounds__(kVoteThreads)
    meetingKernel(const __grid_constant__ MeetingJob<Vote> job)
{
    const PairMeeting& meeting = job.meeting;
    waitForPreviousKernel();
    const auto ofTemplate = loadAt<LevelRange>(meeting.templ.ranges, blockIdx.x);
    const auto ofImage = loadAt<LevelRange>(meeting.image.ranges, blockIdx.x);
    if (blockIdx.y >= ofTemplate.count)
        return;
    const SharedBins counts(job.vote.bins.votes.cols);
    for (unsigned i = threadIdx.x; i < ofImage.count; i += kVoteThreads) {
        const auto seen = loadAt<PointPair>(meeting.image.items, ofImage.first + i);
        for (unsigned k = blockIdx.y; k < ofTemplate.count; k += kTemplateShares)
            job.vote(loadAt<PointPair>(meeting.templ.items, ofTemplate.first + k), seen, counts);
    }
    counts.addTo(job.vote.bins.votes, 0);
}

template <class Vote>
cudaError_t launchMeeting(const PairMeeting& meeting, const Vote& vote, cudaStream_t stream)
{
    return launch<meetingKernel<Vote>>({dim3(meeting.templ.levels + 1, kTemplateShares),
                                        dim3(kVoteThreads),
                                        vote.bins.votes.cols * sizeof(unsigned)},
                                       stream, MeetingJob<Vote>{meeting, vote});
}

} // namespace

cudaError_t launchAngleVotes(const PairMeeting& meeting, const Binning& bins, cudaStream_t stream)
{
    return launchMeeting(meeting, AngleVote{bins}, stream);
}

cudaError_t launchScaleVotes(const PairMeeting& meeting, Turn turn, const Binning& bins,
                             cudaStream_t stream)
{
    return launchMeeting(meeting, ScaleVote{bins, turn}, stream);
}

cudaError_t launchPlaceVotes(const PairMeeting& meeting, const Pose& pose, cudaStream_t stream)
{
    return launchMeeting(meeting, PlaceVote{{}, pose}, stream);
}

} // namespace cv::warpcv::detail
