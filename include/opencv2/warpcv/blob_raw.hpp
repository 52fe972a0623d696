// SPDX-License-Identifier: Apache-2.0
/** @file
 * The blob calls on raw device pointers. They use nothing from cv::cuda.
 *
 * The calls never allocate. On the null stream they return when the work is done; on any other,
 * `cudaStreamLegacy` included, they only queue it. Pointers must be valid on the current device.
 */
#ifndef OPENCV_WARPCV_BLOB_RAW_HPP
#define OPENCV_WARPCV_BLOB_RAW_HPP

#include "opencv2/warpcv/augment_params.hpp"
#include "opencv2/warpcv/blob_params.hpp"
#include "opencv2/warpcv/blob_regions.hpp"

// Declared as in CUDA, so that this header needs no CUDA include path.
struct CUstream_st;
using cudaStream_t = CUstream_st*;

namespace cv {
namespace warpcv {
namespace raw {

/** Returns a view of an interleaved image.
 *
 * `step` is in bytes, and `type` is an OpenCV type such as CV_8UC3.
 */
inline ImageView imageView(const void* data, std::size_t step, const Size& size, int type)
{
    ImageView view;
    view.data[0] = data;
    view.step[0] = step;
    view.cols = size.width;
    view.rows = size.height;
    view.depth = CV_MAT_DEPTH(type);
    view.format = CV_MAT_CN(type);
    return view;
}

/** Returns a view of a video decoder's NV12, NV21 or P010 surface.
 *
 * Both planes have the same `step`, in bytes. For a packed format, `chroma` is not used. For I420,
 * fill in an ImageView yourself.
 */
inline ImageView yuvView(int format, const void* luma, const void* chroma, std::size_t step,
                         const Size& size, int matrix = YUV_BT601, int range = YUV_LIMITED)
{
    ImageView view = imageView(luma, step, size, format == PIXEL_P010 ? CV_16U : CV_8U);
    view.data[1] = chroma;
    view.step[1] = step;
    view.format = format;
    view.matrix = matrix;
    view.range = range;
    return view;
}

/** Writes one image into a dense blob. See warpcv::blobFromImagesWithParams. */
CV_EXPORTS void blobFromImage(const ImageView& image, const BlobBuffer& blob,
                              const Image2BlobParams& param, cudaStream_t stream);

/** Writes `count` images into a dense blob. The array is in host memory, and may be reused as soon
 * as the call returns. See warpcv::blobFromImagesWithParams.
 */
CV_EXPORTS void blobFromImages(const ImageView* images, std::size_t count, const BlobBuffer& blob,
                               const Image2BlobParams& param, cudaStream_t stream);

/** Writes regions of one image into a dense blob. See warpcv::blobFromRegions. */
CV_EXPORTS void blobFromRegions(const ImageView& image, const Regions& regions,
                                const BlobBuffer& blob, const Image2BlobParams& param,
                                cudaStream_t stream);

/** Writes `count` images, which may be YUV, into a dense blob, each with its own affine warp. See
 * warpcv::blobFromWarps.
 */
CV_EXPORTS void blobFromWarps(const ImageView* images, const AffineWarp* warps, std::size_t count,
                              const BlobBuffer& blob, const Image2BlobParams& param,
                              cudaStream_t stream);

/** Writes an interleaved image of `param.size`, whose rows are `dstStep` bytes apart, into the
 * `dstBytes` bytes at `dst`. See warpcv::resizeConvertWithParams.
 */
CV_EXPORTS void resizeConvert(const ImageView& src, void* dst, std::size_t dstStep,
                              std::size_t dstBytes, const Image2BlobParams& param,
                              cudaStream_t stream);

} // namespace raw
} // namespace warpcv
} // namespace cv

#endif
