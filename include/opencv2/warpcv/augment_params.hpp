// SPDX-License-Identifier: Apache-2.0
/** @file
 * What the augmenting calls do to each image. Host code only.
 */
#ifndef OPENCV_WARPCV_AUGMENT_PARAMS_HPP
#define OPENCV_WARPCV_AUGMENT_PARAMS_HPP

#include "opencv2/warpcv/per_channel.hpp"

#include <opencv2/core.hpp>

namespace cv {
namespace warpcv {

/** A change of geometry, in the order in which it is made. See getAffineWarp. */
struct AffineParams {
    Point2d shear; //!< A point (x, y) goes to (x + shear.x * y, y + shear.y * x).
    /** At 1 the image just fills the output, or with #fit just fits inside it. */
    double scale = 1;
    double aspect = 1; //!< Multiplies the ratio of width to height, and keeps the area.
    bool fit = false;
    bool mirrorX = false; //!< Exchanges left and right.
    bool mirrorY = false; //!< Exchanges top and bottom.
    double angle = 0;     //!< In degrees, anticlockwise about the centre.
    /** Moves the image right and down. At 0 it is centred; at -1 and 1 a side of its bounding box
     * meets that side of the output, whichever of the two is larger.
     */
    Point2d shift;
    int maxSupersampling = 4; //!< From 1 to 16.
};

/** Where an output's pixels lie in an image, and how finely each is sampled. */
struct AffineWarp {
    /** From output to image: the matrix of warpAffine with WARP_INVERSE_MAP. */
    Matx23d inverse = Matx23d::eye();
    /** From 1 to 16. A pixel is the mean of a grid of this many samples each way. */
    int supersampling = 1;
};

/** The warp for those parameters. Its supersampling is the least that puts samples no more than a
 * pixel apart in the image, up to the cap.
 */
CV_EXPORTS AffineWarp getAffineWarp(const Size& imageSize, const Size& outputSize,
                                    const AffineParams& param);

/** See adjustLighting. Gammas are from 1/1000 to 1000. */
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

/** A distribution, for all channels or for each. See fillRandom. */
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
