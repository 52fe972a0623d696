// SPDX-License-Identifier: Apache-2.0
// The calls that draw detections on frames, or hide them.
#include "opencv2/warpcv/drawing.hpp"

#include "arrays/frames.hpp"
#include "define.hpp"
#include "functions/functions.hpp"
#include "functions/record.hpp"
#include "functions/results.hpp"

#include <nanobind/stl/string.h>

namespace cv::warpcv::python {
namespace {

using Style = std::optional<DrawParams>;

/// Calls `draw` with the frames' views and the stream.
template <class Draw>
void change(Call& call, const FramesArgument& given, Draw draw)
{
    ChangedFrames frames(call, given);
    call.run([&](OnStream on) { draw(frames.views(), on); });
    frames.finish();
}

template <void (*Draw)(const Frames&, const DeviceDetections&, const DrawParams&, OnStream)>
void shapes(const FramesArgument& frames, const OrderedDetections& detections, const Style& param,
            const StreamArgument& stream)
{
    Call call(stream, {frames.arrays});
    const Detections& found = detections.readBy(call);
    change(call, frames, [&](const Frames& to, OnStream on) {
        Draw(to, found, param.value_or(DrawParams()), on);
    });
}

void captions(const FramesArgument& frames, const OrderedDetections& detections,
              const Labels& labels, const Style& param, const StreamArgument& stream)
{
    Call call(stream, {frames.arrays});
    const Detections& found = detections.readBy(call);
    change(call, frames, [&](const Frames& to, OnStream on) {
        drawLabels(to, found, labels, param.value_or(DrawParams()), on);
    });
}

void tints(const FramesArgument& frames, const OrderedDetections& detections,
           const OrderedMasks& masks, const Style& param, const StreamArgument& stream)
{
    Call call(stream, {frames.arrays});
    const Detections& found = detections.readBy(call);
    const BoxMasks& cut = masks.readBy(call);
    change(call, frames, [&](const Frames& to, OnStream on) {
        drawMasks(to, found, cut, param.value_or(DrawParams()), on);
    });
}

void posesOfCrops(const FramesArgument& frames, const OrderedCrops& crops,
                  const ArrayArgument& keypoints, const Style& param, const StreamArgument& stream)
{
    Call call(stream, {frames.arrays, keypoints.object});
    const Crops& origins = crops.readBy(call);
    const cuda::GpuMat points = InputImage(call, keypoints.object).single();
    change(call, frames, [&](const Frames& to, OnStream on) {
        drawKeypoints(to, origins, points, param.value_or(DrawParams()), on);
    });
}

/// Allocates memory that lasts until the call's work is done.
class CallScratch final : public cuda::GpuMat::Allocator {
public:
    explicit CallScratch(Call& call) : call_(call) {}

    bool allocate(cuda::GpuMat* image, int rows, int cols, size_t elemSize) override
    {
        const nb::gil_scoped_acquire callsPython;
        image->data =
            call_.allocate({rows, cols, image->channels()}, image->depth()).shared.array.data;
        image->step = cols * elemSize;
        image->refcount = nullptr;
        return true;
    }

    void free(cuda::GpuMat* /*image*/) override {}

private:
    Call& call_;
};

template <auto Hide>
void hide(const FramesArgument& frames, const OrderedDetections& detections,
          const std::optional<HideParams>& param, const StreamArgument& stream)
{
    Call call(stream, {frames.arrays});
    const Detections& found = detections.readBy(call);
    CallScratch scratch(call);
    cuda::GpuMat workspace(&scratch);
    change(call, frames, [&](const Frames& to, OnStream on) {
        Hide(to, found, workspace, param.value_or(HideParams()), on);
    });
}

void bindStyles(nb::module_& module)
{
    Record<DrawParams>(module, "DrawParams")
        .field("colors", &DrawParams::colors)
        .field("onlyClasses", &DrawParams::onlyClasses)
        .field("thickness", &DrawParams::thickness)
        .field("opacity", &DrawParams::opacity)
        .field("maskOpacity", &DrawParams::maskOpacity)
        .field("radius", &DrawParams::radius)
        .field("keypointThreshold", &DrawParams::keypointThreshold)
        .field("skeleton", &DrawParams::skeleton)
        .constructible();
    Record<HideParams>(module, "HideParams")
        .field("cells", &HideParams::cells)
        .field("onlyClasses", &HideParams::onlyClasses)
        .constructible();
    nb::class_<Labels>(module, "Labels", documentationOf("Labels"))
        .def(nb::init<const std::vector<std::string>&, int, bool>(), "names"_a, "height"_a = 20,
             "showScores"_a = true, documentationOf("Labels.Labels"));
}

} // namespace

void bindDrawing(nb::module_& module)
{
    bindStyles(module);
    const auto define = [&](const char* name, auto function, const auto&... arguments) {
        module.def(name, function, "frames"_a, arguments..., "param"_a = nb::none(),
                   "stream"_a = nb::none(), documentationOf(name));
    };
    define("drawBoxes", shapes<drawBoxes>, "detections"_a);
    define("drawLabels", captions, "detections"_a, "labels"_a);
    define("drawKeypoints", shapes<drawKeypoints>, "detections"_a);
    define("drawKeypoints", posesOfCrops, "crops"_a, "keypoints"_a);
    define("drawMasks", tints, "detections"_a, "masks"_a);
    module.def("pixelateBoxes", hide<pixelateBoxes>, "frames"_a, "detections"_a,
               "param"_a = nb::none(), "stream"_a = nb::none(),
               "Replaces every pixel that a box touches by the mean colour of its cell.");
    define("blurBoxes", hide<blurBoxes>, "detections"_a);
}

} // namespace cv::warpcv::python
