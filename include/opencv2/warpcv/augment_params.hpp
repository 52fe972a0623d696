// SPDX-License-Identifier: Apache-2.0
/** @file
 * The per-image parameters of the augmentation functions. Host code only.
 */
#ifndef OPENCV_WARPCV_AUGMENT_PARAMS_HPP
#define OPENCV_WARPCV_AUGMENT_PARAMS_HPP

#include "opencv2/warpcv/per_channel.hpp"

#include <opencv2/core.hpp>

namespace cv {
namespace warpcv {

/** A geometric transform, whose fields are applied in the order listed. See getAffineWarp. */
struct AffineParams {
    Point2d shear; //!< A point (x, y) goes to (x + shear.x * y, y + shear.y * x).
    /** The zoom. At 1 the image just covers the output, or with #fit just fits inside it. */
    double scale = 1;
    double aspect = 1; //!< Multiplies the ratio of width to height, and keeps the area.
    bool fit = false;
    bool mirrorX = false; //!< Exchanges left and right.
    bool mirrorY = false; //!< Exchanges top and bottom.
    double angle = 0;     //!< In degrees, anticlockwise about the centre.
    /** Moves the image right and down. At 0 it is centred. At -1 and 1, a side of its bounding box
     * meets the same side of the output, whether the box or the output is the larger.
     */
    Point2d shift;
    int maxSupersampling = 4; //!< From 1 to 16.
};

/** The mapping from output pixels to an image, and how finely each pixel is sampled. */
struct AffineWarp {
    /** Maps the output to the image, like the matrix of warpAffine with WARP_INVERSE_MAP. */
    Matx23d inverse = Matx23d::eye();
    /** From 1 to 16. A pixel is the mean of a square grid with this many samples on each side. */
    int supersampling = 1;
};

/** Computes the affine warp that the parameters describe.
 *
 * Its supersampling is the minimum that puts samples at most one pixel apart in the image, limited
 * to AffineParams::maxSupersampling.
 */
CV_EXPORTS AffineWarp getAffineWarp(const Size& imageSize, const Size& outputSize,
                                    const AffineParams& param);

/** One image's contrast and gamma, for adjustLighting. Gammas are from 1/1000 to 1000. */
struct Lighting {
    explicit Lighting(double contrast_ = 0, double gamma_ = 1, const PerChannel& channelGamma_ = 1)
        : contrast(contrast_), gamma(gamma_), channelGamma(channelGamma_)
    {
    }

    double contrast; //!< From -1 to 1.
    double gamma;
    PerChannel channelGamma; //!< Multiplies #gamma. (v, 0, 0, 0) also stands for every channel.
};

/** The values that stand for black and white, in all channels or in each. */
struct ValueRange {
    ValueRange() : ValueRange(0, 1) {}

    ValueRange(const PerChannel& black_, const PerChannel& white_) : black(black_), white(white_) {}

    PerChannel black, white;
};

/** A random distribution, for all channels or for each. See fillRandom. */
struct Noise {
    static Noise gaussian(const PerChannel& mean, const PerChannel& stddev)
    {
        return {RNG::NORMAL, mean, stddev};
    }

    static Noise uniform(const PerChannel& low, const PerChannel& high)
    {
        return {RNG::UNIFORM, low, high};
    }

    int distribution; //!< With #a and #b, as for cv::RNG::fill.
    PerChannel a, b;
};

} // namespace warpcv
} // namespace cv

#endif
