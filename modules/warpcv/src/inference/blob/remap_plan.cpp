// SPDX-License-Identifier: Apache-2.0
#include "inference/blob/remap_plan.hpp"

#include "arguments/images.hpp"
#include "inference/blob/checks.hpp"
#include "inference/blob/formats.hpp"
#include "inference/blob/geometry.hpp"
#include "inference/blob/job.hpp"
#include "inference/blob/tiling.hpp"
#include "runtime/overrides.hpp"
#include "warping/steps.hpp"

#include <algorithm>
#include <cmath>

namespace cv::warpcv::detail {
namespace {

/// The scale if it is an odd whole number, and otherwise 0.
int loneTapScale(double scale, int resized, int length)
{
    return std::fmod(scale, 2) == 1 && resized * scale == length ? static_cast<int>(scale) : 0;
}

} // namespace

RemapPlan::RemapPlan(const Call& call, const std::vector<ImageView>& frames,
                     const ListSource& firstMaps, const ListSource& secondMaps,
                     const Image2BlobParams& param)
    : call_(call), frames_(frames), param_(param)
{
    checkImages(call, frames.data(), frames.size());
    const int channels = sourceFormat(frames[0]).channels;
    checkParams(call, param, channels);
    checkBorderMode(call, param.borderMode);
    requireNoLastStep(call, param);
    if (param.interpolation != INTER_LINEAR)
        call.fail(Error::StsBadFlag,
                  cv::format("interpolation is %d; with maps it must be INTER_LINEAR",
                             param.interpolation));
    std::vector<ImageView> remapped;
    for (size_t i = 0; i < frames.size(); ++i) {
        const cuda::GpuMat first = mapOf(firstMaps, i, "map1");
        if (first.empty())
            call.fail(Error::StsBadArg, "map1 is empty");
        const cuda::GpuMat second = mapOf(secondMaps, i, "map2");
        checkMaps(call, first, second);
        remapped.push_back(viewOfSize(first.size()));
        sources_.push_back({planarSource(frames[i]),
                            positionsInMaps(first, second),
                            {first.cols, first.rows},
                            {}});
    }
    const device::Fitting fitting = fittingFor(call, param, remapped.data(), remapped.size());
    shape_ = blobShape(call, param, frames.size(), channels, fitting.canvas, param.datalayout);
    for (size_t i = 0; i < frames.size(); ++i) {
        RemappedSource& source = sources_[i];
        const device::Placement place = placeImage(call, fitting, remapped[i]);
        setPlacement(source.frame, place);
        source.scale = {loneTapScale(place.scaleX, place.width, source.size.width),
                        loneTapScale(place.scaleY, place.height, source.size.height)};
    }
}

cuda::GpuMat RemapPlan::mapOf(const ListSource& maps, size_t frame, const char* name)
{
    if (maps.count() > 1 && maps.count() != frames_.size())
        call_.fail(Error::StsUnmatchedSizes,
                   cv::format("%s has %zu maps for %zu frames; it must have one, or one for each",
                              name, maps.count(), frames_.size()));
    const ImageView view =
        maps.count() == 0 ? ImageView() : maps.views()[maps.count() > 1 ? frame : 0];
    cuda::GpuMat map;
    if (view.data[0] == nullptr || view.cols <= 0 || view.rows <= 0)
        return map;
    map = cuda::GpuMat(view.rows, view.cols, CV_MAKETYPE(view.depth, view.format),
                       const_cast<void*>(view.data[0]), view.step[0]);
    checkMemory(call_, name, map);
    maps_.push_back(memorySpanOf(map));
    return map;
}

void RemapPlan::run(const TensorView& output) const
{
    checkOutput(call_, shape_, output, frames_.data(), frames_.size());
    for (const MemorySpan& map : maps_) {
        if (mayOverlap(map, memorySpanOf(shape_, output)))
            refuseOutputOverlapping(call_, "a map");
    }
    RemapJob job{};
    job.resample = resampleJob(param_, sourceFormat(frames_[0]), device::Interpolation::Linear,
                               shape_, output);
    job.outside = outsideOf(param_, job.resample);
    const bool loneTaps =
        !overrides().genericKernels &&
        std::all_of(sources_.begin(), sources_.end(), [](const RemappedSource& source) {
            return source.scale.width != 0 && source.scale.height != 0;
        });
    LaunchShape shape = matrixShape(shape_.size);
    for (int done = 0; done < shape_.count; done += kRemappedPerLaunch) {
        shape.grid.z = std::min(kRemappedPerLaunch, shape_.count - done);
        std::copy_n(sources_.begin() + done, shape.grid.z, job.sources);
        job.resample.output.data = output.data + done * output.imageStep;
        call_.check(launchRemappedBlob(job, loneTaps, shape, call_.stream()));
    }
}

} // namespace cv::warpcv::detail
