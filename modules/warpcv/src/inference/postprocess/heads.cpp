// SPDX-License-Identifier: Apache-2.0
#include "inference/postprocess/heads.hpp"

#include "inference/postprocess/head_shapes.hpp"
#include "runtime/scalar_checks.hpp"

namespace cv::warpcv::detail {
namespace {

void checkFormats(const Caller& caller, const DetectionParams& param)
{
    requireWithin(caller, param.scores, SCORES_PER_CLASS, SCORES_SOFTMAX, "scores");
    requireWithin(caller, param.keypoints, 0, 1 << 16, "keypoints");
    requireWithin(caller, param.keypointValues, 2, 3, "keypointValues");
    if (param.suppression == NMS_MERGE)
        caller.fail(Error::StsBadFlag, "suppression is NMS_MERGE, which is for mergeDetections");
    if (param.oriented && (param.keypoints != 0 || param.boxes != BOXES_CENTER_SIZE))
        caller.fail(Error::StsBadArg,
                    "an oriented head must have BOXES_CENTER_SIZE, and no keypoints");
}

/// Takes the job's scores from the start of `available`. With `exactly`, they must fill it.
void takeScores(const Caller& caller, DecodeJob& job, const Head& available, bool exactly,
                const DetectionParams& param)
{
    const bool hasLabels = param.scores == SCORES_WITH_CLASS;
    const int extra = hasLabels || param.scores == SCORES_SOFTMAX ? 1 : 0;
    job.classes = param.classes != 0 ? param.classes : available.values - extra;
    job.classes = hasLabels ? 1 : job.classes;
    const int64_t needed = int64_t{job.classes} + extra;
    if (job.classes <= 0 || needed > available.values || (exactly && needed != available.values))
        caller.fail(
            Error::StsUnmatchedSizes,
            cv::format("classes is %d, and in this layout an anchor has %d values; after "
                       "its box and any objectness, keypoints or angle, that leaves %d for %s",
                       param.classes, job.boxes.values, available.values,
                       hasLabels ? "a score and a class" : "a score for each class"));
    job.scores = available.part(0, hasLabels ? 1 : static_cast<int>(needed));
    job.labels = available.part(1, hasLabels ? 1 : 0);
    if (param.scores == SCORES_SIGMOID)
        job.activation = Activation::Sigmoid;
    else if (param.scores == SCORES_SOFTMAX)
        job.activation = Activation::Softmax;
}

} // namespace

DecodePlan planHead(const Caller& caller, const BlobView& head, const BlobView* scores,
                    const DetectionParams& param)
{
    DecodeJob job{};
    const Head all = job.boxes = headOf(caller, head, param.layout);
    checkFormats(caller, param);
    const int leading = param.objectness ? 5 : 4;
    const int keypointValues = param.keypoints * param.keypointValues;
    const int trailing = keypointValues + (param.oriented ? 1 : 0);
    const int between = all.values - leading - trailing;
    if (scores == nullptr) {
        requireLikelyShape(caller, head, param);
        takeScores(caller, job, all.part(leading, between), trailing != 0, param);
    } else {
        const Head separate = headOf(caller, *scores, param.layout);
        if (between != 0 || separate.images != all.images || separate.anchors != all.anchors)
            caller.fail(
                Error::StsUnmatchedSizes,
                cv::format("the boxes are {%d, %d, %d} and the scores {%d, %d, %d}; in this "
                           "layout they must have the same anchors, and a box %d values. For DETR, "
                           "start from presets::detrHead",
                           head.shape[0], head.shape[1], head.shape[2], scores->shape[0],
                           scores->shape[1], scores->shape[2], leading + trailing));
        takeScores(caller, job, separate, true, param);
    }
    job.keypoints = all.part(all.values - keypointValues, keypointValues);
    job.keypointValues = param.keypointValues;
    job.angles = all.part(all.values - 1, param.oriented ? 1 : 0);
    job.objectness = param.objectness;
    job.isFromNetwork = true;
    return {caller, job, param};
}

} // namespace cv::warpcv::detail
