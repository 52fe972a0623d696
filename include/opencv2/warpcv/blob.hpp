// SPDX-License-Identifier: Apache-2.0
/** @file
 * Converts images to a network's input tensor in one kernel launch.
 *
 * Qualify the calls with their namespace. Otherwise, given an argument from cv::dnn,
 * argument-dependent lookup also finds the CPU function.
 */
#ifndef OPENCV_WARPCV_BLOB_HPP
#define OPENCV_WARPCV_BLOB_HPP

#include "opencv2/warpcv/blob_params.hpp"
#include "opencv2/warpcv/blob_regions.hpp"
#include "opencv2/warpcv/frames.hpp"

#include <opencv2/core/cuda.hpp>

#include <vector>

namespace cv {
namespace warpcv {

namespace detail {
class BlobTarget;
}

/** The output of a blob call. Like OutputArray, it is constructed implicitly and lives for one
 * call.
 *
 * OutputArray itself would reallocate a GpuMatND that wraps the caller's memory, and leave a
 * TensorRT binding unwritten. Here, an output that is written in place must fit, or the call
 * throws. It may have more slots than there are images; the other slots are left unchanged.
 */
class CV_EXPORTS BlobOutput {
public:
    /** Takes a tensor, which is allocated if it is empty or owns all of its memory.
     *
     * It is written in place if it wraps external memory or is a slice. OpenCV treats a slice that
     * covers everything as the whole tensor, so pass such a slice as const.
     */
    BlobOutput(cuda::GpuMatND& tensor) : tensor_(&tensor), creatableTensor_(&tensor) {}

    /** Takes a tensor that is written in place, from batch index `slot`. */
    BlobOutput(const cuda::GpuMatND& tensor, int slot = 0) : tensor_(&tensor), slot_(slot) {}

    /** Takes a GpuMat that holds the blob densely.
     *
     * If empty, it is allocated without row padding: N*C*H rows of W elements, or for NHWC N*H rows
     * of W pixels. Otherwise it is written in place: it must be continuous, and may have any shape.
     * If it owns its memory it must be exactly as large as the blob.
     */
    BlobOutput(cuda::GpuMat& dense) : dense_(&dense), creatableDense_(&dense) {}

    /** Takes a GpuMat that is written in place, from batch index `slot`. */
    BlobOutput(const cuda::GpuMat& dense, int slot = 0) : dense_(&dense), slot_(slot) {}

    /** Takes the caller's device memory, which is written in place. */
    BlobOutput(const BlobBuffer& buffer) : buffer_(buffer), isBuffer_(true) {}

    /** Takes a host blob, as cv::dnn makes it. The call allocates, downloads and waits. */
    BlobOutput(Mat& host) : host_(host) {}

    /** @overload */
    BlobOutput(UMat& host) : host_(host) {}

    /** Takes a host blob that is written in place. */
    BlobOutput(const Mat& host) : host_(host) {}

    /** @overload */
    BlobOutput(const UMat& host) : host_(host) {}

    /** Acts as the constructor for whichever type the array refers to. */
    BlobOutput(OutputArray array);

private:
    friend class detail::BlobTarget;

