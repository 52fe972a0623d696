// SPDX-License-Identifier: Apache-2.0
/** @file
 * What a blob call does to each image, and how to map coordinates back. Host code only.
 */
#ifndef OPENCV_WARPCV_BLOB_PARAMS_HPP
#define OPENCV_WARPCV_BLOB_PARAMS_HPP

#include "opencv2/warpcv/per_channel.hpp"
#include "opencv2/warpcv/types.hpp"

#include <opencv2/core.hpp>
#include <opencv2/imgproc.hpp>

#include <memory>
#include <type_traits>
#include <vector>

namespace cv {
namespace warpcv {

namespace detail {
class LastStep;
}

/** Order of a blob's dimensions. The names and values are cv::dnn's, and either may be used. */
enum DataLayout { DNN_LAYOUT_NCHW = 2, DNN_LAYOUT_NHWC = 4 };

/** How an image is fitted to the blob. The first three names and values are cv::dnn's. */
enum ImagePaddingMode {
    DNN_PMODE_NULL = 0,        //!< Stretch to the blob's size.
    DNN_PMODE_CROP_CENTER = 1, //!< Keep the aspect ratio, cover the blob and cut off the excess.
    DNN_PMODE_LETTERBOX = 2,   //!< Keep the aspect ratio, fit inside the blob and pad the rest.
    /** Keep the aspect ratio, cover `size` and cut nothing off: the blob is as large as the first
     * image then is, with each side rounded to a multiple of `stride`.
     */
    PMODE_COVER = 16
};

/** How the sides of a letterboxed or cropped image become whole pixels. */
enum SizeRounding {
    ROUND_AS_DNN = 0,    //!< From a ratio in float: down for a letterbox, to nearest for a crop.
    ROUND_DOWN = 1,      //!< From a ratio in double, like the next two. Python's `int(v)`.
    ROUND_HALF_EVEN = 2, //!< Python's `round(v)`.
    ROUND_HALF_UP = 3    //!< Python's `int(v + 0.5)`.
};

/** Where a letterboxed or cropped image lies in the blob. */
enum Anchor {
    ANCHOR_CENTER = 0,      //!< An odd pixel of padding, or of excess, is on the right or below.
    ANCHOR_CENTER_EVEN = 1, //!< Likewise, but a crop's half-pixel origin is rounded to even.
    ANCHOR_TOP_LEFT = 2
};

/** Add to INTER_LINEAR or INTER_CUBIC for Pillow's filter of that name, which widens as the image
 * shrinks. It is what torchvision calls `antialias=True`.
 */
constexpr int INTER_ANTIALIAS = 512;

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
                     const PerChannel& borderValue = PerChannel());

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
     * Both scalars are in the blob's channel order, and one number stands for every channel. Other
     * channels that are left at 0 in both, such as alpha, are only divided by `range`.
     */
    Image2BlobParams& setMeanStd(const Scalar& mean, const Scalar& stddev, double range = 255);

    /** Maps a box to an image of the given size, rounding its corners. See also blobToImage. */
    Rect blobRectToImageRect(const Rect& rBlob, const Size& imageSize) const;

    /** blobRectToImageRect for each box. */
    void blobRectsToImageRects(const std::vector<Rect>& rBlob, std::vector<Rect>& rImg,
                               const Size& imageSize) const;

    /** In the blob's channel order. Here and in #mean, (v, 0, 0, 0) also stands for every channel,
     * since that is what one number becomes in a Scalar, and so in dnn's struct.
     */
    PerChannel scalefactor = 1;
    Size size;           //!< Empty: the size of the first image.
    PerChannel mean;     //!< In the blob's channel order and the image's units.
    bool swapRB = false; //!< Exchanges channels 0 and 2, where there are three or more.
    int ddepth = CV_32F; //!< An #ElementDepth.
    int datalayout = DNN_LAYOUT_NCHW; //!< A #DataLayout.
    int paddingmode = DNN_PMODE_NULL; //!< An #ImagePaddingMode.
    PerChannel borderValue; //!< In the image's channel order and units; normalised like any pixel.

    /** INTER_NEAREST, INTER_LINEAR, INTER_CUBIC or INTER_AREA, as in cv::resize; or see
     * #INTER_ANTIALIAS. With affine and perspective regions, WARP_INVERSE_MAP may be added.
     */
    int interpolation = INTER_LINEAR;
    /** The blob's channels. 0: the image's. 3 repeats grey or drops a fourth channel, and 1 makes
     * grey of BGR or BGRA. The image is converted first, as by cv::cvtColor.
     */
    int dchannels = 0;
    double quantScale = 1; //!< A #DEPTH_8S blob holds round(value / quantScale).
    Size blockSize; //!< Threads a block, across and down. Empty: automatic. Never alters a result.

    int rounding = ROUND_AS_DNN; //!< A #SizeRounding.
    int anchor = ANCHOR_CENTER;  //!< An #Anchor.
    /** For a letterbox: padding is taken off the blob in whole multiples of this, for as long as
     * every image of the batch still fits. 0: none is. See also #PMODE_COVER.
     */
    int stride = 0;
    bool enlarge = true; //!< False: a letterbox leaves a small image at its own size.
    /** For a crop: the length to which the image's shorter side is first resized. 0: just enough to
     * cover the blob. #ROUND_AS_DNN rounds the longer side down.
     */
    int shortSide = 0;
    /** True: #borderValue is in the blob's channel order and units, and is not normalised. */
    bool padAfterNormalize = false;
    bool roundResized = true; //!< False: an integer image is resized as if it were 32F.
    /** For #INTER_ANTIALIAS on 8 bits. True: as Pillow 13, which filters down before across if the
     * height shrinks by over twice as many pixels as the width. False: always across first.
     */
    bool pillow13PassOrder = false;
    /** What a region sees outside the image: BORDER_CONSTANT for #borderValue, or another of
     * BORDER_REPLICATE, BORDER_REFLECT, BORDER_WRAP and BORDER_REFLECT_101.
     */
    int borderMode = BORDER_CONSTANT;
    std::shared_ptr<const detail::LastStep> lastStep; //!< Set by setLastStep in functors.cuh.
};

/** The transform that a blob call with these parameters applies to an image of this size. */
CV_EXPORTS BlobTransform getBlobTransform(const Size& imageSize, const Image2BlobParams& param);

/** Those of a batch of views, whose sizes can all bear on the blob's. Touches no pixel. */
CV_EXPORTS std::vector<BlobTransform> getBlobTransforms(const std::vector<ImageView>& images,
                                                        const Image2BlobParams& param);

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
