// SPDX-License-Identifier: Apache-2.0
#include "opencv2/warpcv/head_params.hpp"

namespace cv::warpcv::presets {
namespace {

DetectionParams withoutSuppression(int boxes, int scores)
{
    DetectionParams param;
    param.layout = HEAD_ANCHORS_BY_VALUES;
    param.boxes = boxes;
    param.scores = scores;
    param.suppression = NMS_NONE;
    return param;
}

DetectionParams ofTransformer(int scores, float threshold)
{
    DetectionParams param = withoutSuppression(BOXES_FRACTIONS, scores);
    param.scoreThreshold = threshold;
    param.clip = false;
    return param;
}

} // namespace

DetectionParams yoloEndToEndHead()
{
    return withoutSuppression(BOXES_CORNERS, SCORES_WITH_CLASS);
}

DetectionParams yoloSegmentHead(int classes, bool endToEnd)
{
    DetectionParams param = endToEnd ? yoloEndToEndHead() : DetectionParams();
    param.classes = classes;
    return param;
}

DetectionParams yoloPoseHead(int keypoints, int classes, bool endToEnd)
{
    DetectionParams param = yoloSegmentHead(classes, endToEnd);
    param.keypoints = keypoints;
    return param;
}

DetectionParams yoloObbHead(int classes, bool endToEnd)
{
    DetectionParams param = yoloSegmentHead(classes, endToEnd);
    param.boxes = BOXES_CENTER_SIZE;
    param.oriented = true;
    return param;
}

DetectionParams ultralyticsRtDetrHead()
{
    return ofTransformer(SCORES_WITH_CLASS, 0.25F);
}

DetectionParams rtDetrHead()
{
    DetectionParams param = ofTransformer(SCORES_SIGMOID, 0.5F);
    param.multiLabel = true;
    return param;
}

DetectionParams detrHead()
{
    return ofTransformer(SCORES_SOFTMAX, 0.5F);
}

HeatMapParams vitPoseHead()
{
    return {PEAK_DARK, true};
}

} // namespace cv::warpcv::presets
