// SPDX-License-Identifier: Apache-2.0
// The calls that make a network's input from frames, which may be YUV.
#include "arrays/frames.hpp"
#include "define.hpp"
#include "functions/blob_outputs.hpp"
#include "functions/functions.hpp"
#include "functions/results.hpp"

namespace cv::warpcv::python {
namespace {

using Views = std::vector<ImageView>;

int channelsOf(const Views& views)
{
    return views.empty() || views[0].format >= PIXEL_NV12 ? kColours : views[0].format;
}

nb::any ofViews(Call& call, const Views& views, const Image2BlobParams& param,
                const ArrayArgument& blob)
{
    return written(
        call,
        outputFor(call, blob, views.size(), channelsOf(views), blobSizeFor(views, param), param),
        param, [&](const BlobOutput& to, const Image2BlobParams& how, OnStream on) {
            blobFromViews(views, to, how, on);
        });
}

nb::any fromFrames(const FramesArgument& images, const BlobParams& param, const ArrayArgument& blob,
                   const StreamArgument& stream)
{
    Call call(stream, {images.arrays, blob.object});
    return ofViews(call, readFrames(call, images), param.value, blob);
}

nb::any fromYuvImages(const ArraysArgument& images, int format, const BlobParams& param, int matrix,
                      int range, const ArrayArgument& blob, const StreamArgument& stream)
{
    Call call(stream, {images.object, blob.object});
    Views views;
    for (const cuda::GpuMat& image : InputList(call, images.object).gpuMats())
        views.push_back(yuvView(format, image, matrix, range));
    return ofViews(call, views, param.value, blob);
}

nb::any fromRemap(const FramesArgument& frames, const ArraysArgument& map1,
                  const ArraysArgument& map2, const BlobParams& param, const ArrayArgument& blob,
                  const StreamArgument& stream)
{
    Call call(stream, {frames.arrays, map1.object, map2.object, blob.object});
    const Views views = readFrames(call, frames);
    const std::vector<cuda::GpuMat> first = InputList(call, map1.object).gpuMats();
    const std::vector<cuda::GpuMat> second = map2.object.is_none()
                                                 ? std::vector<cuda::GpuMat>()
                                                 : InputList(call, map2.object).gpuMats();
    const Size size = blobSizeFor(Frames(first).views(), param.value);
    return written(call, outputFor(call, blob, views.size(), channelsOf(views), size, param.value),
                   param.value,
                   [&](const BlobOutput& to, const Image2BlobParams& how, OnStream on) {
                       blobFromRemap(views, first, second, to, how, on);
                   });
}

nb::typed<nb::tuple, nb::any, OrderedCrops>
cropObjects(const FramesArgument& frames, const OrderedDetections& detections,
            const BlobParams& param, const std::optional<CropParams>& cropParam,
            const ArrayArgument& blob, OrderedCrops* reused, const StreamArgument& stream)
{
    Call call(stream, {frames.arrays, blob.object});
    const Views views = readFrames(call, frames);
    const Detections& found = detections.readBy(call);
    const CropParams choice = cropParam.value_or(CropParams());
    Image2BlobParams how = param.value;
    // Bad slots still give a blob, so that the library is the one to report them.
    const int slots = choice.slots >= 1 && choice.slots <= USHRT_MAX ? choice.slots : 1;
    OutputBlob output = outputFor(call, blob, slots, channelsOf(views), how.size, how);
    how.datalayout = output.blob().datalayout;
    const nb::object crops = filled(call, reused, [&](Crops& origins, OnStream on) {
        output.blob().asOutput([&](const BlobOutput& to) {
            cropDetections(views, found, to, origins, how, choice, on);
        });
    });
    return nb::make_tuple(output.finish(), crops);
}

template <auto Field, int Depth, int... Numbers>
Tensor originsOf(const OrderedCrops& self)
{
    const Crop* first = self.found.data();
    return self.view(first != nullptr ? &(first->*Field) : nullptr, self.found.slots(),
                     sizeof(Crop), Array::dense(nullptr, {Numbers...}, Depth));
}

} // namespace

void bindCrops(nb::module_& module)
{
    nb::class_<OrderedCrops>(module, "Crops", documentationOf("Crops"))
        .def(nb::init())
        .def(
            "slots", [](const OrderedCrops& self) { return self.found.slots(); },
            documentationOf("Crops.slots"))
        .def("boxes", originsOf<&Crop::x, CV_32F, REGION_BOX>,
             "Returns a view of x, y, width and height, for each slot.")
        .def("images", originsOf<&Crop::image, CV_32S>,
             "Returns a view of each slot's frame, which is -1 if the slot is unused.")
        .def("detections", originsOf<&Crop::detection, CV_32S>,
             "Returns a view of each slot's index in its frame's list.")
        .def(
            "counts",
            [](const OrderedCrops& self) {
                return self.view(self.found.counts(), 2, sizeof(int),
                                 Array::dense(nullptr, {}, CV_32S));
            },
            "Returns a view of two numbers: the used slots, and the detections that wanted one.")
        .def(
            "download",
            [](const OrderedCrops& self, const StreamArgument& stream) {
                return self.download(
                    stream, [](const Crops& found, OnStream on) { return found.download(on); });
            },
            "stream"_a = nb::none(), documentationOf("Crops.download"));
}

void bindFrameBlobs(nb::module_& module)
{
    const auto blob = "blob"_a = nb::none();
    const auto stream = "stream"_a = nb::none();
    module.def("blobFromViews", fromFrames, "images"_a, "param"_a, blob, stream,
               "Makes a blob from arrays, or from the results of yuvView.");
    module.def("blobFromYuv", fromYuvImages, "images"_a, "format"_a, "param"_a,
               "matrix"_a = int{YUV_BT601}, "range"_a = int{YUV_LIMITED}, blob, stream,
               "Makes a blob from YUV images that are laid out as for cv2.cvtColor.\n\n"
               "`format` is a pixel format such as PIXEL_NV12.");
    module.def("blobFromRemap", fromRemap, "frames"_a, "map1"_a, "map2"_a.none(), "param"_a, blob,
               stream, documentationOf("blobFromRemap"));
    module.def("cropDetections", cropObjects, "frames"_a, "detections"_a, "param"_a,
               "cropParam"_a = nb::none(), blob, "crops"_a = nb::none(), stream,
               documentationOf("cropDetections"));
}

} // namespace cv::warpcv::python
