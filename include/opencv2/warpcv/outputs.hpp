// SPDX-License-Identifier: Apache-2.0
/** @file
 * Post-processing: maps a network's output back to the image, using the blob call's transform.
 *
 * Given an explicit stream and outputs that exist on the device, no call allocates or waits. An
 * output that is a ROI, or wraps the caller's memory, must already have the right size and type.
 */
#ifndef OPENCV_WARPCV_OUTPUTS_HPP
#define OPENCV_WARPCV_OUTPUTS_HPP

#include "opencv2/warpcv/outputs_raw.hpp"

#include <opencv2/core/cuda.hpp>

#include <vector>

namespace cv {
namespace warpcv {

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

    /** Returns the number of images. */
    int images() const { return images_; }

    /** Returns the number of slots for each image. */
    int capacity() const { return capacity_; }

    /** Returns the number of anchors in the head that the detections came from. */
    int headAnchors() const { return headAnchors_; }

    /** Returns a device pointer to an image's slots, with the best detection first. */
    const Detection* data(int image = 0) const;

    /** Returns a device pointer to an image's count of used slots, or to #DETECTIONS_INVALID. */
    const int* count(int image = 0) const;

    /** Returns an image's best `slots` boxes, for blobFromRegions. A `slots` of 0 means all. */
    DeviceRegions regions(int image = 0, int slots = 0) const;

    /** Waits for the stream, and returns one image's detections.
     *
     * @throws cv::Exception if the head had scores outside 0 to 1, or boxes that are not in pixels.
     * It is then of another kind than the parameters said, such as a segmentation head whose mask
     * weights were taken for classes.
     */
    std::vector<Detection> download(int image, cuda::Stream& stream = cuda::Stream::Null()) const;

    /** Waits for the stream, and returns every image's detections. It throws as for one image. */
    std::vector<std::vector<Detection>> download(cuda::Stream& stream = cuda::Stream::Null()) const;

    /** Returns the memory in the form that raw::decodeDetections takes. */
    DetectionBuffers buffers() const;

private:
    std::vector<std::vector<Detection>> downloadRange(int first, int images,
                                                      cuda::Stream& stream) const;

    cuda::GpuMat memory_;
    int images_ = 0;
    int imageCapacity_ = 0;
    int capacity_ = 0;
    int classes_ = 0;
    int headAnchors_ = 0;
};

/** Decodes a YOLO head and applies greedy non-maximum suppression, in two launches for 32 images.
 *
 * Each anchor is a candidate with its best class. The boxes that are kept, and their order, are
 * those of cv::dnn::NMSBoxesBatched on the same boxes as Rect2d, or with `acrossClasses` those of
 * cv::dnn::NMSBoxes. Among equal scores, the first anchor wins. A box that is not finite, or has a
 * negative side, is not a candidate.
 *
 * @param head Three dimensions: see #HeadLayout. The call throws if the shape shows that the head
 * is not of the kind that `param` describes. If only its scores show that, see
 * Detections::download.
 * @param transforms They map the kept boxes to the image. An empty transform, which marks a slot of
 * padding, gives no detections.
 * @param detections The output. See Detections::create.
 * @param param The head's layout, and the thresholds.
 * @param stream On the default stream, the call returns when the work is done.
 */
CV_EXPORTS void decodeDetections(const BlobInput& head, const Transforms& transforms,
                                 Detections& detections,
                                 const DetectionParams& param = DetectionParams(),
                                 cuda::Stream& stream = cuda::Stream::Null());

/** Converts a blob back to images, undoing a blob call.
 *
 * Each value v becomes `v / scalefactor + mean`, and is rounded and clamped. The channels are
 * swapped back and interleaved.
 *
 * @param blob Four dimensions, with 1 to 4 channels; or three, for one channel.
 * @param transforms If given, padding is removed and each image is resized bilinearly to its own
 * size, with black where the blob did not cover it. Otherwise the images have the blob's size.
 * @param images A std::vector<cuda::GpuMat>, which receives each image of the blob.
 * @param param Its `scalefactor`, `mean`, `swapRB` and `datalayout` are read.
 * @param depth CV_8U, CV_16U, CV_16F or CV_32F.
 * @param stream On the default stream, the call returns when the work is done.
 */
CV_EXPORTS void imagesFromBlob(const BlobInput& blob, const Transforms& transforms,
                               OutputArrayOfArrays images,
                               const Image2BlobParams& param = Image2BlobParams(),
                               int depth = CV_8U, cuda::Stream& stream = cuda::Stream::Null());

/** Converts a blob back to images of the blob's size, as imagesFromBlob does with no transforms. */
CV_EXPORTS void imagesFromBlob(const BlobInput& blob, OutputArrayOfArrays images,
                               const Image2BlobParams& param = Image2BlobParams(),
                               int depth = CV_8U, cuda::Stream& stream = cuda::Stream::Null());

/** Converts a blob of one image back to an image of the blob's size. See imagesFromBlob. */
CV_EXPORTS void imageFromBlob(const BlobInput& blob, OutputArray image,
                              const Image2BlobParams& param = Image2BlobParams(), int depth = CV_8U,
                              cuda::Stream& stream = cuda::Stream::Null());

/** Makes a map of each pixel's best class, for semantic segmentation.
 *
 * Each class's scores are resized to the image, without the padding. Among equal scores, the first
 * class wins.
 *
 * @param blob Four dimensions, with at least two classes. Its planes may have any resolution, and
 * span the whole input blob.
 * @param transforms Without them, the maps have the planes' size.
 * @param maps A std::vector<cuda::GpuMat>, or one image for a blob of one. CV_8UC1, or CV_16UC1 for
 * more than 256 classes.
 * @param param How to resize.
 * @param stream On the default stream, the call returns when the work is done.
 */
CV_EXPORTS void classMapsFromBlob(const BlobInput& blob, const Transforms& transforms,
                                  OutputArrayOfArrays maps, const MapParams& param = MapParams(),
                                  cuda::Stream& stream = cuda::Stream::Null());

/** Resizes depth maps or heat maps to the image, without the padding.
 *
 * The arguments are those of classMapsFromBlob. An image's map is CV_32FC1, with its planes stacked
 * vertically. A blob of three dimensions has one plane.
 */
CV_EXPORTS void mapsFromBlob(const BlobInput& blob, const Transforms& transforms,
                             OutputArrayOfArrays maps, const MapParams& param = MapParams(),
                             cuda::Stream& stream = cuda::Stream::Null());

/** Makes instance masks at the image's size, as Ultralytics does with `retina_masks`.
 *
 * A mask is 255 where the detection's weighted prototypes, resized bilinearly, are above 0 and
 * inside its box.
 *
 * @param prototypes [N, K, rows, cols].
 * @param head The head that the detections came from. An anchor's last K values are its weights.
 * @param detections In the coordinates of `transform`'s image.
 * @param image The image's index in the batch.
 * @param slots How many masks to make, starting with the best detection. An unused slot's mask is
 * 0. If `slots` is 0, nothing is written.
 * @param transform That image's transform.
 * @param masks The output: CV_8UC1, with the masks stacked vertically.
 * @param param The parameters that were given to decodeDetections.
 * @param stream On the default stream, the call returns when the work is done.
 */
CV_EXPORTS void masksFromBlob(const BlobInput& prototypes, const BlobInput& head,
                              const Detections& detections, int image, int slots,
                              const BlobTransform& transform, OutputArray masks,
                              const DetectionParams& param = DetectionParams(),
                              cuda::Stream& stream = cuda::Stream::Null());

} // namespace warpcv
} // namespace cv

#endif
