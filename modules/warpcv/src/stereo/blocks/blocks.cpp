// SPDX-License-Identifier: Apache-2.0
#include "arithm/steps.hpp"
#include "stereo/blocks/blocks_args.hpp"
#include "stereo/stereo_call.hpp"

namespace cv::warpcv::detail {
namespace {

using namespace device;

bool hasPrefilter(const BlockSettings& settings)
{
    return settings.preFilterType == BlockSettings::kNormalizedResponse ||
           settings.preFilterType == BlockSettings::kXSobel;
}

void checkSettings(const Caller& caller, const BlockSettings& settings)
{
    requireMultipleOf(caller, settings.numDisparities, kBatchDisparities, kMaxBlockDisparities,
                      "numDisparities");
    if (settings.blockSize < 3 || settings.blockSize > kMaxBlockSize || settings.blockSize % 2 == 0)
        caller.fail(Error::StsOutOfRange,
                    cv::format("blockSize is %d; it must be odd, from 3 to %d", settings.blockSize,
                               kMaxBlockSize));
    if (hasPrefilter(settings))
        requireWithin(caller, settings.preFilterCap, 0, UINT8_MAX, "preFilterCap");
    if (settings.preFilterType == BlockSettings::kNormalizedResponse)
        requireWithin(caller, settings.preFilterSize, 3, kMaxPrefilterSize, "preFilterSize");
}

void queueBlockMatching(const Call& call, const BlockSettings& settings, const StereoPair& pair,
                        ScratchReservation& reservation)
{
    const Size size = pair.size();
    const Plane left = viewOf(pair.left());
    const Plane right = viewOf(pair.right());
    BlocksJob job{
        size.width, size.height, settings.numDisparities, settings.blockSize / 2, {left, right}, {},
        {},         {}};
    if (!job.hasAnswers())
        return queueByteFill(call, pair.disparity(), 0);

    StereoMemory memory;
    memory.add(job.energies[1], size, sizeof(int));
    memory.add(job.winners, size, sizeof(BlockMatch));
    if (settings.uniquenessRatio > 0) {
        memory.add(job.energies[0], size, sizeof(int));
        memory.add(job.rivals, size, sizeof(BlockMatch));
    }
    if (hasPrefilter(settings)) {
        for (Plane& image : job.images)
            memory.add(image, size, 1);
    }
    memory.allocate(call, reservation);

    const PrefilterJob prefilter{{left, right},
                                 {job.images[0], job.images[1]},
                                 size.width,
                                 size.height,
                                 settings.preFilterCap};
    if (settings.preFilterType == BlockSettings::kXSobel)
        call.check(launchSobelPrefilter(prefilter, call.stream()));
    else if (hasPrefilter(settings))
        call.check(launchNormalizingPrefilter(prefilter, settings.preFilterSize, call.stream()));
    call.check(launchEnergies(job, call.stream()));
    call.check(launchBlockCosts(job, call.stream()));
    call.check(launchBlockVerdicts({job, viewOf(pair.disparity()), settings.textureThreshold,
                                    1 + static_cast<float>(settings.uniquenessRatio) / 100},
                                   call.stream()));
}

} // namespace

void StereoMethods::compute(const BlockSettings& settings, InputArray left, InputArray right,
                            OutputArray disparity, Stream& stream) const
{
    Call call("warpcv::StereoBM::compute", handleOf(stream));
    checkSettings(call, settings);
    StereoPair pair(call, left, right, anyOf(CV_8U), anyOf(1), disparity, CV_8UC1);
    queueBlockMatching(call, settings, pair, *reservation_);
    pair.commit();
}

} // namespace cv::warpcv::detail
