// SPDX-License-Identifier: Apache-2.0
// The calls that turn a network's output into lists.
#include "define.hpp"
#include "functions/functions.hpp"
#include "functions/results.hpp"

namespace cv::warpcv::python {
namespace {

/// Transforms from the host, or those of crops, which are on the GPU.
using AnyTransforms =
    std::optional<std::variant<OrderedCrops, BlobTransform, std::vector<BlobTransform>>>;

Transforms transformsFor(Call& call, const AnyTransforms& given)
{
    if (!given)
        return {};
    if (const auto* crops = std::get_if<OrderedCrops>(&*given))
        return crops->readBy(call).transforms();
    if (const auto* one = std::get_if<BlobTransform>(&*given))
        return *one;
    return std::get<std::vector<BlobTransform>>(*given);
}

auto decode(const ArrayArgument& head, const AnyTransforms& transforms,
            const std::optional<DetectionParams>& param, OrderedDetections* reused,
            const StreamArgument& stream)
{
    Call call(stream, {head.object});
    const BlobView view = readTensor(call, head);
    const Transforms back = transformsFor(call, transforms);
    return filled(call, reused, [&](Detections& to, OnStream on) {
        decodeDetections(view, back, to, param.value_or(DetectionParams()), on);
    });
}

auto decodePair(const ArrayArgument& boxes, const ArrayArgument& scores,
                const AnyTransforms& transforms, const DetectionParams& param,
                OrderedDetections* reused, const StreamArgument& stream)
{
    Call call(stream, {boxes.object, scores.object});
    const BlobView boxView = readTensor(call, boxes);
    const BlobView scoreView = readTensor(call, scores);
    const Transforms back = transformsFor(call, transforms);
    return filled(call, reused, [&](Detections& to, OnStream on) {
        decodeDetections(boxView, scoreView, back, to, param, on);
    });
}

/// A list of numbers or of rows, which may be empty, or a column of a wider table.
cuda::GpuMat listIn(Call& call, const ArrayArgument& given)
{
    if (given.object.is_none())
        return cuda::GpuMat();
    const Array array = call.read(given.object);
    if (array.empty())
        return cuda::GpuMat();
    const Images list(array.shape.dims == 1 ? array.withNewAxis(1) : array, ChannelAxis::Last);
    if (list.form.isBatch)
        fail(Error::StsBadSize, "a list of boxes or scores must have 1 or 2 dimensions");
    return interleavedOnDevice(call, list).gpuMat(0);
}

auto suppress(const ArrayArgument& boxes, const ArrayArgument& scores,
              const ArrayArgument& classIds, const std::optional<NmsParams>& param,
              OrderedDetections* reused, const StreamArgument& stream)
{
    Call call(stream, {boxes.object, scores.object, classIds.object});
    const std::array lists{listIn(call, boxes), listIn(call, scores), listIn(call, classIds)};
    return filled(call, reused, [&](Detections& to, OnStream on) {
        nmsBoxes(lists[0], lists[1], lists[2], to, param.value_or(NmsParams()), on);
    });
}

auto mergeTiles(const OrderedDetections& tiles, int tilesPerImage,
                const std::optional<NmsParams>& param, OrderedDetections* reused,
                const StreamArgument& stream)
{
    Call call(stream.isGiven() ? stream : tiles.writer, {});
    const Detections& found = tiles.readBy(call);
    return filled(call, reused, [&](Detections& to, OnStream on) {
        mergeDetections(found, to, tilesPerImage, param.value_or(NmsParams()), on);
    });
}

nb::any peaks(const ArrayArgument& blob, const AnyTransforms& transforms,
              const std::optional<HeatMapParams>& given, const ArrayArgument& keypoints,
              const StreamArgument& stream)
{
    Call call(stream, {blob.object, keypoints.object});
    HeatMapParams param = given.value_or(HeatMapParams());
    const Blob maps = readBlob(call, blob.object, param.datalayout);
    param.datalayout = maps.datalayout;
    const BlobView view = maps.view();
    const Transforms back = transformsFor(call, transforms);
    OutputImage output(call, keypoints.object, Form());
    call.run([&](OnStream on) { keypointsFromHeatMaps(view, back, output.select(0), param, on); });
    return call.returning(output.finish());
}

template <auto Field, int Depth, int... Numbers>
Tensor fieldOf(const OrderedDetections& self)
{
    const int capacity = self.found.capacity();
    Array slots = Array::dense(nullptr, {capacity, Numbers...}, Depth);
    slots.steps[0] = sizeof(Detection);
    return self.view(&(self.found.data()->*Field), self.found.images(),
                     capacity * sizeof(Detection), slots);
}

Tensor countsOf(const OrderedDetections& self)
{
    return self.view(self.found.count(), self.found.images(), sizeof(int),
                     Array::dense(nullptr, {}, CV_32S));
}

Tensor floatsOf(const OrderedDetections& self, const void* first, const Shape& ofOneImage)
{
    const Array part = Array::dense(nullptr, ofOneImage, CV_32F);
    return self.view(first, self.found.images(), part.bytes(), part);
}

Tensor keypointsOf(const OrderedDetections& self)
{
    const DeviceDetections lists = self.found.lists();
    return floatsOf(self, lists.keypoints,
                    {lists.capacity, lists.keypointsEach, sizeof(Keypoint) / sizeof(float)});
}

Tensor orientedBoxesOf(const OrderedDetections& self)
{
    const DeviceDetections lists = self.found.lists();
    return floatsOf(self, lists.orientedBoxes,
                    {lists.capacity, sizeof(OrientedBox) / sizeof(float)});
}

template <class Item, std::vector<Item> (Detections::*Download)(int, OnStream) const>
std::vector<Item> downloadOne(const OrderedDetections& self, int image,
                              const StreamArgument& stream)
{
    return self.download(
        stream, [&](const Detections& found, OnStream on) { return (found.*Download)(image, on); });
}

auto downloadAll(const OrderedDetections& self, const StreamObject& stream)
{
    return self.download(stream,
                         [](const Detections& found, OnStream on) { return found.download(on); });
}

void upload(OrderedDetections& self, const std::vector<std::vector<Detection>>& lists,
            const StreamArgument& stream)
{
    Call call(stream, {});
    filled(call, &self, [&](Detections& to, OnStream on) { to.upload(lists, on); });
}

void bindDetectionsClass(nb::module_& module)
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
        .def("keypoints", keypointsOf,
             "Returns a view of x, y and score, for each keypoint of each slot of each image.")
        .def("orientedBoxes", orientedBoxesOf,
             "Returns a view of each slot's centre, size, and angle in radians.")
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
        .def("upload", upload, "lists"_a, stream, documentationOf("Detections.upload"))
        .def("download", downloadOne<Detection, &Detections::download>, "image"_a, stream,
             "Waits for the detections, and returns those of one image.")
        .def("download", downloadAll, stream,
             "Waits for the detections, and returns those of every image.")
        .def("downloadKeypoints",
             downloadOne<std::vector<Keypoint>, &Detections::downloadKeypoints>, "image"_a, stream,
             documentationOf("Detections.downloadKeypoints"))
        .def("downloadOrientedBoxes", downloadOne<OrientedBox, &Detections::downloadOrientedBoxes>,
             "image"_a, stream, documentationOf("Detections.downloadOrientedBoxes"));
}

} // namespace

void bindDetections(nb::module_& module)
{
    bindDetectionsClass(module);
    const auto transforms = "transforms"_a = nb::none();
    const auto param = "param"_a = nb::none();
    const auto detections = "detections"_a = nb::none();
    const auto stream = "stream"_a = nb::none();
    module.def("decodeDetections", decode, "head"_a, transforms, param, detections, stream,
               documentationOf("decodeDetections"));
    module.def("decodeDetections", decodePair, "boxes"_a, "scores"_a, "transforms"_a.none(),
               "param"_a, detections, stream,
               "Decodes a head whose boxes and scores are two tensors, as DETR's are.");
    module.def("nmsBoxes", suppress, "boxes"_a, "scores"_a, "classIds"_a = nb::none(), param,
               detections, stream, documentationOf("nmsBoxes"));
    module.def("mergeDetections", mergeTiles, "tiles"_a, "tilesPerImage"_a = 0, param,
               "merged"_a = nb::none(), stream, documentationOf("mergeDetections"));
    module.def("keypointsFromHeatMaps", peaks, "blob"_a, transforms, param,
               "keypoints"_a = nb::none(), stream, documentationOf("keypointsFromHeatMaps"));
}

} // namespace cv::warpcv::python
