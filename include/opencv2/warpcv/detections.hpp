// SPDX-License-Identifier: Apache-2.0
/** @file
 * Turns a network's output into lists of boxes and keypoints, which stay in device memory.
 *
 * Given an explicit stream and outputs that exist on the device, no call allocates or waits.
 */
#ifndef OPENCV_WARPCV_DETECTIONS_HPP
#define OPENCV_WARPCV_DETECTIONS_HPP

#include "opencv2/warpcv/outputs_raw.hpp"

#include <opencv2/core/cuda.hpp>

#include <vector>

namespace cv {
namespace warpcv {

namespace detail {
class DetectionsTarget;
}

/** A network's output, constructed implicitly from a view or a continuous single-channel GpuMatND.
 *
 * OpenCV 4 has no bfloat16 type, so pass such a tensor as a view.
 */
struct CV_EXPORTS BlobInput : BlobView {
    BlobInput(const BlobView& view) : BlobView(view) {}
    BlobInput(const cuda::GpuMatND& tensor);
};

/** The detections of a batch, in device memory. Copies share that memory, as a GpuMat's do. */
class CV_EXPORTS Detections {
public:
    /** Allocates the memory that decodeDetections needs, unless there is already enough.
     *
     * A smaller batch keeps the memory. Call this before capturing a CUDA graph. The head's data is
     * not read.
     */
    void create(const BlobInput& head, const DetectionParams& param);

    /** @overload */
    void create(const BlobInput& boxes, const BlobInput& scores, const DetectionParams& param);

    /** Replaces the detections by lists from the host, one for each image, and waits.
     *
     * Each image gets as many slots as the longest list has, or as it had before if that is more.
     */
    void upload(const std::vector<std::vector<Detection>>& lists,
                cuda::Stream& stream = cuda::Stream::Null());

    /** Returns the number of images. */
    int images() const { return images_; }

    /** Returns the number of slots for each image. */
    int capacity() const { return shape_.capacity; }

    /** Returns the number of anchors in the head that the detections came from, or else 0. */
    int headAnchors() const { return headAnchors_; }

    /** Returns a device pointer to an image's slots, with the best detection first. */
    const Detection* data(int image = 0) const;

    /** Returns a device pointer to an image's count of used slots, or to #DETECTIONS_INVALID. */
    const int* count(int image = 0) const;

    /** Returns an image's best `slots` boxes, for blobFromRegions. A `slots` of 0 means all. */
    DeviceRegions regions(int image = 0, int slots = 0) const;

    /** Returns device pointers to every image's lists, keypoints and oriented boxes included. */
    DeviceDetections lists() const;

    operator DeviceDetections() const { return lists(); }

    /** Waits for the stream, and returns one image's detections.
     *
     * @throws cv::Exception if the head had scores outside 0 to 1, or boxes in other units than the
     * parameters said. It is then of another kind, such as a segmentation head whose mask weights
     * were taken for classes.
     */
    std::vector<Detection> download(int image, cuda::Stream& stream = cuda::Stream::Null()) const;

    /** Waits for the stream, and returns every image's detections. It throws as for one image. */
    std::vector<std::vector<Detection>> download(cuda::Stream& stream = cuda::Stream::Null()) const;

    /** Waits for the stream, and returns the keypoints of each of an image's detections. */
    std::vector<std::vector<Keypoint>>
    downloadKeypoints(int image, cuda::Stream& stream = cuda::Stream::Null()) const;

    /** Waits for the stream, and returns the oriented box of each of an image's detections. */
    std::vector<OrientedBox>
    downloadOrientedBoxes(int image, cuda::Stream& stream = cuda::Stream::Null()) const;

    /** Returns the memory in the form that raw::decodeDetections takes. */
    DetectionBuffers buffers() const;

private:
    friend class detail::DetectionsTarget;

    /** What the memory has room for. */
    struct Shape {
        int images, capacity, keypoints;
        bool oriented;
    };

    /** `first` is the first image's part of an array with `perSlot` items for each slot. */
    template <class Item>
    std::vector<std::vector<Item>> downloadRange(const Item* first, int perSlot, int firstImage,
                                                 int images, cuda::Stream& stream) const;

