// SPDX-License-Identifier: Apache-2.0
// The Detections class. Its memory is one row of ints that holds every image's slots, then the
// counts, any oriented boxes and keypoints, and last the workspace.
#include "arguments/images.hpp"
#include "inference/postprocess/detections_target.hpp"
#include "inference/postprocess/heads.hpp"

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
    if (classes == 0)
        return "The boxes of DETR and RT-DETR are fractions, and a finished list has a whole "
               "number as each class";
    if (classes == 1 + kCocoKeypointValues)
        return "It looks like a pose head: start from presets::yoloPoseHead";
    if (classes > kMaskWeights)
        return cv::format("It may be a segmentation head, whose last 32 values are mask weights: "
                          "then set classes to %d",
                          classes - kMaskWeights);
    return "If mask weights, keypoints or an angle follow the scores, set classes";
}

} // namespace

namespace detail {

DetectionsTarget::DetectionsTarget(const Caller& caller, Detections& given, const DecodePlan& plan)
    : given_(given), result_(given)
{
    const DecodeJob& job = plan.job();
    reserve(caller, {job.boxes.images, job.maxDetections, job.keypointsEach(), job.angles.exists()},
            plan.workspaceBytes());
    result_.classes_ = job.labels.exists() || job.activation != Activation::None ? 0 : job.classes;
    result_.headAnchors_ = job.isFromNetwork ? job.boxes.anchors : 0;
}

DetectionsTarget::DetectionsTarget(const Caller& caller, Detections& given, int images,
                                   int capacity)
    : given_(given), result_(given)
{
    reserve(caller, {images, capacity, 0, false}, 0);
    result_.classes_ = result_.headAnchors_ = 0;
}

void DetectionsTarget::reserve(const Caller& caller, const Detections::Shape& shape,
                               size_t workspaceBytes)
{
    const double slotBytes = sizeof(Detection) + (shape.oriented ? sizeof(OrientedBox) : 0) +
                             shape.keypoints * sizeof(Keypoint);
    const double bytes = shape.images * (shape.capacity * slotBytes + sizeof(int)) + workspaceBytes;
    if (bytes > INT_MAX)
        caller.fail(
            Error::StsOutOfRange,
            cv::format("%.0f bytes of detections overflow a GpuMat; use the raw call", bytes));
    const Detections::Shape& had = result_.shape_;
    if (had.images < shape.images || had.capacity != shape.capacity ||
        had.keypoints != shape.keypoints || had.oriented != shape.oriented ||
        buffers().workspaceBytes < workspaceBytes) {
        caller.allocate([&] {
            result_.memory_ = cuda::GpuMat(1, static_cast<int>(bytes / sizeof(int)), CV_32S);
        });
        result_.shape_ = shape;
    }
    result_.images_ = shape.images;
}

} // namespace detail

void Detections::create(const BlobInput& head, const DetectionParams& param)
{
    const detail::Caller caller("warpcv::Detections::create");
    detail::DetectionsTarget(caller, *this, detail::planHead(caller, head, nullptr, param))
        .commit();
}

void Detections::create(const BlobInput& boxes, const BlobInput& scores,
                        const DetectionParams& param)
{
    const detail::Caller caller("warpcv::Detections::create");
    detail::DetectionsTarget(caller, *this, detail::planHead(caller, boxes, &scores, param))
        .commit();
}

void Detections::upload(const std::vector<std::vector<Detection>>& lists, cuda::Stream& stream)
{
    detail::Call call("warpcv::Detections::upload", detail::handleOf(stream));
    std::vector<int> counts;
    int capacity = std::max(shape_.capacity, 1);
    for (const std::vector<Detection>& list : lists)
        capacity = std::max(capacity, counts.emplace_back(saturate_cast<int>(list.size())));
    detail::DetectionsTarget target(call, *this, saturate_cast<int>(lists.size()), capacity);
    std::vector<Detection> slots(lists.size() * capacity, {0, 0, 0, 0, 0, -1, -1});
    for (size_t i = 0; i < lists.size(); ++i)
        std::copy(lists[i].begin(), lists[i].end(), slots.data() + i * capacity);
    if (!lists.empty()) {
        call.requireWait();
        call.check(cudaMemcpyAsync(target.buffers().detections, slots.data(),
                                   slots.size() * sizeof(Detection), cudaMemcpyHostToDevice,
                                   call.stream()));
        call.check(cudaMemcpyAsync(target.buffers().counts, counts.data(),
                                   counts.size() * sizeof(int), cudaMemcpyHostToDevice,
                                   call.stream()));
        call.finish();
    }
    target.commit();
}

