// SPDX-License-Identifier: Apache-2.0
/** @file
 * The element types of blobs and image views. It includes nothing, so device code can share it.
 */
#ifndef OPENCV_WARPCV_ELEMENT_DEPTH_HPP
#define OPENCV_WARPCV_ELEMENT_DEPTH_HPP

namespace cv {
namespace warpcv {

/** Element types. Each equals OpenCV's depth of the same name, so `CV_32F` and the like may be
 * given instead. OpenCV 4 has no bfloat16: its matrices hold #DEPTH_16BF as `CV_16U` bits.
 */
enum ElementDepth {
    DEPTH_8U = 0,
    DEPTH_8S = 1,
    DEPTH_16U = 2,
    DEPTH_32F = 5,
    DEPTH_16F = 7,
    DEPTH_16BF = 8
};

} // namespace warpcv
} // namespace cv

#endif
