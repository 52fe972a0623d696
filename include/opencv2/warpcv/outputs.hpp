// SPDX-License-Identifier: Apache-2.0
/** @file
 * Post-processing: maps a network's output back to the image, using the blob call's transform.
 *
 * Given an explicit stream and outputs that exist on the device, no call allocates or waits. An
 * output that is a ROI, or wraps the caller's memory, must already have the right size and type.
 */
#ifndef OPENCV_WARPCV_OUTPUTS_HPP
#define OPENCV_WARPCV_OUTPUTS_HPP

#include "opencv2/warpcv/detections.hpp"

#include <opencv2/core/cuda.hpp>

#include <vector>

namespace cv {
namespace warpcv {

namespace detail {
class BoxMasksTarget;
}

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

/** Makes masks that are 255 where a plane, resized to the image, is above a threshold.
 *
 * The other arguments, and the stacking of planes, are those of mapsFromBlob. A map is CV_8UC1. For
 * logits, a threshold of 0 stands for a probability of a half.
 */
CV_EXPORTS void binaryMapsFromBlob(const BlobInput& blob, const Transforms& transforms,
                                   OutputArrayOfArrays maps, double threshold = 0,
                                   const MapParams& param = MapParams(),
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

/** An instance mask, cut to its box. */
struct BoxMask {
    Rect box; //!< The pixels of the image that lie in the detection's box. It may be empty.
    Mat mask; //!< CV_8UC1 of the box's size, with 0 and 255.
};

/** The instance masks of a batch in device memory, each cut to its box, with a bit for each pixel.
 *
 * Copies share that memory, as a GpuMat's do.
 */
class CV_EXPORTS BoxMasks {
public:
    /** Returns the number of images. */
    int images() const { return images_; }

    /** Returns the number of masks for each image. */
    int slots() const { return slots_; }

    /** Returns a device pointer to the places of an image's masks, one for each slot. */
    const MaskPlace* places(int image = 0) const;

    /** Returns a device pointer to an image's masks, which follow each other with no gaps. */
    const unsigned short* words(int image = 0) const;

    /** Returns the number of words that each image has room for. */
    std::size_t wordsPerImage() const { return wordsPerImage_; }

    /** Waits for the stream, and returns the masks of an image's detections, in their order.
     *
     * Only the words in use are copied.
     */
    std::vector<BoxMask> download(int image, cuda::Stream& stream = cuda::Stream::Null()) const;

private:
    friend class detail::BoxMasksTarget;

    cuda::GpuMat memory_;
    int images_ = 0;
    int slots_ = 0;
    std::size_t wordsPerImage_ = 0;
};

/** Makes the instance masks of a whole batch, each cut to its box.
 *
 * Inside its box, a mask equals that of masksFromBlob, whose other arguments these are. The first
 * call allocates the output, so make one before capturing a CUDA graph.
 *
 * There is one transform for all the images or one for each, on the host. `slots` masks are made
 * for each image, starting with the best detection, and 0 means all.
 */
CV_EXPORTS void boxMasksFromBlob(const BlobInput& prototypes, const BlobInput& head,
                                 const Detections& detections, const Transforms& transforms,
                                 BoxMasks& masks, int slots = 0,
                                 const DetectionParams& param = DetectionParams(),
                                 cuda::Stream& stream = cuda::Stream::Null());

} // namespace warpcv
} // namespace cv

#endif
