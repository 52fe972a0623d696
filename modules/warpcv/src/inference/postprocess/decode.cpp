// SPDX-License-Identifier: Apache-2.0
#include "inference/postprocess/decode.hpp"

#include "inference/postprocess/head_shapes.hpp"
#include "inference/postprocess/projection.hpp"

#include <algorithm>

namespace cv::warpcv::detail {
namespace {

void checkBuffers(const Caller& caller, const DecodeJob& job, const DetectionBuffers& buffers,
                  std::initializer_list<MemorySpan> inputs)
{
    const size_t images = job.head.images;
    if (buffers.images < images || buffers.workspaceBytes < workspaceBytes(job.head))
        caller.fail(Error::StsUnmatchedSizes,
                    cv::format("the buffers have room for %zu images and a workspace of %zu bytes; "
                               "they need %zu and %zu",
                               buffers.images, buffers.workspaceBytes, images,
                               workspaceBytes(job.head)));
    const MemorySpan written[] = {
        {buffers.detections, images * job.maxDetections * sizeof(Detection)},
        {buffers.counts, images * sizeof(int)},
        {buffers.workspace, workspaceBytes(job.head)}};
    for (int i = 0; i < 3; ++i) {
        if (written[i].data == nullptr || !isAligned(written[i].data, 0, 4))
            caller.fail(Error::StsNullPtr, "a buffer is null, or not aligned to 4 bytes");
        requireApart(caller, written[i], written[(i + 1) % 3]);
        for (const MemorySpan& input : inputs)
            requireApart(caller, written[i], input);
    }
}

void attachTransforms(SuppressJob& job, const Transforms& transforms, int first)
{
    job.hasTransforms = transforms.count != 0;
    const size_t stride = transforms.count > 1 ? 1 : 0;
    if (transforms.onDevice) {
        job.deviceTransforms = reinterpret_cast<const uint8_t*>(transforms.data + first * stride);
        job.transformStep = stride * sizeof(BlobTransform);
    } else if (job.hasTransforms) {
        for (int i = 0; i < job.decode.head.images; ++i)
            job.transforms[i] = transforms.data[(first + i) * stride];
    }
}

} // namespace

DecodeJob decodeJob(const Caller& caller, const BlobView& head, const DetectionParams& param)
{
    DecodeJob job{};
    job.head = headOf(caller, head, param.layout);
    requireLikelyShape(caller, head, param);
    const int scores = job.head.values - (param.objectness ? 5 : 4);
    job.classes = param.classes != 0 ? param.classes : scores;
    if (job.classes <= 0 || job.classes > scores)
        caller.fail(Error::StsUnmatchedSizes,
                    cv::format("classes is %d, and in this layout an anchor has %d values; they "
                               "must hold a box, any objectness and a score for each class",
                               param.classes, job.head.values));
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
    job.scoreThreshold = param.scoreThreshold;
    job.nmsThreshold = std::min(param.nmsThreshold, 1.F);
    job.maxCandidates = param.maxCandidates;
    job.maxDetections = param.maxDetections;
    job.objectness = param.objectness;
    job.acrossClasses = param.acrossClasses;
    job.clip = param.clip;
    return job;
}

size_t workspaceBytes(const Head& head)
{
    return (sizeof(float) + sizeof(int)) * head.anchors * head.images;
}

void decode(const Call& call, const BlobView& head, const Transforms& transforms,
            const DetectionBuffers& buffers, const DetectionParams& param)
{
    DecodeJob batch = decodeJob(call, head, param);
    checkTransformCount(call, transforms, batch.head.images);
    if (batch.head.images == 0)
        return;
    for (size_t i = 0; !transforms.onDevice && i < transforms.count; ++i)
        checkTransform(call, transforms.data[i]);
    const size_t transformBytes =
        transforms.onDevice ? transforms.count * sizeof(BlobTransform) : 0;
    checkBuffers(call, batch, buffers,
                 {checkedMemory(call, head),
                  {transformBytes != 0 ? transforms.data : nullptr, transformBytes}});
    batch.workspace = static_cast<uint8_t*>(buffers.workspace);

    SuppressJob launch{};
    DecodeJob& job = launch.decode = batch;
    for (int done = 0; done < batch.head.images; done += job.head.images) {
        job.head.images = std::min(kOutputsPerLaunch, batch.head.images - done);
        job.head.data = batch.head.data + done * batch.head.imageStep;
        job.workspace = batch.scoreOf(done, 0);
        job.detections = reinterpret_cast<uint8_t*>(buffers.detections +
                                                    static_cast<size_t>(done) * job.maxDetections);
        job.counts = reinterpret_cast<uint8_t*>(buffers.counts + done);
        attachTransforms(launch, transforms, done);
        call.check(launchScoring(job, call.stream()));
        call.check(launchSuppression(launch, call.stream()));
    }
}

} // namespace cv::warpcv::detail
