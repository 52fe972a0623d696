// SPDX-License-Identifier: Apache-2.0
/** @file
 * From a network's output back to the image, driven by the transform of the blob call.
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

/** A network's output, made implicitly from a view or from a continuous one-channel GpuMatND.
 * OpenCV 4 has no type for bf16, so that takes a view.
 */
struct CV_EXPORTS BlobInput : BlobView {
    BlobInput(const BlobView& view) : BlobView(view) {}
    BlobInput(const cuda::GpuMatND& tensor);
};

/** The detections of a batch, in device memory. Copies share that memory, as a GpuMat's do. */
class CV_EXPORTS Detections {
public:
    /** Makes room for what decodeDetections would write, unless it is there: a smaller batch keeps
     * the memory. Call this before capturing a graph. The head's data is not read.
     */
    void create(const BlobInput& head, const DetectionParams& param);

    /** How many images there are. */
    int images() const { return images_; }

    /** The slots for each. */
    int capacity() const { return capacity_; }

    /** An image's slots, best first. */
    const Detection* data(int image = 0) const;

    /** How many of them are used, or #DETECTIONS_INVALID. */
    const int* count(int image = 0) const;

    /** An image's best boxes, for blobFromRegions. 0 slots: all. */
    DeviceRegions regions(int image = 0, int slots = 0) const;

    /** Waits for the stream, and gives one image's used slots.
     *
     * @throws cv::Exception if the head had scores outside 0 to 1. It is then of another kind than
     * the parameters said, such as a segmentation head whose mask weights were taken for classes.
     */
    std::vector<Detection> download(int image, cuda::Stream& stream = cuda::Stream::Null()) const;

    /** The same for every image. */
    std::vector<std::vector<Detection>> download(cuda::Stream& stream = cuda::Stream::Null()) const;

    /** For raw::decodeDetections. */
    DetectionBuffers buffers() const;

private:
    std::vector<std::vector<Detection>> downloadRange(int first, int images,
                                                      cuda::Stream& stream) const;

    cuda::GpuMat memory_;
    int images_ = 0;
    int roomForImages_ = 0;
    int capacity_ = 0;
    int classes_ = 0;
};

/** Decodes a YOLO head and applies greedy non-maximum suppression, in two launches for 32 images.
 *
 * Each anchor is a candidate with its best class. The boxes that are kept, and their order, are
 * those of cv::dnn::NMSBoxesBatched on the same boxes as Rect2d, or with `acrossClasses` those of
 * cv::dnn::NMSBoxes; of equal scores, the first anchor wins. A box that is not finite, or has a
 * negative side, is no candidate.
 *
 * @param head Three dimensions: see #HeadLayout. One whose shape shows it to be of another kind
 * than `param` says is refused. If only its scores show that, see Detections::download.
 * @param transforms Map the kept boxes to the image. An empty one, which marks a slot of padding,
 * gives no detections.
 * @param detections See Detections::create.
 * @param param The head's form, and the thresholds.
 * @param stream On the default stream, the call returns when the work is done.
 */
CV_EXPORTS void decodeDetections(const BlobInput& head, const Transforms& transforms,
                                 Detections& detections,
                                 const DetectionParams& param = DetectionParams(),
                                 cuda::Stream& stream = cuda::Stream::Null());

/** Undoes a blob call: `v / scalefactor + mean`, rounded and clamped, swapped and interleaved.
 *
 * @param blob Four dimensions, with 1 to 4 channels; or three, for one channel.
 * @param transforms With them, padding is removed and each image is resized bilinearly to its own
 * size, black where the blob did not cover it. Without, the images have the blob's size.
 * @param images A std::vector<cuda::GpuMat>, which gets one for each of the blob's.
 * @param param Its `scalefactor`, `mean`, `swapRB` and `datalayout` are read.
 * @param depth CV_8U, CV_16U, CV_16F or CV_32F.
 * @param stream On the default stream, the call returns when the work is done.
 */
CV_EXPORTS void imagesFromBlob(const BlobInput& blob, const Transforms& transforms,
                               OutputArrayOfArrays images,
                               const Image2BlobParams& param = Image2BlobParams(),
                               int depth = CV_8U, cuda::Stream& stream = cuda::Stream::Null());

/** imagesFromBlob at the blob's size. */
CV_EXPORTS void imagesFromBlob(const BlobInput& blob, OutputArrayOfArrays images,
                               const Image2BlobParams& param = Image2BlobParams(),
                               int depth = CV_8U, cuda::Stream& stream = cuda::Stream::Null());

/** imagesFromBlob at the blob's size, for a blob of one image. */
CV_EXPORTS void imageFromBlob(const BlobInput& blob, OutputArray image,
                              const Image2BlobParams& param = Image2BlobParams(), int depth = CV_8U,
                              cuda::Stream& stream = cuda::Stream::Null());

/** Resizes each class's scores to the image, without the padding, and takes the first best class.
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

/** Resizes depth or heat maps to the image, without the padding. The arguments are those of
 * classMapsFromBlob. An image's map is CV_32FC1, with its planes below each other. A blob of three
 * dimensions has one plane.
 */
CV_EXPORTS void mapsFromBlob(const BlobInput& blob, const Transforms& transforms,
                             OutputArrayOfArrays maps, const MapParams& param = MapParams(),
                             cuda::Stream& stream = cuda::Stream::Null());

/** Makes instance masks at the image's size, as Ultralytics does with `retina_masks`: 255 where a
 * detection's weighted prototypes, resized bilinearly, are above 0 and inside its box.
 *
 * @param prototypes [N, K, rows, cols].
 * @param head What the detections came from. Its last K values are the weights.
 * @param detections In the coordinates of `transform`'s image.
 * @param image Which one of the batch.
 * @param slots How many masks to make, from the best detection on. An unused slot's is 0. With
 * none, nothing is written.
 * @param transform That image's.
 * @param masks CV_8UC1, with the masks below each other.
 * @param param Those of decodeDetections.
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
