// SPDX-License-Identifier: Apache-2.0
#include "inference/postprocess/head_shapes.hpp"

namespace cv::warpcv::detail {
namespace {

/// Three levels of a feature pyramid have 1 + 4 + 16 anchors for each coarsest cell, and four
/// have 85. An input of 96x96 gives 189.
bool isNumberOfAnchors(int count)
{
    return count >= 189 && (count % 21 == 0 || count % 85 == 0);
}

/// Models that need no suppression give a fixed, round number of rows.
bool isNumberOfResults(int count)
{
    return count % 100 == 0 && count <= 1000;
}

constexpr int kUsualResults = 300;
constexpr int kCocoClasses = 80;

/// A box, a score, a class and COCO's keypoints.
constexpr int kMostResultValues = 6 + 17 * 3;

/// Describes the kind of head that the shape suggests, or returns null if the parameters are
/// plausible.
const char* likelyKind(int anchors, int values, const DetectionParams& param)
{
    const bool byAnchors = param.layout == HEAD_VALUES_BY_ANCHORS;
    if (param.scores == SCORES_WITH_CLASS)
        return isNumberOfAnchors(std::max(anchors, values)) && std::max(anchors, values) > 1000 &&
                       (values > anchors || values > kMostResultValues)
                   ? "a grid of anchors with a score for each class, and not a finished list; "
                     "start "
                     "from the default DetectionParams"
                   : nullptr;
    if (param.scores != SCORES_PER_CLASS || param.boxes != BOXES_CENTER_SIZE)
        return nullptr;
    const int beforeScores = param.objectness ? 5 : 4;
    // The caller's layout is trusted if `classes` is too large for the transposed one.
    const bool mayBeTransposed = values > anchors && param.classes <= anchors - beforeScores;
    if (mayBeTransposed && isNumberOfAnchors(values))
        return byAnchors
                   ? "[N, anchors, values], as from YOLOv5, YOLOX or a transposed export; set "
                     "layout to HEAD_ANCHORS_BY_VALUES, and for the first two set objectness"
                   : "[N, values, anchors], as from YOLOv8 on; set layout to "
                     "HEAD_VALUES_BY_ANCHORS";
    constexpr int kResultValues = 6;
    const bool hasRowsOfResults =
        anchors == kUsualResults || (isNumberOfResults(anchors) && values == kResultValues);
    if (byAnchors ? isNumberOfResults(values) && (mayBeTransposed || anchors == kResultValues)
                  : hasRowsOfResults && param.classes == 0)
        return "a list of finished detections, as from YOLOv10, YOLO26, RT-DETR or an export with "
               "nms=True; start from presets::yoloEndToEndHead or presets::ultralyticsRtDetrHead";
    if (param.classes != 0)
        return nullptr;
    if (!byAnchors && !param.objectness && values == 5 + kCocoClasses)
        return "that of YOLOv5 or YOLOX with 80 classes; set objectness, or if there are 81, set "
               "classes";
    if (param.objectness && values == 4 + kCocoClasses)
        return "that of YOLOv8 or later with 80 classes; clear objectness, or if there are 79, set "
               "classes";
    return nullptr;
}

} // namespace

void requireLikelyShape(const Caller& caller, const BlobView& head, const DetectionParams& param)
{
    const bool byAnchors = param.layout == HEAD_VALUES_BY_ANCHORS;
    if (const char* kind =
            likelyKind(head.shape[byAnchors ? 2 : 1], head.shape[byAnchors ? 1 : 2], param))
        caller.fail(Error::StsBadSize,
                    cv::format("the head is {%d, %d, %d}, which looks like %s", head.shape[0],
                               head.shape[1], head.shape[2], kind));
}

} // namespace cv::warpcv::detail