    cuda::GpuMat memory_;
    Shape shape_{};
    int images_ = 0;
    int classes_ = 0;
    int headAnchors_ = 0;
};

/** Decodes a detector's head and applies non-maximum suppression.
 *
 * By default, each anchor is a candidate with its best class, and 32 images take two launches. The
 * boxes that are kept, and their order, are then those of cv::dnn::NMSBoxesBatched on the same
 * boxes as Rect2d, or with `acrossClasses` those of cv::dnn::NMSBoxes. Among equal scores, the
 * first anchor wins. A box that is not finite, or has a negative side, is not a candidate.
 *
 * @param head Three dimensions: see #HeadLayout. The call throws if the shape shows that the head
 * is not of the kind that `param` describes. If only its values show that, see
 * Detections::download.
 * @param transforms They map the kept boxes and their keypoints to the image. An empty transform,
 * which marks a slot of padding, gives no detections.
 * @param detections The output. See Detections::create.
 * @param param The head's layout, and the thresholds.
 * @param stream On the default stream, the call returns when the work is done.
 */
CV_EXPORTS void decodeDetections(const BlobInput& head, const Transforms& transforms,
                                 Detections& detections,
                                 const DetectionParams& param = DetectionParams(),
                                 cuda::Stream& stream = cuda::Stream::Null());

/** Decodes a head whose boxes and scores are two tensors, as DETR's are.
 *
 * Both have the layout in `param`. Any keypoints or angle follow the box in the first.
 */
CV_EXPORTS void decodeDetections(const BlobInput& boxes, const BlobInput& scores,
                                 const Transforms& transforms, Detections& detections,
                                 const DetectionParams& param,
                                 cuda::Stream& stream = cuda::Stream::Null());

/** Applies non-maximum suppression to any list of boxes.
 *
 * @param boxes CV_32F, with a row of four numbers for each box. A row of five is an oriented box:
 * its centre, its size and its angle in radians. The list may be empty.
 * @param scores CV_32F, a row or a column. They may be above 1.
 * @param classIds CV_32S or CV_32F, a row or a column, or noArray() if all are of class 0. A box
 * with a negative class is dropped.
 * @param detections The output, for one image. A detection's `anchor` is its index in the list.
 * @param param The method and the thresholds.
 * @param stream On the default stream, the call returns when the work is done.
 */
CV_EXPORTS void nmsBoxes(InputArray boxes, InputArray scores, InputArray classIds,
                         Detections& detections, const NmsParams& param = NmsParams(),
                         cuda::Stream& stream = cuda::Stream::Null());

/** Merges the detections of overlapping tiles into one list for each image.
 *
 * @param tiles A list for each tile, in the coordinates of the whole image.
 * @param merged The output, which keeps any keypoints and oriented boxes. A detection's `anchor` is
 * its tile's index in the image times `tiles.capacity()`, plus its slot.
 * @param tilesPerImage So many consecutive tiles belong to one image. 0 means all.
 * @param param The defaults are SAHI's.
 * @param stream On the default stream, the call returns when the work is done.
 */
CV_EXPORTS void mergeDetections(const Detections& tiles, Detections& merged, int tilesPerImage = 0,
                                const NmsParams& param = NmsParams(),
                                cuda::Stream& stream = cuda::Stream::Null());

/** Finds the peak of each heat map, and maps it to the image.
 *
 * A keypoint's score is its map's highest value. Among equal values the first wins, and NaN never
 * does. As in the models' own code, whole coordinates are pixel centres.
 *
 * @param blob Four dimensions, with a plane for each keypoint. The planes span the whole input
 * blob.
 * @param transforms On the host or the device. Without them, positions are in cells. An empty
 * transform, which marks a slot of padding, gives keypoints of 0.
 * @param keypoints The output: CV_32FC3, with a row of Keypoint for each slot of the blob.
 * @param param How to place the peaks.
 * @param stream On the default stream, the call returns when the work is done.
 */
CV_EXPORTS void keypointsFromHeatMaps(const BlobInput& blob, const Transforms& transforms,
                                      OutputArray keypoints,
                                      const HeatMapParams& param = HeatMapParams(),
                                      cuda::Stream& stream = cuda::Stream::Null());

} // namespace warpcv
} // namespace cv

#endif
