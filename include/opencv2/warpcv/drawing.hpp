// SPDX-License-Identifier: Apache-2.0
/** @file
 * Draws detections on frames, and hides them, from lists in device memory.
 *
 * The calls change up to 1,024 frames in place. The frames are 8-bit with 1, 3 or 4 channels, or
 * NV12, NV21, I420 or P010. A fourth channel is left as it is. There is one list for each frame,
 * and where shapes overlap, the earlier in the list is on top. A shape that is not finite is
 * skipped. On an explicit stream, no call waits.
 */
#ifndef OPENCV_WARPCV_DRAWING_HPP
#define OPENCV_WARPCV_DRAWING_HPP

#include "opencv2/warpcv/crops.hpp"
#include "opencv2/warpcv/outputs.hpp"

#include <string>
#include <vector>

namespace cv {
namespace warpcv {

namespace detail {
struct LabelAtlas;
}

/** How detections are drawn. */
struct DrawParams {
    /** Up to 64 colours, which the classes take in turn, or none for a default set.
     *
     * They are BGR from 0 to 255, and are converted for grey and YUV frames. Keypoints and limbs
     * take them by their own index.
     */
    std::vector<Scalar> colors{};
    std::vector<int> onlyClasses{}; //!< Unless it is empty, other classes are not drawn.
    int thickness = 2; //!< Of outlines and limbs, in pixels. -1 fills boxes, and draws no limbs.
    float opacity = 1; //!< Of everything but masks, from 0 to 1.
    float maskOpacity = 0.5F;       //!< Of masks.
    int radius = 3;                 //!< Of keypoints, in pixels.
    float keypointThreshold = 0.5F; //!< A keypoint is drawn if its score exceeds this.
    /** Up to 192 limbs, each the indices of two keypoints. If empty, 17 keypoints get COCO's. */
    std::vector<Vec2i> skeleton{};
};

/** The names of a model's classes, as pictures in device memory. Copies share that memory. */
class CV_EXPORTS Labels {
public:
    /** Renders the names with cv::putText, which knows only ASCII, and uploads them. It waits.
     *
     * @param names A class that has none is shown by its number.
     * @param height Of a label, from 8 to 256 pixels.
     * @param showScores Whether a percentage follows the name.
     */
    explicit Labels(const std::vector<std::string>& names, int height = 20, bool showScores = true);

private:
    friend struct detail::LabelAtlas;

    cuda::GpuMat pictures_, starts_;
    int glyphWidth_ = 0;
    bool showScores_;
};

/** Outlines or fills each detection's box, or its oriented box if the lists have those.
 *
 * An upright box's edges are rounded to whole pixels, and its outline is centred on them. An odd
 * pixel of thickness lies inside.
 */
CV_EXPORTS void drawBoxes(const Frames& frames, const DeviceDetections& detections,
                          const DrawParams& param = DrawParams(),
                          cuda::Stream& stream = cuda::Stream::Null());

/** Writes each detection's class and score above its box, moved if need be to stay in the frame. */
CV_EXPORTS void drawLabels(const Frames& frames, const DeviceDetections& detections,
                           const Labels& labels, const DrawParams& param = DrawParams(),
                           cuda::Stream& stream = cuda::Stream::Null());

/** Draws each detection's keypoints, and the limbs between them. */
CV_EXPORTS void drawKeypoints(const Frames& frames, const DeviceDetections& detections,
                              const DrawParams& param = DrawParams(),
                              cuda::Stream& stream = cuda::Stream::Null());

/** Draws the keypoints that keypointsFromHeatMaps found in crops, each on its crop's frame. */
CV_EXPORTS void drawKeypoints(const Frames& frames, const Crops& crops, InputArray keypoints,
                              const DrawParams& param = DrawParams(),
                              cuda::Stream& stream = cuda::Stream::Null());

/** Tints each detection's mask with its class's colour. */
CV_EXPORTS void drawMasks(const Frames& frames, const DeviceDetections& detections,
                          const BoxMasks& masks, const DrawParams& param = DrawParams(),
                          cuda::Stream& stream = cuda::Stream::Null());

/** Which boxes are hidden, and how strongly. */
struct HideParams {
    /** How many cells, from 1 to 64, a box's longer side is divided into. Only their mean colours
     * remain, so a large face is hidden as well as a small one. A cell is at least about 4 pixels.
     */
    int cells = 8;
    std::vector<int> onlyClasses{}; //!< Unless it is empty, other classes are left visible.
};

/** Replaces every pixel that a box touches by the mean colour of its cell.
 *
 * @param frames They are changed in place.
 * @param detections A list for each frame. Oriented boxes are hidden by their upright boxes.
 * @param workspace Holds the cells. It is allocated if it is too small, so reuse it, and make one
 * call before capturing a CUDA graph.
 * @param param The cells and the classes.
 * @param stream On the default stream, the call returns when the work is done.
 */
CV_EXPORTS void pixelateBoxes(const Frames& frames, const DeviceDetections& detections,
                              cuda::GpuMat& workspace, const HideParams& param = HideParams(),
                              cuda::Stream& stream = cuda::Stream::Null());

/** Blurs each box, as pixelateBoxes does but with a smooth blend between the cells.
 *
 * That is close to a Gaussian blur whose sigma is 0.6 cells.
 */
CV_EXPORTS void blurBoxes(const Frames& frames, const DeviceDetections& detections,
                          cuda::GpuMat& workspace, const HideParams& param = HideParams(),
                          cuda::Stream& stream = cuda::Stream::Null());

} // namespace warpcv
} // namespace cv

#endif
