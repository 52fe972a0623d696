// SPDX-License-Identifier: Apache-2.0
// cropDetections, and the Crops class. Its memory is one row of ints that holds the slots' origins,
// then their transforms, then the two counts.
#include "opencv2/warpcv/crops.hpp"

#include "arguments/blob_target.hpp"
#include "arguments/images.hpp"
#include "inference/blob/checks.hpp"
#include "inference/blob/formats.hpp"
#include "inference/blob/job.hpp"
#include "inference/blob/regions.hpp"
#include "inference/blob/tiling.hpp"
#include "inference/crops/crops_launch.hpp"
#include "inference/lists.hpp"
#include "runtime/scalar_checks.hpp"

#include <algorithm>

namespace cv::warpcv {
namespace detail {

/// Like DetectionsTarget.
class CropsTarget {
public:
    CropsTarget(const Caller& caller, Crops& given, int slots) : given_(given), result_(given)
    {
        requireWithin(caller, slots, 1, kMaxGridRows, "slots");
        const int words = slots * int{(sizeof(Crop) + sizeof(BlobTransform)) / sizeof(int)} + 2;
        if (result_.slots_ != slots)
            caller.allocate([&] { result_.memory_ = cuda::GpuMat(1, words, CV_32S); });
        result_.slots_ = slots;
    }

    uint8_t* crops() const { return result_.memory_.data; }
    uint8_t* transforms() const { return crops() + result_.slots_ * sizeof(Crop); }
    uint8_t* counts() const { return transforms() + result_.slots_ * sizeof(BlobTransform); }

    void commit() { given_ = result_; }

private:
    Crops& given_;
    Crops result_;
};

} // namespace detail

void Crops::create(int slots)
{
    detail::CropsTarget(detail::Caller("warpcv::Crops::create"), *this, slots).commit();
}

const Crop* Crops::data() const
{
    return reinterpret_cast<const Crop*>(memory_.data);
}

Transforms Crops::transforms() const
{
    return Transforms::inDeviceMemory(reinterpret_cast<const BlobTransform*>(data() + slots_),
                                      slots_);
}

const int* Crops::counts() const
{
    return reinterpret_cast<const int*>(transforms().data + slots_);
}

std::vector<Crop> Crops::download(cuda::Stream& stream) const
{
    std::vector<Crop> crops(slots_);
    if (crops.empty())
        return crops;
    detail::Call call("warpcv::Crops::download", detail::handleOf(stream));
    call.requireWait();
    call.check(cudaMemcpyAsync(crops.data(), data(), crops.size() * sizeof(Crop),
                               cudaMemcpyDeviceToHost, call.stream()));
    call.finish();
    crops.erase(
        std::find_if(crops.begin(), crops.end(), [](const Crop& crop) { return crop.image < 0; }),
        crops.end());
    return crops;
}

void cropDetections(const Frames& frames, const DeviceDetections& detections,
                    const BlobOutput& blob, Crops& crops, const Image2BlobParams& param,
                    const CropParams& cropParam, cuda::Stream& stream)
{
    using namespace detail;
    Call call("warpcv::cropDetections", handleOf(stream));
    const std::vector<ImageView>& views = frames.views();
    checkImages(call, views.data(), views.size());
    requireWithin(call, static_cast<double>(views.size()), 1, kMaxCroppedFrames,
                  "the number of frames");
    const std::vector<MemorySpan> lists = checkedLists(call, detections, views.size());
    const device::SourceFormat format = sourceFormat(views[0]);
    checkParams(call, param, format.channels);
    checkBorderMode(call, param.borderMode);
    requireNoLastStep(call, param);
    requireWithin(call, cropParam.margin, 0, 1, "margin");
    const device::Interpolation interpolation = checkedInterpolation(call, param.interpolation);
    const device::Fitting fitting = regionFitting(call, param, views[0]);
    const ClassSet wanted(call, cropParam.onlyClasses);
    CropsTarget origins(call, crops, cropParam.slots);
    const BlobShape shape =
        blobShape(call, param, cropParam.slots, format.channels, fitting.canvas, param.datalayout);
    BlobTarget output(call, blob, shape);
    checkOutput(call, shape, output.view(), views.data(), views.size());
    for (const MemorySpan& list : lists) {
        if (mayOverlap(list, memorySpanOf(shape, output.view())))
            refuseOutputOverlapping(call, "the detections");
    }

    const auto aspect = static_cast<float>(cropParam.matchAspect ? shape.size.aspectRatio() : 0);
    call.check(launchPacking({detections, origins.crops(), origins.counts(), shape.count,
                              cropParam.margin, aspect, wanted},
                             call.stream()));
    CuttingJob job{};
    job.resample = resampleJob(param, format, interpolation, shape, output.view());
    job.fitting = fitting;
    job.outside = outsideOf(param, job.resample);
    job.growth = 2 * (1 + 2 * cropParam.margin) * (aspect != 0 ? std::max(aspect, 1 / aspect) : 1);
    job.crops = origins.crops();
    job.transforms = origins.transforms();
    LaunchShape grid =
        planBoxes(job.resample, {views[0].cols, views[0].rows}, shape.count, deviceFacts());
    grid.grid.z = shape.count;
    for (; job.firstFrame < detections.images; job.firstFrame += job.frameCount) {
        job.frameCount = std::min(kCroppedFramesPerLaunch, detections.images - job.firstFrame);
        const auto first = views.begin() + job.firstFrame;
        std::transform(first, first + job.frameCount, job.frames, planarSource);
        call.check(launchCutting(job, grid, call.stream()));
    }
    output.commit();
    origins.commit();
}

} // namespace cv::warpcv
