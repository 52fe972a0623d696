// SPDX-License-Identifier: Apache-2.0
#include "runtime/launch_shape.hpp"
#include "stereo/semi_global/semi_global_args.hpp"
#include "stereo/stereo_call.hpp"

#include "device/core/warp_size.hpp"

namespace cv::warpcv::detail {
namespace {

using namespace device;

void checkSettings(const Caller& caller, const SemiGlobalSettings& settings)
{
    // The output has 16 bits.
    constexpr int kRange = (INT16_MAX + 1) / kSubpixelSteps;
    requireMultipleOf(caller, settings.numDisparities, 16, kSgmMaxDisparities, "numDisparities");
    requireWithin(caller, settings.minDisparity, 1 - kRange, kRange - settings.numDisparities,
                  "minDisparity");
    requireWithin(caller, settings.P1, 0, INT_MAX, "P1");
    requireWithin(caller, settings.P2, 0, kSgmMaxPenalty, "P2");
    requireWithin(caller, settings.uniquenessRatio, -100, 100, "uniquenessRatio");
    if (settings.mode != SemiGlobalSettings::kFourPaths &&
        settings.mode != SemiGlobalSettings::kEightPaths)
        caller.fail(Error::StsBadFlag, "mode must be StereoSGBM::MODE_HH4 or MODE_HH");
}

SemiGlobalJob jobFor(const SemiGlobalSettings& settings, Size size)
{
    SemiGlobalJob job{};
    job.cols = size.width;
    job.rows = size.height;
    job.minDisparity = settings.minDisparity;
    job.disparities = settings.numDisparities;
    // A short run makes many threads, which the few paths of an image need to fill the GPU.
    job.run = std::max(8, nextPowerOfTwo(divideUp(job.disparities, kWarpLanes), INT_MAX));
    job.lanes = std::max(4, nextPowerOfTwo(divideUp(job.disparities, job.run), kWarpLanes));
    job.paths = settings.mode == SemiGlobalSettings::kFourPaths ? 4 : 8;
    job.groups = kPathThreads / job.lanes;
    // A path's cost is at most its pixel's plus the large penalty.
    job.hasWideCosts = kMaxCensusCost + settings.P2 > UINT8_MAX;
    job.runBytes = job.run * (job.hasWideCosts ? 2 : 1);
    job.pixelBytes = divideUp(job.disparities, job.run) * job.runBytes;
    job.volumeBytes = static_cast<size_t>(size.area()) * job.pixelBytes;
    job.smallPenalties = std::min(settings.P1, settings.P2) * kBothHalves;
    job.largePenalties = settings.P2 * kBothHalves;
    job.uniqueness = static_cast<float>(100 - settings.uniquenessRatio) / 100;
    return job;
}

} // namespace

void StereoMethods::compute(const SemiGlobalSettings& settings, InputArray left, InputArray right,
                            OutputArray disparity, Stream& stream) const
{
    Call call("warpcv::StereoSGM::compute", handleOf(stream));
    checkSettings(call, settings);
    StereoPair pair(call, left, right, anyOf(CV_8U, CV_16U), anyOf(1), disparity, CV_16SC1);
    SemiGlobalJob job = jobFor(settings, pair.size());

    StereoMemory memory;
    memory.add(job.volumes, (job.paths - 1) * job.volumeBytes);
    memory.add(job.checkpoints, job.checkpointOffset(0, job.rows));
    for (Plane& census : job.census)
        memory.add(census, {job.censusMargin() + job.censusEnd(), job.rows}, sizeof(uint32_t));
    memory.add(job.leftWinners, pair.size(), sizeof(uint16_t));
    memory.add(job.rightWinners, pair.size(), sizeof(uint32_t));
    memory.allocate(call, *reservation_);

    const StereoImages images{{viewOf(pair.left()), viewOf(pair.right())},
                              pair.left().depth() == CV_8U};
    call.check(launchCensus(job, images, call.stream()));
    call.check(launchPaths(job, call.stream()));
    call.check(launchWinners(job, call.stream()));
    call.check(launchConsistency(job, images, viewOf(pair.disparity()), call.stream()));
    pair.commit();
}

} // namespace cv::warpcv::detail
