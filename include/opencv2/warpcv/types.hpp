// SPDX-License-Identifier: Apache-2.0
/** @file
 * Plain data shared by host code and kernels. Includes neither OpenCV nor CUDA.
 */
#ifndef OPENCV_WARPCV_TYPES_HPP
#define OPENCV_WARPCV_TYPES_HPP

#include "opencv2/warpcv/element_depth.hpp"

#include <cstddef>
#include <initializer_list>

namespace cv {
namespace warpcv {

/** How an image's pixels are laid out in memory. An interleaved format equals its channel count.
 *
 * A blob call treats a YUV image as the 8-bit BGR image that it decodes to, or for P010 as a float
 * image with values from 0 to 255. Each chroma sample covers two columns, and in the 4:2:0 formats
 * two rows. For an odd image size, the chroma's size is rounded up.
 */
enum PixelFormat {
    PIXEL_C1 = 1,
    PIXEL_C2 = 2,
    PIXEL_C3 = 3,
    PIXEL_C4 = 4,
    PIXEL_NV12 = 1024, //!< 4:2:0. Planes: Y, and pairs of U and V.
    PIXEL_NV21,        //!< 4:2:0. Planes: Y, and pairs of V and U.
    PIXEL_P010,        //!< NV12 with 10 bits at the top of each 16-bit sample.
    PIXEL_I420,        //!< 4:2:0. Planes: Y, U and V, the last two with the same step.
    PIXEL_YUY2,        //!< 4:2:2 in one plane of even width: Y U Y V.
    PIXEL_UYVY         //!< 4:2:2 in one plane of even width: U Y V Y.
};

/** The weights of red and blue in Y. cv::cvtColor's are BT.601's; HD video mostly has BT.709's. */
enum YuvMatrix { YUV_BT601 = 0, YUV_BT709 = 1, YUV_BT2020 = 2 };

/** The values that 8-bit Y takes from black to white. */
enum YuvRange {
    YUV_LIMITED = 0, //!< 16 to 235, as in most video and in cv::cvtColor.
    YUV_FULL = 1     //!< 0 to 255, as in JPEG.
};

/** An image in device memory that the caller owns. See raw::imageView and raw::yuvView. */
struct ImageView {
    const void* data[3] = {}; //!< First pixel of each plane. Interleaved formats use plane 0.
    std::size_t step[3] = {}; //!< Bytes from one row of each plane to the next.
    int cols = 0;
    int rows = 0;
    int depth = DEPTH_8U;    //!< #DEPTH_8U, #DEPTH_16U, #DEPTH_16F or #DEPTH_32F. Not read for YUV.
    int format = PIXEL_C3;   //!< A #PixelFormat.
    int matrix = YUV_BT601;  //!< A #YuvMatrix, for YUV.
    int range = YUV_LIMITED; //!< A #YuvRange, for YUV.
};

/** Device memory that the caller owns, such as a TensorRT binding, to receive a dense blob. */
struct BlobBuffer {
    /** Takes a tensor's shape and #ElementDepth as the engine reports them, such as
     * `{1, 3, 640, 640}`.
     *
     * A call throws unless its blob has the same depth and the same last three dimensions.
     */
    BlobBuffer(void* data_, std::initializer_list<int> shape_, int depth_, int slot_ = 0)
        : data(data_), bytes(0), slot(slot_), hasShape(true), dims(static_cast<int>(shape_.size())),
          depth(depth_)
    {
        for (int d = 0; d < dims && d < 4; ++d)
            shape[d] = shape_.begin()[d];
    }

    /** Takes memory of any shape. A call can then check only that its blob is not too large. */
    BlobBuffer(void* data_, std::size_t bytes_, int slot_ = 0)
        : data(data_), bytes(bytes_), slot(slot_)
    {
    }

    void* data;            //!< Start of the whole tensor, aligned to its element.
    std::size_t bytes;     //!< Size of the whole tensor, unless it has a shape.
    int slot;              //!< Batch index at which the first image is written.
    bool hasShape = false; //!< Whether #dims, #shape and #depth are given.
    int dims = 0;
    int shape[4] = {};
    int depth = 0;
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

/** Replaces an image's count of detections if the head is not of the kind that the parameters
 * describe.
 *
 * That is, it has scores outside 0 to 1, or boxes in other units. All of the image's slots
 * are then empty.
 */
constexpr int DETECTIONS_INVALID = -1;

/** One object that decodeDetections kept. An empty slot is 0, with -1 in #classId and #anchor. */
struct Detection {
    float x, y, width, height; //!< The top-left corner and the size.
    float score;
    int classId;
    int anchor; //!< Its index in the network's output, where mask weights or keypoints lie.
};

/** A point of an object, such as a joint. */
struct Keypoint {
    float x, y;
    float score; //!< 1 if the model gives none.
};

/** A rotated rectangle. Its Detection holds the upright box around it. */
struct OrientedBox {
    float centerX, centerY, width, height;
    float angle; //!< Clockwise in the picture, and in radians. cv::RotatedRect's is in degrees.
};

/** Lists of detections in device memory, one for each image. A Detections converts to this. */
struct DeviceDetections {
    const Detection* detections = nullptr; //!< `capacity` slots for each image.
    /** One for each image, which is clamped to the range 0 to `capacity`. Null means `capacity`. */
    const int* counts = nullptr;
    int images = 0;
    int capacity = 0;
    const OrientedBox* orientedBoxes = nullptr; //!< One for each slot, or null.
    const Keypoint* keypoints = nullptr;        //!< `keypointsEach` for each slot, or null.
    int keypointsEach = 0;
};

/** Where one slot of cropDetections' blob came from. An unused slot has an `image` of -1. */
struct Crop {
    float x, y, width, height; //!< The box that was cut out, with its margin.
    int image;                 //!< The index of the frame.
    int detection;             //!< The index in that frame's list.
};

/** Where one of BoxMasks' masks lies. An unused slot has a width of -1.
 *
 * Each row of a mask starts a 16-bit word, whose lowest bit is its leftmost pixel.
 */
struct MaskPlace {
    int x, y, width, height; //!< In the image.
    unsigned firstWord;      //!< Among the words of that image's masks.
};

} // namespace warpcv
} // namespace cv

#endif
