// SPDX-License-Identifier: Apache-2.0
// Views of video frames, and conversions to and from them.
#include "arrays/frames.hpp"

#include "define.hpp"
#include "functions/functions.hpp"

namespace cv::warpcv::python {
namespace {

FramesArgument oneFrame(const YuvView& surface)
{
    return {surface.planes, {surface}};
}

nb::any fromYuv(const YuvView& surface, TypeCode dtype, Flag swapRB, const ArrayArgument& dst,
                const StreamArgument& stream)
{
    Call call(stream, {surface.planes, dst.object});
    const ImageView view = readFrames(call, oneFrame(surface)).front();
    OutputImage output(call, dst.object, Form());
    call.run([&](OnStream on) { convertFromYuv(view, output.select(0), dtype, swapRB, on); });
    return call.returning(output.finish());
}

void toYuv(const ArrayArgument& src, const YuvView& surface, Flag swapRB,
           const StreamArgument& stream)
{
    Call call(stream, {src.object, surface.planes});
    const cuda::GpuMat image = InputImage(call, src.object).single();
    ChangedFrames output(call, oneFrame(surface));
    call.run([&](OnStream on) { convertToYuv(image, output.views().front(), swapRB, on); });
    output.finish();
}

} // namespace

void bindFrames(nb::module_& module)
{
    const auto matrix = "matrix"_a = int{YUV_BT601};
    const auto range = "range"_a = int{YUV_LIMITED};
    const auto stream = "stream"_a = nb::none();
    const nb::class_<YuvView> view(module, "YuvView", "A YUV frame in arrays. See yuvView.");
    module.def(
        "yuvView",
        [](int format, const ArrayArgument& image, int yuvMatrix, int yuvRange) {
            return YuvView{nb::make_tuple(image.object), format, yuvMatrix, yuvRange};
        },
        "format"_a, "image"_a, matrix, range,
        "Returns a view of a YUV image that is laid out as for cv2.cvtColor.\n\n"
        "`format` is a pixel format such as PIXEL_NV12. The view keeps the array alive, and\nis "
        "checked by the calls that take it.");
    module.def(
        "yuvView",
        [](int format, const ArrayArgument& luma, const ArrayArgument& chroma, int yuvMatrix,
           int yuvRange) {
            return YuvView{nb::make_tuple(luma.object, chroma.object), format, yuvMatrix, yuvRange};
        },
        "format"_a, "luma"_a, "chroma"_a, matrix, range,
        "Returns a view of an NV12, NV21 or P010 surface whose planes are separate.");
    module.def("convertFromYuv", fromYuv, "surface"_a, "dtype"_a = -1, "swapRB"_a = false,
               "dst"_a = nb::none(), stream, documentationOf("convertFromYuv"));
    module.def("convertToYuv", toYuv, "src"_a, "surface"_a, "swapRB"_a = false, stream,
               documentationOf("convertToYuv"));
}

} // namespace cv::warpcv::python
