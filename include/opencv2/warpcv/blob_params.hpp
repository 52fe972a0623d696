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
    DNN_PMODE_NULL = 0,        //!< Resize to the blob's size, ignoring the aspect ratio.
    DNN_PMODE_CROP_CENTER = 1, //!< Keep the aspect ratio, cover the blob and cut off the excess.
    DNN_PMODE_LETTERBOX = 2,   //!< Keep the aspect ratio, fit inside the blob and pad the rest.
    /** Keep the aspect ratio, cover `size` and cut nothing off. The blob takes the size of the
     * first image after resizing, with each side rounded to a multiple of `stride`.
     */
    PMODE_COVER = 16,
    /** Resize the shorter side to `shortSide`, or to less if the longer would exceed `longSide`, as
     * for DETR. The blob takes that size, which must be the same for all its images.
     */
    PMODE_SHORT_SIDE = 17,
    /** Round the sides to multiples of `stride`, and scale the image if its area is then not from
     * `minPixels` to `maxPixels`, as for Qwen-VL. The blob takes its size as with
     * #PMODE_SHORT_SIDE.
     */
    PMODE_PIXEL_BUDGET = 18
};

/** How the sides of a letterboxed or cropped image are rounded to whole pixels. */
enum SizeRounding {
    ROUND_AS_DNN = 0,    //!< From a ratio in float: down for a letterbox, to nearest for a crop.
    ROUND_DOWN = 1,      //!< From a ratio in double, as Python's `int(v)`.
    ROUND_HALF_EVEN = 2, //!< From a ratio in double, as Python's `round(v)`.
    ROUND_HALF_UP = 3    //!< From a ratio in double, as Python's `int(v + 0.5)`.
};

/** Where a letterboxed or cropped image lies in the blob. */
enum Anchor {
    ANCHOR_CENTER = 0,      //!< An odd pixel of padding, or of excess, is on the right or below.
    ANCHOR_CENTER_EVEN = 1, //!< Also centred, but a crop's half-pixel origin is rounded to even.
    ANCHOR_TOP_LEFT = 2
};

/** Add this to INTER_LINEAR or INTER_CUBIC for Pillow's interpolation of that name, whose kernel
 * widens as the image shrinks. It is what torchvision calls `antialias=True`.
 */
constexpr int INTER_ANTIALIAS = 512;

/** The parameters of a blob call: the fields of cv::dnn::Image2BlobParams, and a few more.
 *
 * An image is resized, cropped or padded in its own depth, or in 32F if it is 16F. Each value v
 * then becomes `(v - mean) * scalefactor` in float, and is rounded to #ddepth, saturating for
 * integers. A cv::dnn::Image2BlobParams converts implicitly to this type.
 */
struct CV_EXPORTS Image2BlobParams {
    Image2BlobParams() = default;

    Image2BlobParams(const Scalar& scalefactor, const Size& size = Size(),
                     const Scalar& mean = Scalar(), bool swapRB = false, int ddepth = CV_32F,
                     int datalayout = DNN_LAYOUT_NCHW, int mode = DNN_PMODE_NULL,
                     const PerChannel& borderValue = PerChannel());

    /** Converts from cv::dnn::Image2BlobParams. It is a template so as not to depend on dnn. */
    template <
        class DnnParams, class = decltype(DnnParams::paddingmode),
        class = typename std::enable_if<!std::is_base_of<Image2BlobParams, DnnParams>::value>::type>
    Image2BlobParams(const DnnParams& dnn)
        : Image2BlobParams(dnn.scalefactor, dnn.size, dnn.mean, dnn.swapRB, dnn.ddepth,
                           dnn.datalayout, dnn.paddingmode, dnn.borderValue)
    {
    }

    /** Sets #mean and #scalefactor to give `(v / range - mean) / stddev`, as training code does.
     *
     * Both scalars are in the blob's channel order, and one number stands for every channel.
     * Otherwise a channel that is 0 in both, such as alpha, is only divided by `range`.
     */
    Image2BlobParams& setMeanStd(const Scalar& mean, const Scalar& stddev, double range = 255);

    /** Maps a box from the blob to an image of the given size, and rounds its corners. See also
     * blobToImage.
     */
    Rect blobRectToImageRect(const Rect& rBlob, const Size& imageSize) const;

    /** Maps each box as blobRectToImageRect does. */
    void blobRectsToImageRects(const std::vector<Rect>& rBlob, std::vector<Rect>& rImg,
                               const Size& imageSize) const;

    /** The scale of each channel, in the blob's channel order. Here and in #mean, (v, 0, 0, 0) also
     * stands for every channel, since that is what one number becomes in a Scalar, and so in dnn's
     * struct.
     */
    PerChannel scalefactor = 1;
    Size size;           //!< The blob's width and height. Empty means the size of the first image.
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
    /** The blob's channel count, or 0 for the image's. A count of 3 repeats grey or drops a fourth
     * channel, and 1 converts BGR or BGRA to grey. The image is converted first, as by
     * cv::cvtColor.
     */
    int dchannels = 0;
    double quantScale = 1; //!< A #DEPTH_8S blob holds round(value / quantScale).
    /** The CUDA block size, or empty for an automatic choice. It never alters a result. */
    Size blockSize;

    int rounding = ROUND_AS_DNN; //!< A #SizeRounding.
    int anchor = ANCHOR_CENTER;  //!< An #Anchor.
    /** For a letterbox, padding is removed from the blob in whole multiples of this, for as long as
     * every image of the batch still fits. 0 removes none. See also #PMODE_COVER.
     */
    int stride = 0;
    bool enlarge = true; //!< If false, a letterbox leaves a small image at its own size.
    /** For a crop, the length to which the image's shorter side is first resized. 0 means just
     * enough to cover the blob. #ROUND_AS_DNN rounds the longer side down.
     */
    int shortSide = 0;
    /** If true, #borderValue is in the blob's channel order and units, and is not normalised. */
    bool padAfterNormalize = false;
    bool roundResized = true; //!< If false, an integer image is resized as if it were 32F.
    /** The order of the passes for #INTER_ANTIALIAS on 8-bit images. If true, as in Pillow 13, the
     * vertical pass comes first when the height shrinks by more than twice as many pixels as the
     * width. If false, the horizontal pass always comes first.
     */
    bool pillow13PassOrder = false;
    /** The border for the parts of a region outside the image: BORDER_CONSTANT for #borderValue, or
     * BORDER_REPLICATE, BORDER_REFLECT, BORDER_WRAP or BORDER_REFLECT_101.
     */
    int borderMode = BORDER_CONSTANT;
    std::shared_ptr<const detail::LastStep> lastStep; //!< Set by setLastStep in functors.cuh.

    int longSide = 0;  //!< For #PMODE_SHORT_SIDE. 0 sets no limit.
    int minPixels = 0; //!< For #PMODE_PIXEL_BUDGET.
    int maxPixels = 0; //!< For #PMODE_PIXEL_BUDGET.

    /** For images of more than four channels, a mean for each in place of #mean.
     *
     * If it is empty, #mean must be one number for them all, as #borderValue always must. Such
     * images take a launch for every four channels.
     */
    std::vector<double> bandMean;
    std::vector<double> bandScale; //!< Like #bandMean, in place of #scalefactor.
};

/** Returns the transform that a blob call with `param` applies to an image of this size. */
CV_EXPORTS BlobTransform getBlobTransform(const Size& imageSize, const Image2BlobParams& param);

/** Returns the transform of each view of a batch.
 *
 * The size of every view can affect the blob's size. No pixels are read.
 */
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