    const cuda::GpuMatND* tensor_ = nullptr;
    cuda::GpuMatND* creatableTensor_ = nullptr;
    const cuda::GpuMat* dense_ = nullptr;
    cuda::GpuMat* creatableDense_ = nullptr;
    BlobBuffer buffer_{nullptr, 0};
    bool isBuffer_ = false;
    _OutputArray host_;
    int slot_ = 0;
};

/** Makes a 4-dimensional blob from a batch, as cv::dnn::blobFromImagesWithParams does.
 *
 * For 8-bit images the result equals dnn's bit for bit. One launch can process 64 images in the
 * usual cases, and at least 32. Given GpuMats, an explicit stream and an output that already
 * exists, the call neither allocates nor waits, and can be captured in a CUDA graph.
 *
 * @param images GpuMats of one type and any sizes: 8U, 16U, 16F or 32F, with 1 to 4 channels, or
 * with more as described at Image2BlobParams::bandMean. Host images are uploaded, and the call then
 * waits. With an empty list, nothing is written.
 * @param blob The output, which must not overlap an image.
 * @param param Geometry, normalisation, element type and layout.
 * @param stream On the default stream, the call returns when the work is done.
 * @throws cv::Exception for a bad argument, before the output is touched.
 */
CV_EXPORTS void blobFromImagesWithParams(InputArrayOfArrays images, const BlobOutput& blob,
                                         const Image2BlobParams& param = Image2BlobParams(),
                                         cuda::Stream& stream = cuda::Stream::Null());

/** @overload */
CV_EXPORTS cuda::GpuMatND
blobFromImagesWithParams(InputArrayOfArrays images,
                         const Image2BlobParams& param = Image2BlobParams(),
                         cuda::Stream& stream = cuda::Stream::Null());

/** Makes a blob from one image, as blobFromImagesWithParams does from a batch. */
CV_EXPORTS void blobFromImageWithParams(InputArray image, const BlobOutput& blob,
                                        const Image2BlobParams& param = Image2BlobParams(),
                                        cuda::Stream& stream = cuda::Stream::Null());

/** @overload */
CV_EXPORTS cuda::GpuMatND
blobFromImageWithParams(InputArray image, const Image2BlobParams& param = Image2BlobParams(),
                        cuda::Stream& stream = cuda::Stream::Null());

/** Makes a blob from image views, which may be YUV, as blobFromImagesWithParams does.
 *
 * All the views must have the same format, matrix and range.
 */
CV_EXPORTS void blobFromViews(const std::vector<ImageView>& images, const BlobOutput& blob,
                              const Image2BlobParams& param,
                              cuda::Stream& stream = cuda::Stream::Null());

/** Makes a blob from many regions of one image, with a slot for each.
 *
 * A box gives the same result as cropping it and calling blobFromImageWithParams. A matrix gives
 * the same result as cv::warpAffine or cv::warpPerspective to `param.size`, followed by that call.
 * A list in device memory takes one launch for every 65,535 slots.
 *
 * @param image As for blobFromImageWithParams, with up to four channels.
 * @param regions They may lie partly outside the image: see Image2BlobParams::borderMode. With an
 * empty list, nothing is written.
 * @param blob The output, which must not overlap the image or the list.
 * @param param Its `size` must be given, and must be the blob's size, which rules out `stride` and
 * the modes in which the size follows the image.
 * @param stream On the default stream, the call returns when the work is done.
 */
CV_EXPORTS void blobFromRegions(InputArray image, const Regions& regions, const BlobOutput& blob,
                                const Image2BlobParams& param,
                                cuda::Stream& stream = cuda::Stream::Null());

/** @overload */
CV_EXPORTS void blobFromRegions(const ImageView& image, const Regions& regions,
                                const BlobOutput& blob, const Image2BlobParams& param,
                                cuda::Stream& stream = cuda::Stream::Null());

/** Makes a blob from frames that are first undistorted or rectified by maps, in one launch.
 *
 * For 8-bit frames, the result equals that of cv::remap with INTER_LINEAR, followed by
 * blobFromImagesWithParams. The remapped frames have the maps' size, so give that to
 * getBlobTransform. The call is fastest if that is also the size to which they would be resized.
 *
 * @param frames Of any type that blobFromViews takes, with up to four channels.
 * @param map1 The first map for each frame, or one for them all, of a type that warpcv::remap
 * takes.
 * @param map2 The second maps, or noArray() if the first have both coordinates.
 * @param blob The output, which must not overlap a frame or a map.
 * @param param Its `interpolation` must be INTER_LINEAR, and it may have no last step. Where a map
 * points outside its frame, `borderMode` and `borderValue` apply.
 * @param stream On the default stream, the call returns when the work is done.
 */
CV_EXPORTS void blobFromRemap(const Frames& frames, InputArrayOfArrays map1,
                              InputArrayOfArrays map2, const BlobOutput& blob,
                              const Image2BlobParams& param,
                              cuda::Stream& stream = cuda::Stream::Null());

/** Makes a blob from a batch, with the arguments of cv::dnn::blobFromImages.
 *
 * This is blobFromImagesWithParams with one scale for every channel, the NCHW layout, and either a
 * centre crop or a plain resize. Unlike in dnn, a `mean` of one number is subtracted from every
 * channel.
 */
CV_EXPORTS void blobFromImages(InputArrayOfArrays images, const BlobOutput& blob,
                               double scalefactor = 1.0, const Size& size = Size(),
                               const Scalar& mean = Scalar(), bool swapRB = false,
                               bool crop = false, int ddepth = CV_32F,
                               cuda::Stream& stream = cuda::Stream::Null());

/** @overload */
CV_EXPORTS cuda::GpuMatND blobFromImages(InputArrayOfArrays images, double scalefactor = 1.0,
                                         const Size& size = Size(), const Scalar& mean = Scalar(),
                                         bool swapRB = false, bool crop = false,
                                         int ddepth = CV_32F,
                                         cuda::Stream& stream = cuda::Stream::Null());

/** Makes a blob from one image, as blobFromImages does from a batch. */
CV_EXPORTS void blobFromImage(InputArray image, const BlobOutput& blob, double scalefactor = 1.0,
                              const Size& size = Size(), const Scalar& mean = Scalar(),
                              bool swapRB = false, bool crop = false, int ddepth = CV_32F,
                              cuda::Stream& stream = cuda::Stream::Null());

/** @overload */
CV_EXPORTS cuda::GpuMatND blobFromImage(InputArray image, double scalefactor = 1.0,
                                        const Size& size = Size(), const Scalar& mean = Scalar(),
                                        bool swapRB = false, bool crop = false, int ddepth = CV_32F,
                                        cuda::Stream& stream = cuda::Stream::Null());

/** Returns the transform that a blob call applies to each image of a batch. It reads no pixels. */
CV_EXPORTS std::vector<BlobTransform> getBlobTransforms(InputArrayOfArrays images,
                                                        const Image2BlobParams& param);

/** Resizes as cv::resize does, swaps red and blue and converts the depth, in one launch.
 *
 * @param src 8U, 16U, 16F or 32F, with 1 to 4 channels.
 * @param dst An image with as many channels as `src`. A ROI, or a GpuMat that wraps the caller's
 * memory, must already have the right size and type. If it overlaps `src`, the source is copied
 * first.
 * @param dsize The output size. If it is empty, the size of `src` is used.
 * @param ddepth An #ElementDepth, or -1 for the depth of `src`.
 * @param scalefactor Multiplies each resized value.
 * @param swapRB Exchanges channels 0 and 2, where there are three or more.
 * @param interpolation See Image2BlobParams::interpolation.
 * @param stream On the default stream, the call returns when the work is done.
 */
CV_EXPORTS void resizeConvert(InputArray src, OutputArray dst, const Size& dsize, int ddepth = -1,
                              double scalefactor = 1.0, bool swapRB = false,
                              int interpolation = INTER_LINEAR,
                              cuda::Stream& stream = cuda::Stream::Null());

/** Resizes and converts an image as resizeConvert does, with a blob's geometry and normalisation.
 *
 * `param.datalayout` is not used.
 */
CV_EXPORTS void resizeConvertWithParams(InputArray src, OutputArray dst,
                                        const Image2BlobParams& param,
                                        cuda::Stream& stream = cuda::Stream::Null());

} // namespace warpcv
} // namespace cv

#endif
