// SPDX-License-Identifier: Apache-2.0
#include "inference/postprocess/decode.hpp"

#include "inference/postprocess/projection.hpp"
#include "runtime/scalar_checks.hpp"

#include <algorithm>
#include <climits>

namespace cv::warpcv::detail {
namespace {

static_assert(static_cast<int>(Thinning::Merge) == NMS_MERGE &&
              static_cast<int>(BoxForm::Fractions) == BOXES_FRACTIONS);

void checkLimits(const Caller& caller, const DetectionParams& param)
{
    if (!(param.scoreThreshold >= 0 && param.nmsThreshold >= 0))
        caller.fail(Error::StsOutOfRange,
                    cv::format("scoreThreshold is %g and nmsThreshold %g; both must be 0 or more",
                               param.scoreThreshold, param.nmsThreshold));
    constexpr int kMaxDetections = 1 << 24;
    if (param.maxCandidates <= 0 || param.maxDetections <= 0 ||
        param.maxDetections > kMaxDetections)
        caller.fail(Error::StsOutOfRange,
                    cv::format("maxCandidates is %d and maxDetections %d; both must be positive, "
                               "and the second at most %d",
                               param.maxCandidates, param.maxDetections, kMaxDetections));
    requireWithin(caller, param.suppression, NMS_IOU, NMS_MERGE, "suppression");
    requireWithin(caller, param.boxes, BOXES_CENTER_SIZE, BOXES_FRACTIONS, "boxes");
}

template <class Item>
uint8_t* bytesFrom(Item* array, size_t index)
{
    return array != nullptr ? reinterpret_cast<uint8_t*>(array + index) : nullptr;
}

} // namespace

DecodePlan::DecodePlan(const Caller& caller, const DecodeJob& inputs, const DetectionParams& param)
    : scoring_{inputs, {caller, param.onlyClasses}}
{
    checkLimits(caller, param);
    DecodeJob& job = scoring_.decode;
    job.boxForm = static_cast<BoxForm>(param.boxes);
    job.thinning = static_cast<Thinning>(param.suppression);
    job.scoreThreshold = param.scoreThreshold;
    job.limit = {std::min(param.nmsThreshold, 1.F), param.suppression != NMS_IOU};
    job.maxCandidates = param.maxCandidates;
    job.maxDetections = param.maxDetections;
    job.multiLabel = param.multiLabel && job.classes > 1;
    job.acrossClasses = param.acrossClasses;
    job.clip = param.clip;
    // In a list, an anchor may have an entry for each class, and one that marks it as impossible.
    const double pairs = job.boxes.anchors * (job.classes + 1.0);
    requireWithin(caller, job.isListed() ? pairs : 0, 0, INT_MAX, "anchors times classes");
    requireWithin(caller, 1.0 * job.keypointsEach() * job.maxDetections, 0, INT_MAX,
                  "keypoints times maxDetections");
    job.entries = job.multiLabel ? static_cast<unsigned>(pairs) : job.boxes.anchors;
}

size_t DecodePlan::counterBytes() const
{
    return job().isListed() ? job().boxes.images * sizeof(unsigned) : 0;
}

size_t DecodePlan::workspaceBytes() const
{
    return counterBytes() + job().boxes.images * job().arrays() * job().entries * sizeof(uint32_t);
}

void DecodePlan::checkBuffers(const Caller& caller, const DetectionBuffers& buffers,
                              std::vector<MemorySpan> others) const
{
    const size_t images = job().boxes.images;
    if (buffers.images < images || buffers.workspaceBytes < workspaceBytes())
        caller.fail(Error::StsUnmatchedSizes,
                    cv::format("the buffers have room for %zu images and a workspace of %zu bytes; "
                               "they need %zu and %zu",
                               buffers.images, buffers.workspaceBytes, images, workspaceBytes()));
    const size_t slots = images * job().maxDetections;
    for (const MemorySpan& written :
         {MemorySpan{buffers.detections, slots * sizeof(Detection)},
          MemorySpan{buffers.counts, images * sizeof(int)},
          MemorySpan{buffers.workspace, workspaceBytes()},
          MemorySpan{buffers.keypoints, slots * job().keypointsEach() * sizeof(Keypoint)},
          MemorySpan{buffers.orientedBoxes, slots * job().angles.values * sizeof(OrientedBox)}}) {
        if (written.rowBytes == 0)
            continue;
        if (written.data == nullptr || !isAligned(written.data, 0, 4))
            caller.fail(Error::StsNullPtr, "a buffer is null, or not aligned to 4 bytes");
        for (const MemorySpan& other : others)
            requireApart(caller, written, other);
        others.push_back(written);
    }
}

DecodeJob DecodePlan::partFrom(int first, int images, const DetectionBuffers& buffers) const
{
    DecodeJob part = job();
    for (Head* head : {&part.boxes, &part.scores, &part.labels, &part.angles, &part.keypoints}) {
        head->images = images;
        head->data += head->exists() ? first * head->imageStep : 0;
    }
    if (part.tileCounts != nullptr)
        part.tileCounts += sizeof(int) * first * (part.boxes.anchors / part.anchorsPerTile);
    const size_t slot = size_t{1} * first * part.maxDetections;
    part.counters = bytesFrom(static_cast<unsigned*>(buffers.workspace), first);
    part.workspace = static_cast<uint8_t*>(buffers.workspace) + counterBytes();
    part.workspace = part.entry(Entries::Scores, first, 0);
    part.detections = bytesFrom(buffers.detections, slot);
    part.counts = bytesFrom(buffers.counts, first);
    part.keptKeypoints = bytesFrom(buffers.keypoints, slot * part.keypointsEach());
    part.keptOrientedBoxes = bytesFrom(buffers.orientedBoxes, slot);
    return part;
}

void DecodePlan::run(const Call& call, const Transforms& transforms,
                     const DetectionBuffers& buffers, std::vector<MemorySpan> inputs) const
{
    const int images = job().boxes.images;
    inputs.push_back(checkedTransforms(call, transforms, images));
    if (images == 0)
        return;
    checkBuffers(call, buffers, std::move(inputs));
    if (job().isListed())
        call.check(cudaMemsetAsync(buffers.workspace, 0, counterBytes(), call.stream()));

    ScoringJob scoring = scoring_;
    SuppressJob suppression{};
    for (int done = 0, count = 0; done < images; done += count) {
        count = std::min(imagesPerLaunch(transforms), images - done);
        const DecodeJob& part = scoring.decode = suppression.decode =
            partFrom(done, count, buffers);
        attach(suppression.transforms, transforms, done, count);
        if (part.entries != 0)
            call.check(launchScoring(scoring, call.stream()));
        if (part.entries != 0 && part.thinsOrientedBoxes())
            call.check(launchOrientedThinning(part, call.stream()));
        call.check(launchSuppression(suppression, call.stream()));
        if (part.thinning == Thinning::Merge && !part.angles.exists())
            call.check(launchGrowth(part, call.stream()));
    }
}

} // namespace cv::warpcv::detail
