// SPDX-License-Identifier: Apache-2.0
// Augmentation and analysis of a batch: an image, a list of images, or a blob of four dimensions.
#include "arrays/blobs.hpp"
#include "define.hpp"
#include "functions/functions.hpp"
#include "functions/per_image.hpp"
#include "opencv2/warpcv/analysis.hpp"
#include "opencv2/warpcv/augment.hpp"

#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>

namespace cv::warpcv::python {
namespace {

using Layout = std::optional<int>;
using Operation = std::function<void(const Batch&, const BatchOutput&, cuda::Stream&)>;

bool isList(const ArraysArgument& batch)
{
    return nb::isinstance<nb::tuple>(batch.object);
}

size_t dimensionsOf(const ArraysArgument& batch)
{
    return nb::len(nb::getattr(batch.object, "shape", nb::tuple()));
}

bool isBlob(const ArraysArgument& batch)
{
    return dimensionsOf(batch) == kMaxDims;
}

int layoutOf(const Array& blob, const Layout& given)
{
    const bool channelsLast = blob.shape[3] <= kMaxPlanes && blob.shape[1] > kMaxPlanes;
    return given.value_or(channelsLast ? DNN_LAYOUT_NHWC : DNN_LAYOUT_NCHW);
}

nb::object asList(const ArraysArgument& batch)
{
    return isList(batch) ? batch.object : nb::make_tuple(batch.object);
}

/// A `channels` of 0 means as many as the source has.
nb::object transformedBlob(Call& call, nb::handle src, nb::handle dst, const Layout& layout,
                           int channels, const Operation& operation)
{
    const Array given = call.onDevice(call.read(src));
    const bool isOne = given.shape.dims < kMaxDims;
    const Array array = isOne ? given.withNewAxis(0) : given;
    const int axes = layoutOf(array, layout);
    const Blob source(array, axes);
    // A new result keeps the channels_last format of its source.
    const bool permuted = dst.is_none() && source.datalayout != axes;
    Shape shape = permuted ? source.array.shape : array.shape;
    if (channels != 0)
        shape.sizes[1] = channels;
    OutputBlob output(call, dst, shape, array.depth, permuted ? source.datalayout : axes);
    if (output.isNeeded()) {
        if (output.blob().datalayout != source.datalayout)
            fail(Error::BadStep, "the output must have the memory format of the source");
        const Batch batch(source.view(), source.datalayout);
        call.run([&](cuda::Stream& stream) {
            output.blob().asOutput([&](const auto& target) { operation(batch, target, stream); });
        });
    }
    return output.finishAs(isOne ? Shape{shape[1], shape[2], shape[3]} : shape, permuted);
}

nb::any transformed(const ArraysArgument& src, const ArraysArgument& dst, const Layout& layout,
                    const StreamArgument& stream, const Operation& operation, int channels = 0)
{
    Call call(stream, {src.object, dst.object});
    // A function that changes the number of planes takes C x H x W for a blob of one image.
    if (isBlob(src) || (channels != 0 && dimensionsOf(src) == kMaxDims - 1))
        return nb::borrow<nb::any>(
            transformedBlob(call, src.object, dst.object, layout, channels, operation));
    const InputList list(call, src.object);
    const std::vector<cuda::GpuMat> images = list.gpuMats();
    const nb::object given = asList(dst);
    OutputList outputs(call, given, list.forms());
    if (!images.empty())
        call.run([&](cuda::Stream& on) { operation(images, outputs.images(), on); });
    const nb::list results = outputs.finish();
    return isList(src) ? nb::borrow<nb::any>(results) : nb::borrow<nb::any>(results[0]);
}

nb::any lit(const ArraysArgument& src, const OneOrEach<Lighting>& lighting,
            const std::pair<Channels, Channels>& range, const ArraysArgument& dst,
            const Layout& layout, const StreamArgument& stream)
{
    return transformed(src, dst, layout, stream, [&](auto& from, auto& to, OnStream on) {
        adjustLighting(from, to, listed(lighting),
                       {range.first.over(), range.second.over(Scalar::all(1))}, on);
    });
}

nb::any blurred(const ArraysArgument& src, const OneOrEach<double>& sigma, int maxSize,
                int borderMode, const ArraysArgument& dst, const Layout& layout,
                const StreamArgument& stream)
{
    return transformed(src, dst, layout, stream, [&](auto& from, auto& to, OnStream on) {
        gaussianBlur(from, to, listed(sigma), maxSize, borderMode, on);
    });
}

nb::any noisy(const ArraysArgument& src, const OneOrEach<Noise>& noise, uint64_t seed,
              const ArraysArgument& dst, const Layout& layout, const StreamArgument& stream)
{
    return transformed(src, dst, layout, stream, [&](auto& from, auto& to, OnStream on) {
        addNoise(from, to, listed(noise), seed, on);
    });
}

nb::any gray(const ArraysArgument& src, int code, const ArraysArgument& dst,
             const StreamArgument& stream)
{
    return transformed(
        src, dst, DNN_LAYOUT_NCHW, stream,
        [&](auto& from, auto& to, OnStream on) { planarToGray(from, to, code, on); }, 1);
}

nb::any randomised(const ArraysArgument& dst, const OneOrEach<Noise>& noise, uint64_t seed,
                   const Layout& layout, const StreamArgument& stream)
{
    Call call(stream, {dst.object});
    const auto fill = [&](const Batch& batch) {
        call.run([&](cuda::Stream& on) { fillRandom(batch, listed(noise), seed, on); });
    };
    if (isBlob(dst)) {
        const Array array = call.write(dst.object);
        const Blob blob(array, layoutOf(array, layout));
        if (array.shape[0] > 0)
            fill({blob.view(), blob.datalayout});
        return call.returning(dst.object);
    }
    const nb::object given = asList(dst);
    OutputList outputs(call, given, std::vector<Form>(nb::len(given)));
    if (!outputs.images().empty())
        fill(outputs.images());
    const nb::list results = outputs.finish();
    return nb::borrow<nb::any>(isList(dst) ? results : dst.object);
}

nb::any heatMaps(const ArrayArgument& keypoints, Size size, double sigma, int ddepth,
                 const ArrayArgument& maps, const StreamArgument& stream)
{
    Call call(stream, {keypoints.object, maps.object});
    const cuda::GpuMat points = InputImage(call, keypoints.object).single();
    const Shape shape{points.rows, points.cols, std::max(size.height, 0), std::max(size.width, 0)};
    OutputBlob output(call, maps.object, shape, ddepth, kAsItIs);
    call.run([&](cuda::Stream& on) {
        output.blob().asOutput([&](const BlobOutput& target) {
            keypointHeatMaps(points, target, size, sigma, ddepth, on);
        });
    });
    return nb::borrow<nb::any>(output.finish());
}

} // namespace

void bindBatches(nb::module_& module)
{
    const auto src = "src"_a;
    const auto noise = "noise"_a;
    const auto seed = "seed"_a;
    const auto dst = "dst"_a = nb::none();
    const auto layout = "datalayout"_a = nb::none();
    const auto stream = "stream"_a = nb::none();
    const auto border = "borderMode"_a = int{BORDER_DEFAULT};
    const auto ddepth = "ddepth"_a = CV_32F;
    module.def("adjustLighting", lit, src, "lighting"_a, "range"_a, dst, layout, stream,
               documentationOf("adjustLighting"));
    module.def("gaussianBlur", blurred, src, "sigma"_a, "maxSize"_a = 41, border, dst, layout,
               stream, documentationOf("gaussianBlur"));
    module.def("addNoise", noisy, src, noise, seed, dst, layout, stream,
               documentationOf("addNoise"));
    module.def("fillRandom", randomised, "dst"_a, noise, seed, layout, stream,
               documentationOf("fillRandom"));
    module.def("planarToGray", gray, src, "code"_a = int{COLOR_RGB2GRAY}, dst, stream,
               documentationOf("planarToGray"));
    module.def("keypointHeatMaps", heatMaps, "keypoints"_a, "size"_a, "sigma"_a, ddepth,
               "maps"_a = nb::none(), stream, documentationOf("keypointHeatMaps"));
    define(module, "hessianMatrix", hessianMatrix, src, "hxx"_a, "hxy"_a, "hyy"_a, "sigma"_a = 1.0,
           border);
    define(module, "hessianEigenvalues", hessianEigenvalues, "hxx"_a, "hxy"_a, "hyy"_a, "larger"_a,
           "smaller"_a);
    define(module, "gaussianImage", gaussianImage, "dst"_a, "size"_a, "center"_a, "sigma"_a,
           "peak"_a = 1.0, ddepth);
}

} // namespace cv::warpcv::python
