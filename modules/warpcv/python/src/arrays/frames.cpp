// SPDX-License-Identifier: Apache-2.0
#include "arrays/frames.hpp"

#include <nanobind/stl/vector.h>

namespace cv::warpcv::python {
namespace {

/// `images` has an element for each of the frames' arrays, or for each image of a batch.
std::vector<ImageView> viewsOf(const FramesArgument& frames,
                               const std::vector<cuda::GpuMat>& images)
{
    if (frames.yuv.empty())
        return Frames(images).views();
    if (images.size() != nb::len(frames.arrays))
        fail(Error::StsBadSize, "a YUV view is of one image, and not of a batch");
    std::vector<ImageView> views;
    const cuda::GpuMat* plane = images.data();
    for (const YuvView& view : frames.yuv) {
        views.push_back(view.planes.size() == 1
                            ? yuvView(view.format, plane[0], view.matrix, view.range)
                            : yuvView(view.format, plane[0], plane[1], view.matrix, view.range));
        plane += view.planes.size();
    }
    return views;
}

} // namespace

bool FramesArgument::read(nb::handle given)
{
    ArraysArgument plain;
    if (nb::isinstance<YuvView>(given)) {
        yuv = {nb::cast<YuvView>(given)};
    } else if (!plain.read(given)) {
        return false;
    } else if (!nb::isinstance<nb::tuple>(plain.object) ||
               !nb::try_cast(plain.object, yuv, false)) {
        yuv.clear();
        arrays = plain.object;
        return true;
    }
    nb::list planes;
    for (const YuvView& view : yuv)
        planes.extend(view.planes);
    arrays = nb::tuple(planes);
    return true;
}

std::vector<ImageView> readFrames(Call& call, const FramesArgument& frames)
{
    return viewsOf(frames, InputList(call, frames.arrays).gpuMats());
}

ChangedFrames::ChangedFrames(Call& call, const FramesArgument& frames) : call_(call)
{
    const bool isList = nb::isinstance<nb::tuple>(frames.arrays);
    std::vector<cuda::GpuMat> images;
    for (const nb::handle array : isList ? frames.arrays : nb::make_tuple(frames.arrays)) {
        OutputImage& output = outputs_.emplace_back(call, array, std::nullopt);
        for (int index = 0; index < output.form().count; ++index)
            images.push_back(output.select(index).getGpuMat());
    }
    views_ = viewsOf(frames, images);
}

void ChangedFrames::finish()
{
    for (OutputImage& output : outputs_)
        output.finish();
    call_.finish();
}

} // namespace cv::warpcv::python
