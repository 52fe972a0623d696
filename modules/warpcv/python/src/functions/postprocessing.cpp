// SPDX-License-Identifier: Apache-2.0
// The calls that read a network's output.
#include "arrays/blobs.hpp"
#include "arrays/tensor.hpp"
#include "define.hpp"
#include "functions/detections.hpp"
#include "functions/functions.hpp"
#include "functions/per_image.hpp"

#include <nanobind/stl/optional.h>

namespace cv::warpcv::python {
namespace {

using GivenTransforms = std::optional<OneOrEach<BlobTransform>>;

std::vector<BlobTransform> transformsIn(const GivenTransforms& given)
{
    return given ? listed(*given) : std::vector<BlobTransform>();
}

/// The kernels that read heads and prototypes know only one order of their axes.
BlobView readTensor(Call& call, const ArrayArgument& given)
{
    return readBlob(call, given.object, kAsItIs).view();
}

nb::typed<nb::object, OrderedDetections> decode(const ArrayArgument& head,
                                                const GivenTransforms& transforms,
                                                const std::optional<DetectionParams>& param,
                                                OrderedDetections* reused,
                                                const StreamArgument& stream)
{
    Call call(stream, {head.object});
    const BlobView view = readTensor(call, head);
    nb::object result = reused != nullptr ? nb::find(reused) : nb::cast(OrderedDetections());
    auto& detections = nb::cast<OrderedDetections&>(result);
    call.waitFor(detections.writer);
    call.run([&](cuda::Stream& on) {
        decodeDetections(view, transformsIn(transforms), detections.found,
                         param.value_or(DetectionParams()), on);
    });
    detections.writer = call.writer();
    return result;
}

/// `Image` is the index of one image, or nothing for all of them.
template <class... Image>
auto download(const OrderedDetections& detections, const StreamArgument& stream, Image... image)
{
    Call call(stream.isGiven() ? stream : detections.writer, {});
    const Detections& found = detections.readBy(call);
    decltype(found.download(image...)) results;
    call.run([&](cuda::Stream& on) { results = found.download(image..., on); });
    return results;
}

/// `startOf` gives the address of an image's part of the view, whose other axes are already set.
template <class StartOf>
Tensor viewOf(const OrderedDetections& detections, Array part, StartOf startOf)
{
    const Detections& found = detections.found;
    const auto address = [&](int image) {
        return reinterpret_cast<const uint8_t*>(startOf(image));
    };
    // The library's accessors are for readers, but the memory is the caller's own.
    part.data = const_cast<uint8_t*>(address(0));
    Array array = part.withNewAxis(0);
    array.shape.sizes[0] = found.images();
    if (found.images() > 1)
        array.steps[0] = address(1) - address(0);
    return {
        {array, std::make_shared<Detections>(found)}, deviceHolding(array.data), detections.writer};
}

template <auto Field, int Depth, int... Numbers>
Tensor fieldOf(const OrderedDetections& detections)
{
    Array slots = Array::dense(nullptr, {detections.found.capacity(), Numbers...}, Depth);
    slots.steps[0] = sizeof(Detection);
    return viewOf(detections, slots,
                  [&](int image) { return &(detections.found.data(image)->*Field); });
}

Tensor countsOf(const OrderedDetections& detections)
{
    return viewOf(detections, Array::dense(nullptr, {}, CV_32S),
                  [&](int image) { return detections.found.count(image); });
}

void bindDetections(nb::module_& module)
{
    const auto stream = "stream"_a = nb::none();
    nb::class_<OrderedDetections>(module, "Detections", "The detections of a batch, on the GPU.")
        .def(nb::init())
        .def("boxes", fieldOf<&Detection::x, CV_32F, REGION_BOX>,
             "Returns a view of x, y, width and height, for each slot of each image.")
        .def("scores", fieldOf<&Detection::score, CV_32F>,
             "Returns a view of each slot's score, which is 0 if the slot is empty.")
        .def("classIds", fieldOf<&Detection::classId, CV_32S>,
             "Returns a view of each slot's class, which is -1 if the slot is empty.")
        .def("anchors", fieldOf<&Detection::anchor, CV_32S>,
             "Returns a view of each slot's index in the network's output, or -1.")
        .def("counts", countsOf,
             "Returns a view of each image's number of detections, or DETECTIONS_INVALID.")
        .def(
            "images", [](const OrderedDetections& self) { return self.found.images(); },
            documentationOf("Detections.images"))
        .def(
            "capacity", [](const OrderedDetections& self) { return self.found.capacity(); },
            documentationOf("Detections.capacity"))
        .def(
            "headAnchors", [](const OrderedDetections& self) { return self.found.headAnchors(); },
            documentationOf("Detections.headAnchors"))
        .def(
            "download",
            [](const OrderedDetections& self, int image, const StreamArgument& on) {
                return download(self, on, image);
            },
            "image"_a, stream, "Waits for the detections, and returns those of one image.")
        .def(
            "download",
            [](const OrderedDetections& self, const StreamObject& on) {
                return download(self, on);
            },
            stream, "Waits for the detections, and returns those of every image.");
    module.def("decodeDetections", decode, "head"_a, "transforms"_a = nb::none(),
               "param"_a = nb::none(), "detections"_a = nb::none(), stream,
               documentationOf("decodeDetections"));
}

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

} // namespace

void bindPostprocessing(nb::module_& module)
{
    bindDetections(module);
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
    module.def("masksFromBlob", masks, "prototypes"_a, "head"_a, "detections"_a, "image"_a,
               "slots"_a, "transform"_a, param, "masks"_a = nb::none(), stream,
               documentationOf("masksFromBlob"));
}

} // namespace cv::warpcv::python
