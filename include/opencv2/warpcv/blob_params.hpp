// SPDX-License-Identifier: Apache-2.0
/** @file
 * What a blob call does to each image, and how to map coordinates back. Host code only.
 */
#ifndef OPENCV_WARPCV_BLOB_PARAMS_HPP
#define OPENCV_WARPCV_BLOB_PARAMS_HPP

#include "opencv2/warpcv/types.hpp"

#include <opencv2/core.hpp>
#include <opencv2/imgproc.hpp>

#include <type_traits>
#include <vector>

namespace cv {
namespace warpcv {

/** Order of a blob's dimensions. The names and values are cv::dnn's, and either may be used. */
enum DataLayout { DNN_LAYOUT_NCHW = 2, DNN_LAYOUT_NHWC = 4 };

/** How an image is fitted to the blob. The names and values are cv::dnn's. */
enum ImagePaddingMode {
    DNN_PMODE_NULL = 0,        //!< Stretch to the blob's size.
    DNN_PMODE_CROP_CENTER = 1, //!< Keep the aspect ratio, cover the blob and cut off the excess.
    DNN_PMODE_LETTERBOX = 2    //!< Keep the aspect ratio, fit inside the blob and pad the rest.
};

/** The fields of cv::dnn::Image2BlobParams, which converts to this, and a few more.
 *
 * An image is resized, cropped or padded in its own depth; a 16F one in 32F. Each value v then
 * becomes `(v - mean) * scalefactor` in float, and is rounded to #ddepth, saturating for integers.
 */
struct CV_EXPORTS Image2BlobParams {
    Image2BlobParams() = default;

    Image2BlobParams(const Scalar& scalefactor, const Size& size = Size(),
                     const Scalar& mean = Scalar(), bool swapRB = false, int ddepth = CV_32F,
                     int datalayout = DNN_LAYOUT_NCHW, int mode = DNN_PMODE_NULL,
                     const Scalar& borderValue = Scalar());

    /** Converts cv::dnn::Image2BlobParams. A template, so that WarpCV does not depend on dnn. */
    template <
        class DnnParams, class = decltype(DnnParams::paddingmode),
        class = typename std::enable_if<!std::is_base_of<Image2BlobParams, DnnParams>::value>::type>
    Image2BlobParams(const DnnParams& dnn)
        : Image2BlobParams(dnn.scalefactor, dnn.size, dnn.mean, dnn.swapRB, dnn.ddepth,
                           dnn.datalayout, dnn.paddingmode, dnn.borderValue)
    {
    }

    /** Sets #mean and #scalefactor to give `(v / range - mean) / stddev`, as training code does.
     * Both scalars are in the blob's channel order. Channels left at 0 in both are only divided by
     * `range`.
     */
    Image2BlobParams& setMeanStd(const Scalar& mean, const Scalar& stddev, double range = 255);

    /** Maps a box to an image of the given size, rounding its corners. See also blobToImage. */
    Rect blobRectToImageRect(const Rect& rBlob, const Size& imageSize) const;

    /** blobRectToImageRect for each box. */
    void blobRectsToImageRects(const std::vector<Rect>& rBlob, std::vector<Rect>& rImg,
                               const Size& imageSize) const;

    /** In the blob's channel order. As in dnn, one number means (v, 0, 0, 0): use Scalar::all. */
    Scalar scalefactor = Scalar::all(1);
    Size size;           //!< Empty: the size of the first image.
    Scalar mean;         //!< In the blob's channel order and the image's units.
    bool swapRB = false; //!< Exchanges channels 0 and 2, where there are three or more.
    int ddepth = CV_32F; //!< An #ElementDepth.
    int datalayout = DNN_LAYOUT_NCHW; //!< A #DataLayout.
    int paddingmode = DNN_PMODE_NULL; //!< An #ImagePaddingMode.
    Scalar borderValue; //!< In the image's channel order and units; normalised like any pixel.

    int interpolation = INTER_LINEAR; //!< INTER_LINEAR or INTER_NEAREST, as in cv::resize.
    int dchannels = 0;     //!< The blob's channels. 0: the image's. 3 drops a fourth channel.
    double quantScale = 1; //!< A #DEPTH_8S blob holds round(value / quantScale).
    Size blockSize; //!< Threads a block, across and down. Empty: automatic. Never alters a result.
};

/** The transform that a blob call with these parameters applies to an image of this size. */
CV_EXPORTS BlobTransform getBlobTransform(const Size& imageSize, const Image2BlobParams& param);

/** Maps a point from the blob to the image. The result is not clipped. */
CV_EXPORTS Point2f blobToImage(const BlobTransform& transform, const Point2f& point);

/** Maps a box from the blob to the image. The result is not clipped. */
CV_EXPORTS Rect2f blobToImage(const BlobTransform& transform, const Rect2f& box);

/** Maps a point from the image to the blob. The result is not clipped. */
CV_EXPORTS Point2f imageToBlob(const BlobTransform& transform, const Point2f& point);

/** Maps a box from the image to the blob. The result is not clipped. */
CV_EXPORTS Rect2f imageToBlob(const BlobTransform& transform, const Rect2f& box);

} // namespace warpcv
} // namespace cv

#endif
