// SPDX-License-Identifier: Apache-2.0
// The calls that make a network's input from images, or from regions of one.
#include "define.hpp"
#include "functions/blob_outputs.hpp"
#include "functions/functions.hpp"
#include "functions/results.hpp"
#include "opencv2/warpcv/augment.hpp"
#include "opencv2/warpcv/patches.hpp"

#include <nanobind/stl/vector.h>

#include <algorithm>

namespace cv::warpcv::python {
namespace {

using Params = Image2BlobParams;

/// The views give the images' sizes and types, but not their layout in memory.
std::vector<ImageView> outlinesOf(const std::vector<Images>& images)
{
    std::vector<ImageView> views(images.size());
    std::transform(images.begin(), images.end(), views.begin(), [](const Images& image) {
        return raw::imageView(image.pixels.data, image.pixels.steps[1], image.size(), image.type());
    });
    return views;
}

/// Returns the parameters that turn the images' channel `from` into the blob's channel `to`.
Params forOnePlane(Params param, int from, int to)
{
    const auto valueIn = [&](const Scalar& values) { return values[values.isReal() ? 0 : to]; };
    param.scalefactor = valueIn(param.scalefactor);
    param.mean = valueIn(param.mean);
    param.borderValue = param.borderValue[param.padAfterNormalize ? to : from];
    param.dchannels = 0;
    return param;
}

/// Planar images go into a planar blob one channel at a time, which saves interleaving them first.
bool goesByPlanes(const std::vector<Images>& images, const Blob& blob)
{
    return blob.datalayout == DNN_LAYOUT_NCHW &&
           std::all_of(images.begin(), images.end(), [&](const Images& image) {
               return !image.pixels.onHost && !image.isInterleaved() && image.isPlanar() &&
                      image.channels() == blob.array.shape[1];
           });
}

void writeByPlanes(const std::vector<Images>& images, const Blob& blob, const Params& param,
                   cuda::Stream& stream)
{
    const int channels = images.front().channels();
    const bool swaps = param.swapRB && channels >= kColours;
    std::vector<cuda::GpuMat> planes(images.size());
    for (int to = 0; to < channels; ++to) {
        const int from = swaps && to < kColours ? kColours - 1 - to : to;
        std::transform(images.begin(), images.end(), planes.begin(),
                       [&](const Images& image) { return image.plane(from).gpuMat(0); });
        Blob(blob.array.sliceAt(1, to), DNN_LAYOUT_NCHW).asOutput([&](const BlobOutput& output) {
            blobFromImagesWithParams(planes, output, forOnePlane(param, from, to), stream);
        });
    }
}

nb::any fromImages(nb::handle given, const Params& param, const ArrayArgument& blob,
                   const StreamArgument& stream)
{
    Call call(stream, {given, blob.object});
    const InputList list(call, given);
    const std::vector<Images>& images = list.images();
    OutputBlob output =
        outputFor(call, blob, images.size(), images.empty() ? kColours : images.front().channels(),
                  blobSizeFor(outlinesOf(images), param), param);
    if (output.isNeeded() && goesByPlanes(images, output.blob())) {
        call.run([&](cuda::Stream& on) { writeByPlanes(images, output.blob(), param, on); });
        return nb::borrow<nb::any>(output.finish());
    }
    const std::vector<cuda::GpuMat> interleaved = list.gpuMats();
    return written(call, output, param, [&](const BlobOutput& to, const Params& how, OnStream on) {
        blobFromImagesWithParams(interleaved, to, how, on);
    });
}

/// `Source` is the argument for one image or that for several.
template <class Source>
void bindFromImages(nb::module_& module, const char* name, const char* withParams,
                    const char* source)
{
    const auto blob = "blob"_a = nb::none();
    const auto stream = "stream"_a = nb::none();
    module.def(
        withParams,
        [](const Source& images, const BlobParams& param, const ArrayArgument& output,
           const StreamArgument& on) { return fromImages(images.object, param.value, output, on); },
        nb::arg(source), "param"_a = nb::none(), blob, stream, documentationOf(withParams));
    module.def(
        name,
        [](const Source& images, double scalefactor, Size size, const Scalar& mean, Flag swapRB,
           Flag crop, int ddepth, const ArrayArgument& output, const StreamArgument& on) {
            const Params param(Scalar::all(scalefactor), size, mean, swapRB, ddepth,
                               DNN_LAYOUT_NCHW, crop ? DNN_PMODE_CROP_CENTER : DNN_PMODE_NULL);
            return fromImages(images.object, param, output, on);
        },
        nb::arg(source), "scalefactor"_a = 1.0, "size"_a = Size(), "mean"_a = 0, "swapRB"_a = false,
        "crop"_a = false, "ddepth"_a = CV_32F, blob, stream, documentationOf(name));
}

std::vector<BlobTransform> transformsOf(const ArraysArgument& images, const BlobParams& param)
{
    Call call({}, {images.object});
    return getBlobTransforms(outlinesOf(InputList(call, images.object).images()), param.value);
}

nb::any fromWarps(const ArraysArgument& images, const std::vector<AffineWarp>& warps,
                  const BlobParams& param, const ArrayArgument& blob, const StreamArgument& stream)
{
    Call call(stream, {images.object, blob.object});
    const std::vector<cuda::GpuMat> sources = InputList(call, images.object).gpuMats();
    const int channels = sources.empty() ? kColours : sources.front().channels();
    return written(call,
                   outputFor(call, blob, sources.size(), channels, param.value.size, param.value),
                   param.value, [&](const BlobOutput& to, const Params& how, OnStream on) {
                       blobFromWarps(sources, warps, to, how, on);
                   });
}

int kindOfRegions(const Array& list)
{
    const int64_t numbers =
        list.empty() ? int64_t{REGION_BOX} : list.shape.elements() / list.shape[0];
    if (numbers != REGION_BOX && numbers != REGION_AFFINE && numbers != REGION_PERSPECTIVE)
        fail(Error::StsBadSize, "each region in the list must be a box, or a 2x3 or 3x3 matrix");
    return static_cast<int>(numbers);
}

template <class Region, class AsDoubles = Region>
Regions listOf(const Mat& doubles)
{
    const auto* first = reinterpret_cast<const AsDoubles*>(doubles.data);
    return std::vector<Region>(first, first + doubles.rows);
}

Regions regionsOnHost(nb::handle given)
{
    const HostArray host(given);
    const int kind = kindOfRegions(host.array);
    Mat doubles;
    if (!host.array.empty())
        Mat(host.array.shape[0], kind, host.array.depth, host.array.data)
            .convertTo(doubles, CV_64F);
    if (kind == REGION_BOX)
        return listOf<Rect2f, Rect2d>(doubles);
    return kind == REGION_AFFINE ? listOf<Matx23d>(doubles) : listOf<Matx33d>(doubles);
}

Regions regionsOnDevice(const Array& list)
{
    if (list.depth != CV_32F || !list.isDense(1) || list.steps[0] <= 0)
        fail(Error::StsBadArg, "regions on the GPU must be float32, in rows that have no gaps");
    DeviceRegions regions(kindOfRegions(list), reinterpret_cast<const float*>(list.data),
                          list.shape[0]);
    regions.step = list.shape[0] > 1 ? list.steps[0] : 0;
    return list.empty() ? Regions(std::vector<Rect>()) : Regions(regions);
}

nb::any crops(Call& call, const ArrayArgument& image, const Regions& regions, const Params& param,
              const ArrayArgument& blob)
{
    const cuda::GpuMat source = InputImage(call, image.object).single();
    return written(
        call, outputFor(call, blob, regions.list().capacity, source.channels(), param.size, param),
        param, [&](const BlobOutput& to, const Params& how, OnStream on) {
            blobFromRegions(source, regions, to, how, on);
        });
}

nb::any fromRegions(const ArrayArgument& image, const nb::any& regions, const BlobParams& param,
                    const ArrayArgument& blob, const StreamArgument& stream)
{
    Call call(stream, {image.object, blob.object});
    const Library* library = Library::of(regions);
    const bool onDevice = library != nullptr && (library->kind == Library::Kind::GpuMat ||
                                                 isOnGpu(library->deviceOf(regions)));
    return crops(call, image,
                 onDevice ? regionsOnDevice(call.read(regions)) : regionsOnHost(regions),
                 param.value, blob);
}

nb::any fromDetections(const ArrayArgument& image, const OrderedDetections& detections,
                       const BlobParams& param, int index, int slots, const ArrayArgument& blob,
                       const StreamArgument& stream)
{
    Call call(stream, {image.object, blob.object});
    return crops(call, image, detections.readBy(call).regions(index, slots), param.value, blob);
}

nb::any patches(const ArrayArgument& blob, const std::optional<PatchParams>& param,
                const ArrayArgument& given, const StreamArgument& stream)
{
    Call call(stream, {blob.object, given.object});
    const BlobView view = readTensor(call, blob);
    if (view.depth == DEPTH_16BF)
        fail(Error::StsUnsupportedFormat, "patches cannot be bfloat16; view the blob as float16");
    OutputImage output(call, given.object, Form());
    call.run([&](OnStream on) {
        patchesFromBlob(view, output.select(0), param.value_or(PatchParams()), on);
    });
    return call.returning(output.finish());
}

} // namespace

void bindBlobs(nb::module_& module)
{
    const auto blob = "blob"_a = nb::none();
    const auto stream = "stream"_a = nb::none();
    bindFromImages<ArrayArgument>(module, "blobFromImage", "blobFromImageWithParams", "image");
    bindFromImages<ArraysArgument>(module, "blobFromImages", "blobFromImagesWithParams", "images");
    module.def("getBlobTransforms", transformsOf, "images"_a, "param"_a,
               documentationOf("getBlobTransforms"));
    module.def("blobFromWarps", fromWarps, "images"_a, "warps"_a, "param"_a, blob, stream,
               documentationOf("blobFromWarps"));
    module.def("blobFromRegions", fromRegions, "image"_a, "regions"_a, "param"_a, blob, stream,
               "Makes a blob with a slot for each region of one image.\n\n"
               "The regions are boxes (x, y, width, height), 2x3 matrices or 3x3 matrices, on the\n"
               "host or in a float32 array on the GPU.");
    module.def("blobFromDetections", fromDetections, "image"_a, "detections"_a, "param"_a,
               "index"_a = 0, "slots"_a = 0, blob, stream,
               "Makes a blob from the boxes that decodeDetections found in image `index`.\n\n"
               "The boxes never leave the GPU.");
    module.def("patchesFromBlob", patches, "blob"_a, "param"_a = nb::none(),
               "patches"_a = nb::none(), stream, documentationOf("patchesFromBlob"));
    module.def(
        "getRegionTransforms",
        [](Size imageSize, const nb::any& regions, const BlobParams& param) {
            return getRegionTransforms(imageSize, regionsOnHost(regions), param.value);
        },
        "imageSize"_a, "regions"_a, "param"_a, documentationOf("getRegionTransforms"));

    define(module, "resizeConvert", resizeConvert, "src"_a, "dst"_a, "dsize"_a.none(),
           "ddepth"_a = -1, "scalefactor"_a = 1.0, "swapRB"_a = false,
           "interpolation"_a = int{INTER_LINEAR});
    define(
        module, "resizeConvertWithParams",
        +[](Src src, Dst dst, const BlobParams& param, OnStream on) {
            resizeConvertWithParams(src, dst, param.value, on);
        },
        "src"_a, "dst"_a, "param"_a);
}

} // namespace cv::warpcv::python
