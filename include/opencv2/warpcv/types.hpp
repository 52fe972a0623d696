// SPDX-License-Identifier: Apache-2.0
/** @file
 * Plain data shared by host code and kernels. Includes neither OpenCV nor CUDA.
 */
#ifndef OPENCV_WARPCV_TYPES_HPP
#define OPENCV_WARPCV_TYPES_HPP

#include <cstddef>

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

/** How an image's pixels lie in memory. An interleaved format equals its channel count. */
enum PixelFormat { PIXEL_C1 = 1, PIXEL_C2 = 2, PIXEL_C3 = 3, PIXEL_C4 = 4 };

/** An image in device memory that the caller owns. See raw::imageView. */
struct ImageView {
    const void* data[3] = {}; //!< First pixel of each plane. Interleaved formats use plane 0.
    std::size_t step[3] = {}; //!< Bytes from one row of each plane to the next.
    int cols = 0;
    int rows = 0;
    int depth = DEPTH_8U;  //!< #DEPTH_8U, #DEPTH_16U, #DEPTH_16F or #DEPTH_32F.
    int format = PIXEL_C3; //!< A #PixelFormat.
};

/** Device memory that the caller owns, such as a TensorRT binding, to receive a dense blob. */
struct BlobBuffer {
    BlobBuffer(void* data_, std::size_t bytes_, int slot_ = 0)
        : data(data_), bytes(bytes_), slot(slot_)
    {
    }

    void* data;        //!< Start of the whole tensor, aligned to its element.
    std::size_t bytes; //!< Size of the whole tensor.
    int slot;          //!< Batch index at which the first image is written.
};

/** Where one image lies in its blob. See getBlobTransform and blobToImage.
 *
 * Coordinates are continuous: pixel (i, j) covers [i, i + 1) x [j, j + 1).
 */
struct BlobTransform {
    float toImage[9]; //!< Row-major 3x3 matrix from blob (x, y, 1) to image coordinates.
    float toBlob[9];  //!< Its inverse.
    int imageWidth, imageHeight;
    int blobWidth, blobHeight;
    int contentX, contentY;          //!< Corner of the part of the blob that is not padding.
    int contentWidth, contentHeight; //!< Size of that part.
};

} // namespace warpcv
} // namespace cv

#endif
