// SPDX-License-Identifier: Apache-2.0
/** @file
 * How a network's output, its head, is turned into detections or keypoints. Host code only.
 */
#ifndef OPENCV_WARPCV_HEAD_PARAMS_HPP
#define OPENCV_WARPCV_HEAD_PARAMS_HPP

#include "opencv2/warpcv/blob_params.hpp"

#include <vector>

namespace cv {
namespace warpcv {

/** The order of a head's dimensions.
 *
 * A head has many candidate objects, called anchors. An anchor's values are its box, an objectness
 * if there is one, its scores, and then any mask weights, keypoints or angle.
 */
enum HeadLayout {
    HEAD_VALUES_BY_ANCHORS = 0, //!< [N, values, anchors], as from YOLOv8 on.
    HEAD_ANCHORS_BY_VALUES = 1  //!< [N, anchors, values], as in YOLOv5 and in finished lists.
};

/** What the four numbers of a box mean. They are in the blob's pixels, unless they are fractions.
 */
enum BoxFormat {
    BOXES_CENTER_SIZE = 0, //!< The centre, the width and the height.
    BOXES_CORNERS = 1,     //!< The left, top, right and bottom edges.
    BOXES_CORNER_SIZE = 2, //!< The top-left corner, the width and the height, as in a Rect2f.
    BOXES_FRACTIONS = 3    //!< The centre and the size, as fractions of the blob's size.
};

/** What an anchor's scores are. */
enum ScoreFormat {
    SCORES_PER_CLASS = 0,  //!< A score from 0 to 1 for each class.
    SCORES_WITH_CLASS = 1, //!< One score from 0 to 1, and then the class's index.
    SCORES_SIGMOID = 2,    //!< A logit for each class.
    SCORES_SOFTMAX = 3     //!< A logit for each class, and a last one for "no object".
};

/** How boxes that overlap are thinned out: non-maximum suppression (NMS).
 *
 * Oriented boxes have one method, which any value but #NMS_NONE selects. As in Ultralytics, such a
 * box is dropped if its probabilistic IoU with any better candidate exceeds the threshold.
 */
enum Suppression {
    NMS_IOU = 0,  //!< Greedy, by the intersection over the union.
    NMS_NONE = 1, //!< Every candidate is kept.
    NMS_IOS = 2,  //!< Greedy, by the intersection over the smaller area.
    /** As #NMS_IOS, but a kept box grows to hold those that it suppressed, as in SAHI. This joins
     * the parts of an object that lies in several tiles. decodeDetections does not take it.
     */
    NMS_MERGE = 3
};

/** The classes in a filter must be below this. */
constexpr int MAX_FILTERED_CLASSES = 8192;

/** How decodeDetections reads a head and selects its boxes.
 *
 * The defaults are those of Ultralytics' prediction. YOLOv5 and YOLOX use an `nmsThreshold` of
 * 0.45. See the presets below for other heads.
 */
struct DetectionParams {
    int layout = HEAD_VALUES_BY_ANCHORS; //!< A #HeadLayout.
    /** Whether the head has an objectness, which multiplies each class's score. */
    bool objectness = false;
    int classes = 0; //!< The number of classes. 0 means all the remaining values.
    /** A candidate's score must exceed this, which is 0 or more. */
    float scoreThreshold = 0.25F;
    /** A box is suppressed if its overlap with a kept box exceeds this. */
    float nmsThreshold = 0.7F;
    /** The maximum number of candidates, best first, like NMSBoxes' `top_k`. */
    int maxCandidates = 30000;
    int maxDetections = 300;    //!< The number of slots for each image.
    bool acrossClasses = false; //!< Whether boxes of different classes suppress each other.
    bool clip = true; //!< Whether boxes and keypoints are clipped to the image, given a transform.

    int boxes = BOXES_CENTER_SIZE; //!< A #BoxFormat.
    int scores = SCORES_PER_CLASS; //!< A #ScoreFormat.
    int suppression = NMS_IOU;     //!< A #Suppression.
    /** Whether an anchor is a candidate with every class above the threshold, and not only with its
     * best one.
     */
    bool multiLabel = false;
    std::vector<int> onlyClasses{}; //!< Unless it is empty, other classes' candidates are dropped.
    int keypoints = 0;              //!< The number of keypoints that end an anchor's values.
    int keypointValues = 3;         //!< 3 if a keypoint is x, y and a score, or 2 without a score.
    bool oriented = false; //!< Whether an anchor's last value is its box's angle, in radians.
};

/** How nmsBoxes and mergeDetections select boxes. */
struct NmsParams {
    /** A #Suppression, or -1 for #NMS_IOU in nmsBoxes and #NMS_MERGE in mergeDetections. */
    int suppression = -1;
    float nmsThreshold = 0.5F; //!< A box is suppressed if its overlap with a kept box exceeds this.
    float scoreThreshold = 0;  //!< A box's score must exceed this, which is 0 or more.
    int maxDetections = 0;     //!< The number of slots for each image. 0 makes room for every box.
    bool acrossClasses = false;    //!< Whether boxes of different classes suppress each other.
    int boxes = BOXES_CORNER_SIZE; //!< The #BoxFormat of nmsBoxes' upright boxes.
};

/** How a keypoint is placed between the cells of its heat map. */
enum PeakRefinement {
    PEAK_CELL = 0,    //!< On the highest cell.
    PEAK_QUARTER = 1, //!< A quarter of a cell towards the higher neighbour, as in HRNet.
    PEAK_DARK = 2     //!< By a Newton step on the logarithm of the blurred map, as in ViTPose.
};

/** How keypointsFromHeatMaps reads its planes. The defaults suit HRNet and SimpleBaseline. */
struct HeatMapParams {
    int refinement = PEAK_QUARTER; //!< A #PeakRefinement.
    /** If true, the outermost cells lie on the blob's outermost pixels, as with unbiased data
     * processing (UDP). Otherwise cell i lies on pixel i times the ratio of the sizes.
     */
    bool alignCorners = false;
    int datalayout = DNN_LAYOUT_NCHW; //!< A #DataLayout.
};

namespace presets {

/** Reads the finished list {N, 300, 6} of YOLOv10, of YOLO26, or of an export with `nms=True`. */
CV_EXPORTS DetectionParams yoloEndToEndHead();

/** Reads an Ultralytics segmentation head, or with `endToEnd` its finished list. */
CV_EXPORTS DetectionParams yoloSegmentHead(int classes = 80, bool endToEnd = false);

/** Reads an Ultralytics pose head, or with `endToEnd` its finished list. */
CV_EXPORTS DetectionParams yoloPoseHead(int keypoints = 17, int classes = 1, bool endToEnd = false);

/** Reads an Ultralytics head of oriented boxes, or with `endToEnd` its finished list. */
CV_EXPORTS DetectionParams yoloObbHead(int classes = 15, bool endToEnd = false);

/** Reads the finished list {N, 300, 6} of Ultralytics' RT-DETR, whose boxes are fractions.
 *
 * For its older exports, which have a score for each class, set `scores` to #SCORES_PER_CLASS.
 */
CV_EXPORTS DetectionParams ultralyticsRtDetrHead();

/** Reads RT-DETR's boxes and logits, as Hugging Face's processor does. */
CV_EXPORTS DetectionParams rtDetrHead();

/** Reads DETR's boxes and logits, as Hugging Face's processor does. */
CV_EXPORTS DetectionParams detrHead();

/** Reads ViTPose's heat maps, as Hugging Face's processor does. */
CV_EXPORTS HeatMapParams vitPoseHead();

} // namespace presets
} // namespace warpcv
} // namespace cv

#endif
