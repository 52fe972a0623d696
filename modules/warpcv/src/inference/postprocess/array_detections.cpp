// SPDX-License-Identifier: Apache-2.0
// The Detections class. Its memory is one row of ints that holds every image's slots, then the
// counts, then the workspace.
#include "arguments/images.hpp"
#include "inference/postprocess/decode.hpp"
#include "opencv2/warpcv/outputs.hpp"

#include <algorithm>
#include <climits>

namespace cv::warpcv {
namespace {

void checkImage(const char* function, int image, int images)
{
    if (image < 0 || image >= images)
        detail::Caller(function).fail(
            Error::StsOutOfRange,
            cv::format("image is %d, and there are detections of %d", image, images));
}

/// A hint for the error message about impossible scores: it guesses the kind of head from the
/// number of values that were read as classes.
std::string likelyHead(int classes)
{
    constexpr int kMaskWeights = 32;
    constexpr int kCocoKeypointValues = 17 * 3;
    if (classes == 1 + kCocoKeypointValues)
        return "It looks like a pose head: set classes to 1";
    if (classes > kMaskWeights)
        return cv::format("It may be a segmentation head, whose last 32 values are mask weights: "
                          "then set classes to %d",
                          classes - kMaskWeights);
    return "If mask weights, keypoints or an angle follow the scores, set classes";
}

} // namespace

void Detections::create(const BlobInput& head, const DetectionParams& param)
{
    const detail::Caller caller("warpcv::Detections::create");
    const detail::DecodeJob job = detail::decodeJob(caller, head, param);
    const detail::Head& shape = job.head;
    const size_t bytes = shape.images * (param.maxDetections * sizeof(Detection) + sizeof(int)) +
                         detail::workspaceBytes(shape);
    if (bytes > INT_MAX)
        caller.fail(
            Error::StsOutOfRange,
            cv::format("%zu bytes of detections overflow a GpuMat; use the raw call", bytes));
    if (imageCapacity_ < shape.images || capacity_ != param.maxDetections ||
        buffers().workspaceBytes < detail::workspaceBytes(shape)) {
        caller.allocate(
            [&] { memory_ = cuda::GpuMat(1, static_cast<int>(bytes / sizeof(int)), CV_32S); });
        imageCapacity_ = shape.images;
    }
    images_ = shape.images;
    capacity_ = param.maxDetections;
    classes_ = job.classes;
    headAnchors_ = shape.anchors;
}

DetectionBuffers Detections::buffers() const
{
    DetectionBuffers buffers;
    buffers.detections = reinterpret_cast<Detection*>(memory_.data);
    buffers.images = imageCapacity_;
    buffers.counts = reinterpret_cast<int*>(buffers.detections + buffers.images * capacity_);
    buffers.workspace = buffers.counts + imageCapacity_;
    buffers.workspaceBytes = memory_.dataend - static_cast<const uchar*>(buffers.workspace);
    return buffers;
}

const Detection* Detections::data(int image) const
{
    checkImage("warpcv::Detections::data", image, images_);
    return buffers().detections + image * capacity_;
}

const int* Detections::count(int image) const
{
    checkImage("warpcv::Detections::count", image, images_);
    return buffers().counts + image;
}

DeviceRegions Detections::regions(int image, int slots) const
{
    checkImage("warpcv::Detections::regions", image, images_);
    if (slots < 0 || slots > capacity_)
        detail::Caller("warpcv::Detections::regions")
            .fail(Error::StsOutOfRange,
                  cv::format("slots is %d; it must be 0 to %d", slots, capacity_));
    return {data(image), slots != 0 ? slots : capacity_, count(image)};
}

std::vector<Detection> Detections::download(int image, cuda::Stream& stream) const
{
    checkImage("warpcv::Detections::download", image, images_);
    return std::move(downloadRange(image, 1, stream)[0]);
}

std::vector<std::vector<Detection>> Detections::download(cuda::Stream& stream) const
{
    return downloadRange(0, images_, stream);
}

std::vector<std::vector<Detection>> Detections::downloadRange(int first, int images,
                                                              cuda::Stream& stream) const
{
    std::vector<std::vector<Detection>> lists(images);
    if (lists.empty())
        return lists;
    detail::Call call("warpcv::Detections::download", detail::handleOf(stream));
    std::vector<Detection> slots(lists.size() * capacity_);
    std::vector<int> counts(images);
    call.requireWait();
    call.check(cudaMemcpyAsync(slots.data(), data(first), slots.size() * sizeof(Detection),
                               cudaMemcpyDeviceToHost, call.stream()));
    call.check(cudaMemcpyAsync(counts.data(), count(first), counts.size() * sizeof(int),
                               cudaMemcpyDeviceToHost, call.stream()));
    call.finish();
    for (int i = 0; i < images; ++i) {
        if (counts[i] == DETECTIONS_INVALID)
            call.fail(
                Error::StsBadArg,
                cv::format("the head of image %d has scores outside 0 to 1 among its %d classes, "
                           "or boxes that are not in pixels. %s. Otherwise check its layout and "
                           "depth, and that the export includes the sigmoid and decodes its boxes",
                           first + i, classes_, likelyHead(classes_).c_str()));
        const auto begin = slots.begin() + i * capacity_;
        lists[i].assign(begin, begin + std::clamp(counts[i], 0, capacity_));
    }
    return lists;
}

void decodeDetections(const BlobInput& head, const Transforms& transforms, Detections& detections,
                      const DetectionParams& param, cuda::Stream& stream)
{
    const detail::Call call("warpcv::decodeDetections", detail::handleOf(stream));
    detail::decodeJob(call, head, param);
    Detections result = detections;
    result.create(head, param);
    detail::decode(call, head, transforms, result.buffers(), param);
    call.finish();
    detections = result;
}

} // namespace cv::warpcv
