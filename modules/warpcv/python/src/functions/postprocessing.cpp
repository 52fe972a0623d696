// SPDX-License-Identifier: Apache-2.0
// The calls that turn a network's output into images, maps and masks.
#include "define.hpp"
#include "functions/functions.hpp"
#include "functions/results.hpp"

namespace cv::warpcv::python {
namespace {

/// Calls `project` with the blob, the transforms, a GpuMat for each image, `param` and the stream.
template <class Params, class Project>
ResultList imagesOf(const ArrayArgument& given, const GivenTransforms& transforms, Params param,
                    const ListArgument& outputs, const StreamArgument& stream, Project project)
{
    Call call(stream, {given.object, outputs.object});
    const Blob blob = readBlob(call, given.object, param.datalayout);
    const BlobView view = blob.view();
    param.datalayout = blob.datalayout;
    OutputList images(call, outputs.object, std::vector<Form>(view.dims > 2 ? view.shape[0] : 0));
    call.run([&](cuda::Stream& on) {
        project(view, transformsIn(transforms), images.images(), param, on);
    });
    return images.finish();
}

ResultList pictures(const ArrayArgument& blob, const GivenTransforms& transforms,
                    const BlobParams& param, int depth, const ListArgument& images,
                    const StreamArgument& stream)
{
    return imagesOf(blob, transforms, param.value, images, stream,
                    [depth](const BlobInput& from, const Transforms& back, OutputArrayOfArrays to,
                            const Image2BlobParams& how,
                            OnStream on) { imagesFromBlob(from, back, to, how, depth, on); });
}

nb::any picture(const ArrayArgument& blob, const BlobParams& param, int depth,
                const ArrayArgument& image, const StreamArgument& stream)
{
    const nb::list one = imagesOf(
        blob, {}, param.value, {nb::make_tuple(image.object)}, stream,
        [depth](const BlobInput& from, const Transforms& /*none*/, std::vector<cuda::GpuMat>& to,
                const Image2BlobParams& how, OnStream on) {
            if (to.size() != 1)
                fail(Error::StsBadSize, "the blob must hold one image; see imagesFromBlob");
            imageFromBlob(from, to.front(), how, depth, on);
        });
    return nb::borrow<nb::any>(one[0]);
}

template <auto Project>
ResultList maps(const ArrayArgument& blob, const GivenTransforms& transforms,
                const std::optional<MapParams>& param, const ListArgument& outputs,
                const StreamArgument& stream)
{
    return imagesOf(blob, transforms, param.value_or(MapParams()), outputs, stream, Project);
}

ResultList binaryMaps(const ArrayArgument& blob, const GivenTransforms& transforms,
                      double threshold, const std::optional<MapParams>& param,
                      const ListArgument& outputs, const StreamArgument& stream)
{
    return imagesOf(blob, transforms, param.value_or(MapParams()), outputs, stream,
                    [threshold](const BlobInput& from, const Transforms& back,
                                OutputArrayOfArrays to, const MapParams& how, OnStream on) {
                        binaryMapsFromBlob(from, back, to, threshold, how, on);
                    });
}

nb::any masks(const ArrayArgument& prototypes, const ArrayArgument& head,
              const OrderedDetections& detections, int image, int slots,
              const BlobTransform& transform, const std::optional<DetectionParams>& param,
              const ArrayArgument& given, const StreamArgument& stream)
{
    Call call(stream, {prototypes.object, head.object, given.object});
    const BlobView planes = readTensor(call, prototypes);
    const BlobView weights = readTensor(call, head);
    const Detections& found = detections.readBy(call);
    OutputImage output(call, given.object, Form());
    call.run([&](cuda::Stream& on) {
        masksFromBlob(planes, weights, found, image, slots, transform, output.select(0),
                      param.value_or(DetectionParams()), on);
    });
    return call.returning(output.finish());
}

auto boxMasks(const ArrayArgument& prototypes, const ArrayArgument& head,
              const OrderedDetections& detections, const OneOrEach<BlobTransform>& transforms,
              int slots, const std::optional<DetectionParams>& param, OrderedMasks* reused,
              const StreamArgument& stream)
{
    Call call(stream, {prototypes.object, head.object});
    const BlobView planes = readTensor(call, prototypes);
    const BlobView weights = readTensor(call, head);
    const Detections& found = detections.readBy(call);
    return filled(call, reused, [&](BoxMasks& to, OnStream on) {
        boxMasksFromBlob(planes, weights, found, listed(transforms), to, slots,
                         param.value_or(DetectionParams()), on);
    });
}

void bindBoxMasks(nb::module_& module)
{
    nb::class_<BoxMask>(module, "BoxMask", documentationOf("BoxMask"))
        .def_ro("box", &BoxMask::box, documentationOf("BoxMask.box"))
        .def_prop_ro(
            "mask",
            [](const BoxMask& self) {
                return nb::borrow<nb::any>(
                    self.mask.empty() ? HostArray({self.box.height, self.box.width}, CV_8U).object
                                      : numpyCopyOf(self.mask));
            },
            documentationOf("BoxMask.mask"));
    nb::class_<OrderedMasks>(module, "BoxMasks", documentationOf("BoxMasks"))
        .def(nb::init())
        .def(
            "images", [](const OrderedMasks& self) { return self.found.images(); },
            documentationOf("BoxMasks.images"))
        .def(
            "slots", [](const OrderedMasks& self) { return self.found.slots(); },
            documentationOf("BoxMasks.slots"))
        .def(
            "download",
            [](const OrderedMasks& self, int image, const StreamArgument& stream) {
                return self.download(stream, [&](const BoxMasks& found, OnStream on) {
                    return found.download(image, on);
                });
            },
            "image"_a, "stream"_a = nb::none(), documentationOf("BoxMasks.download"));
}

} // namespace

void bindPostprocessing(nb::module_& module)
{
    bindBoxMasks(module);
    const auto transforms = "transforms"_a = nb::none();
    const auto param = "param"_a = nb::none();
    const auto stream = "stream"_a = nb::none();
    module.def("imagesFromBlob", pictures, "blob"_a, transforms, param, "depth"_a = CV_8U,
               "images"_a = nb::none(), stream, documentationOf("imagesFromBlob"));
    module.def("imageFromBlob", picture, "blob"_a, param, "depth"_a = CV_8U, "image"_a = nb::none(),
               stream, documentationOf("imageFromBlob"));
    module.def("classMapsFromBlob", maps<classMapsFromBlob>, "blob"_a, transforms, param,
               "maps"_a = nb::none(), stream, documentationOf("classMapsFromBlob"));
    module.def("mapsFromBlob", maps<mapsFromBlob>, "blob"_a, transforms, param,
               "maps"_a = nb::none(), stream, documentationOf("mapsFromBlob"));
    module.def("binaryMapsFromBlob", binaryMaps, "blob"_a, transforms, "threshold"_a = 0.0, param,
               "maps"_a = nb::none(), stream, documentationOf("binaryMapsFromBlob"));
    module.def("boxMasksFromBlob", boxMasks, "prototypes"_a, "head"_a, "detections"_a,
               "transforms"_a, "slots"_a = 0, param, "masks"_a = nb::none(), stream,
               documentationOf("boxMasksFromBlob"));
    module.def("masksFromBlob", masks, "prototypes"_a, "head"_a, "detections"_a, "image"_a,
               "slots"_a, "transform"_a, param, "masks"_a = nb::none(), stream,
               documentationOf("masksFromBlob"));
}

} // namespace cv::warpcv::python
