// SPDX-License-Identifier: Apache-2.0
/** @file
 * The enumerations of the colour functions.
 */
#ifndef OPENCV_WARPCV_CUDA_ENUMS_HPP
#define OPENCV_WARPCV_CUDA_ENUMS_HPP

#include "opencv2/warpcv/cuda_imgproc_header.hpp"

namespace cv {

#ifndef OPENCV_CUDAIMGPROC_HPP
namespace cuda {

/** Demosaicing by the method of Malvar, He and Cutler. */
enum DemosaicTypes {
    COLOR_BayerBG2BGR_MHT = 256,
    COLOR_BayerGB2BGR_MHT = 257,
    COLOR_BayerRG2BGR_MHT = 258,
    COLOR_BayerGR2BGR_MHT = 259,
    COLOR_BayerBG2RGB_MHT = 258,
    COLOR_BayerGB2RGB_MHT = 259,
    COLOR_BayerRG2RGB_MHT = 256,
    COLOR_BayerGR2RGB_MHT = 257,
    COLOR_BayerBG2GRAY_MHT = 260,
    COLOR_BayerGB2GRAY_MHT = 261,
    COLOR_BayerRG2GRAY_MHT = 262,
    COLOR_BayerGR2GRAY_MHT = 263
};

/** Porter and Duff's operators. The PREMUL forms take colours already multiplied by alpha. */
enum AlphaCompTypes {
    ALPHA_OVER,
    ALPHA_IN,
    ALPHA_OUT,
    ALPHA_ATOP,
    ALPHA_XOR,
    ALPHA_PLUS,
    ALPHA_OVER_PREMUL,
    ALPHA_IN_PREMUL,
    ALPHA_OUT_PREMUL,
    ALPHA_ATOP_PREMUL,
    ALPHA_XOR_PREMUL,
    ALPHA_PLUS_PREMUL,
    ALPHA_PREMUL
};

} // namespace cuda
#endif

namespace warpcv {

// NOLINTBEGIN(misc-unused-using-decls)
using cuda::ALPHA_ATOP;
using cuda::ALPHA_ATOP_PREMUL;
using cuda::ALPHA_IN;
using cuda::ALPHA_IN_PREMUL;
using cuda::ALPHA_OUT;
using cuda::ALPHA_OUT_PREMUL;
using cuda::ALPHA_OVER;
using cuda::ALPHA_OVER_PREMUL;
using cuda::ALPHA_PLUS;
using cuda::ALPHA_PLUS_PREMUL;
using cuda::ALPHA_PREMUL;
using cuda::ALPHA_XOR;
using cuda::ALPHA_XOR_PREMUL;
using cuda::AlphaCompTypes;
using cuda::COLOR_BayerBG2BGR_MHT;
using cuda::COLOR_BayerBG2GRAY_MHT;
using cuda::COLOR_BayerBG2RGB_MHT;
using cuda::COLOR_BayerGB2BGR_MHT;
using cuda::COLOR_BayerGB2GRAY_MHT;
using cuda::COLOR_BayerGB2RGB_MHT;
using cuda::COLOR_BayerGR2BGR_MHT;
using cuda::COLOR_BayerGR2GRAY_MHT;
using cuda::COLOR_BayerGR2RGB_MHT;
using cuda::COLOR_BayerRG2BGR_MHT;
using cuda::COLOR_BayerRG2GRAY_MHT;
using cuda::COLOR_BayerRG2RGB_MHT;
using cuda::DemosaicTypes;
// NOLINTEND(misc-unused-using-decls)

} // namespace warpcv
} // namespace cv

#endif