DetectionBuffers Detections::buffers() const
{
    const size_t slots = size_t{1} * shape_.images * shape_.capacity;
    DetectionBuffers buffers;
    buffers.detections = reinterpret_cast<Detection*>(memory_.data);
    buffers.images = shape_.images;
    buffers.counts = reinterpret_cast<int*>(buffers.detections + slots);
    auto* oriented = reinterpret_cast<OrientedBox*>(buffers.counts + shape_.images);
    auto* keypoints = reinterpret_cast<Keypoint*>(oriented + (shape_.oriented ? slots : 0));
    buffers.orientedBoxes = shape_.oriented ? oriented : nullptr;
    buffers.keypoints = shape_.keypoints != 0 ? keypoints : nullptr;
    buffers.workspace = keypoints + slots * shape_.keypoints;
    buffers.workspaceBytes = memory_.dataend - static_cast<const uchar*>(buffers.workspace);
    return buffers;
}

DeviceDetections Detections::lists() const
{
    const DetectionBuffers all = buffers();
    return {all.detections,    all.counts,    images_,         shape_.capacity,
            all.orientedBoxes, all.keypoints, shape_.keypoints};
}

const Detection* Detections::data(int image) const
{
    checkImage("warpcv::Detections::data", image, images_);
    return buffers().detections + image * capacity();
}

const int* Detections::count(int image) const
{
    checkImage("warpcv::Detections::count", image, images_);
    return buffers().counts + image;
}

DeviceRegions Detections::regions(int image, int slots) const
{
    checkImage("warpcv::Detections::regions", image, images_);
    if (slots < 0 || slots > capacity())
        detail::Caller("warpcv::Detections::regions")
            .fail(Error::StsOutOfRange,
                  cv::format("slots is %d; it must be 0 to %d", slots, capacity()));
    return {data(image), slots != 0 ? slots : capacity(), count(image)};
}

template <class Item>
std::vector<std::vector<Item>> Detections::downloadRange(const Item* first, int perSlot,
                                                         int firstImage, int images,
                                                         cuda::Stream& stream) const
{
    std::vector<std::vector<Item>> lists(images);
    if (lists.empty())
        return lists;
    detail::Call call("warpcv::Detections::download", detail::handleOf(stream));
    const size_t perImage = size_t{1} * capacity() * perSlot;
    std::vector<Item> items(images * perImage);
    std::vector<int> counts(images);
    call.requireWait();
    call.check(cudaMemcpyAsync(items.data(), first + firstImage * perImage,
                               items.size() * sizeof(Item), cudaMemcpyDeviceToHost, call.stream()));
    call.check(cudaMemcpyAsync(counts.data(), count(firstImage), counts.size() * sizeof(int),
                               cudaMemcpyDeviceToHost, call.stream()));
    call.finish();
    for (int i = 0; i < images; ++i) {
        if (counts[i] == DETECTIONS_INVALID)
            call.fail(
                Error::StsBadArg,
                cv::format("the head of image %d has scores outside 0 to 1, or boxes that are "
                           "not in pixels or fractions as the parameters say. %s. Otherwise "
                           "check its layout and depth, and that the export includes the "
                           "sigmoid and decodes its boxes",
                           firstImage + i, likelyHead(classes_).c_str()));
        const Item* begin = items.data() + i * perImage;
        lists[i].assign(begin, begin + std::clamp(counts[i], 0, capacity()) * perSlot);
    }
    return lists;
}

std::vector<Detection> Detections::download(int image, cuda::Stream& stream) const
{
    checkImage("warpcv::Detections::download", image, images_);
    return std::move(downloadRange(lists().detections, 1, image, 1, stream)[0]);
}

std::vector<std::vector<Detection>> Detections::download(cuda::Stream& stream) const
{
    return downloadRange(lists().detections, 1, 0, images_, stream);
}

std::vector<std::vector<Keypoint>> Detections::downloadKeypoints(int image,
                                                                 cuda::Stream& stream) const
{
    constexpr const char* kName = "warpcv::Detections::downloadKeypoints";
    checkImage(kName, image, images_);
    const int each = shape_.keypoints;
    if (each == 0)
        detail::Caller(kName).fail(Error::StsBadArg,
                                   "there are none; set DetectionParams::keypoints when decoding");
    const std::vector<Keypoint> all = downloadRange(lists().keypoints, each, image, 1, stream)[0];
    std::vector<std::vector<Keypoint>> objects;
    for (auto first = all.begin(); first != all.end(); first += each)
        objects.emplace_back(first, first + each);
    return objects;
}

std::vector<OrientedBox> Detections::downloadOrientedBoxes(int image, cuda::Stream& stream) const
{
    constexpr const char* kName = "warpcv::Detections::downloadOrientedBoxes";
    checkImage(kName, image, images_);
    if (!shape_.oriented)
        detail::Caller(kName).fail(Error::StsBadArg,
                                   "there are none; set DetectionParams::oriented when decoding");
    return std::move(downloadRange(lists().orientedBoxes, 1, image, 1, stream)[0]);
}

} // namespace cv::warpcv
