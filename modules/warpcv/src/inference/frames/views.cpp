// SPDX-License-Identifier: Apache-2.0
// Describes GpuMats as frames.
#include "inference/blob/formats.hpp"
#include "opencv2/warpcv/blob_raw.hpp"
#include "opencv2/warpcv/frames.hpp"
#include "runtime/call.hpp"

namespace cv::warpcv {

ImageView yuvView(int format, const cuda::GpuMat& image, int matrix, int range)
{
    const detail::Caller caller("warpcv::yuvView");
    if (!detail::isYuv(format))
        caller.fail(Error::StsBadFlag, cv::format("format is %d; it must be a YUV one", format));
    ImageView view =
        raw::yuvView(format, image.data, nullptr, image.step, image.size(), matrix, range);
    const int planes = detail::planeCount(view);
    const int type = CV_MAKETYPE(view.depth, planes == 1 ? 2 : 1);
    if (image.empty() || image.type() != type)
        caller.fail(Error::StsUnsupportedFormat,
                    cv::format("the image is empty or has type %s; this format needs %s",
                               typeToString(image.type()).c_str(), typeToString(type).c_str()));
    if (planes == 1)
        return view;
    if (image.rows % 3 != 0 || image.cols % 2 != 0)
        caller.fail(
            Error::StsBadSize,
            cv::format("the image is %dx%d; 4:2:0 in one matrix must have an even width and "
                       "a height that 3 divides. For an odd size, use raw::yuvView",
                       image.cols, image.rows));
    view.rows = image.rows / 3 * 2;
    view.data[1] = image.ptr(view.rows);
    if (planes == 3) {
        if (!image.isContinuous())
            caller.fail(Error::BadStep, "I420 in one matrix must be continuous");
        view.step[1] = view.step[2] = image.cols / 2;
        view.data[2] = image.ptr(view.rows) + view.step[1] * (view.rows / 2);
    }
    return view;
}

ImageView yuvView(int format, const cuda::GpuMat& luma, const cuda::GpuMat& chroma, int matrix,
                  int range)
{
    const detail::Caller caller("warpcv::yuvView");
    if (!detail::hasChromaPairs(format))
        caller.fail(Error::StsBadFlag,
                    cv::format("format is %d; with two planes it must be PIXEL_NV12, PIXEL_NV21 or "
                               "PIXEL_P010",
                               format));
    ImageView view =
        raw::yuvView(format, luma.data, chroma.data, luma.step, luma.size(), matrix, range);
    view.step[1] = chroma.step;
    const Size samples((luma.cols + 1) / 2 * 2, (luma.rows + 1) / 2);
    if (luma.empty() || luma.type() != view.depth || chroma.depth() != view.depth ||
        chroma.channels() > 2 || Size(chroma.cols * chroma.channels(), chroma.rows) != samples)
        caller.fail(
            Error::StsUnmatchedSizes,
            cv::format("the luma is empty or %dx%d %s, and the chroma %dx%d %s; this format "
                       "needs one channel of %s, and %dx%d pairs of it",
                       luma.cols, luma.rows, typeToString(luma.type()).c_str(), chroma.cols,
                       chroma.rows, typeToString(chroma.type()).c_str(), depthToString(view.depth),
                       samples.width / 2, samples.height));
    return view;
}

Frames::Frames(const cuda::GpuMat& frame)
    : Frames(raw::imageView(frame.data, frame.step, frame.size(), frame.type()))
{
}

Frames::Frames(const std::vector<cuda::GpuMat>& frames)
{
    views_.reserve(frames.size());
    for (const cuda::GpuMat& frame : frames)
        views_.push_back(raw::imageView(frame.data, frame.step, frame.size(), frame.type()));
}

} // namespace cv::warpcv
