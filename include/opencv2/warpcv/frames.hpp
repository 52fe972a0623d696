// SPDX-License-Identifier: Apache-2.0
/** @file
 * Video frames in device memory: views of them, and conversions to and from a codec's surfaces.
 */
#ifndef OPENCV_WARPCV_FRAMES_HPP
#define OPENCV_WARPCV_FRAMES_HPP

#include "opencv2/warpcv/types.hpp"

#include <opencv2/core/cuda.hpp>

#include <vector>

namespace cv {
namespace warpcv {

/** Returns a view of a YUV image that is laid out as for cv::cvtColor.
 *
 * A 4:2:0 image has one channel, with the chroma rows below the luma rows, and must be continuous
 * if it is I420. A 4:2:2 image has two channels. The view does not keep the memory alive. See
 * raw::yuvView for pointers.
 */
CV_EXPORTS ImageView yuvView(int format, const cuda::GpuMat& image, int matrix = YUV_BT601,
                             int range = YUV_LIMITED);

/** Returns a view of an NV12, NV21 or P010 surface whose planes are separate.
 *
 * The chroma has half as many rows as the luma, rounded up. It has two channels and half as many
 * columns, or one channel and twice that many.
 */
CV_EXPORTS ImageView yuvView(int format, const cuda::GpuMat& luma, const cuda::GpuMat& chroma,
                             int matrix = YUV_BT601, int range = YUV_LIMITED);

/** One frame or a batch, constructed implicitly from GpuMats or from views, which may be YUV.
 *
 * The frames may differ in size, but not in type. It lives for one call.
 */
class CV_EXPORTS Frames {
public:
    Frames(const cuda::GpuMat& frame);
    Frames(const std::vector<cuda::GpuMat>& frames);
    Frames(const ImageView& frame) : views_(1, frame) {}
    Frames(const std::vector<ImageView>& frames) : views_(frames) {}

    const std::vector<ImageView>& views() const { return views_; }

private:
    std::vector<ImageView> views_;
};

/** Converts an NV12, NV21 or P010 surface to BGR, with the surface's own matrix and range.
 *
 * Each chroma sample serves its four pixels. No transfer function is applied.
 *
 * @param surface It may have an odd size.
 * @param dst The output, which must not overlap the surface.
 * @param dtype CV_8UC3, CV_8UC4, CV_16UC3 or CV_16UC4, in which white is 255 or 65,535. -1 means
 * CV_16UC3 for P010, which keeps all ten bits, and otherwise CV_8UC3.
 * @param swapRB Gives RGB.
 * @param stream On the default stream, the call returns when the work is done.
 */
CV_EXPORTS void convertFromYuv(const ImageView& surface, OutputArray dst, int dtype = -1,
                               bool swapRB = false, cuda::Stream& stream = cuda::Stream::Null());

/** Converts a BGR image into an NV12, NV21 or P010 surface, with the surface's matrix and range.
 *
 * Each chroma sample is that of the mean of its four pixels.
 *
 * @param src CV_8UC3, CV_8UC4, CV_16UC3 or CV_16UC4, in which white is 255 or 65,535.
 * @param surface Its pixels are written. It has the size of `src`, which it must not overlap.
 * @param swapRB Takes RGB.
 * @param stream On the default stream, the call returns when the work is done.
 */
CV_EXPORTS void convertToYuv(InputArray src, const ImageView& surface, bool swapRB = false,
                             cuda::Stream& stream = cuda::Stream::Null());

} // namespace warpcv
} // namespace cv

#endif
