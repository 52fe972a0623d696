// SPDX-License-Identifier: Apache-2.0
// The BoxMasks class, and the call that writes it. Its memory holds every image's places, and then
// every image's words.
#include "arguments/images.hpp"
#include "inference/postprocess/map_plans.hpp"
#include "inference/postprocess/projection.hpp"
#include "opencv2/warpcv/outputs.hpp"
#include "runtime/launch_shape.hpp"
#include "runtime/scalar_checks.hpp"

#include <climits>

namespace cv::warpcv {
namespace {

constexpr int kWordBits = 16;

size_t wordsOf(int width, int height)
{
    return width > 0 ? size_t{1} * detail::divideUp(width, kWordBits) * height : 0;
}

Mat unpacked(const MaskPlace& place, const ushort* words)
{
    Mat1b mask(place.height, place.width);
    for (int y = 0; y < mask.rows; ++y, words += wordsOf(place.width, 1)) {
        for (int x = 0; x < mask.cols; ++x)
            mask(y, x) = (words[x / kWordBits] >> x % kWordBits & 1) != 0 ? UINT8_MAX : 0;
    }
    return std::move(mask);
}

} // namespace

namespace detail {

/// Like DetectionsTarget. It has room for masks that all cover their images.
class BoxMasksTarget {
public:
    BoxMasksTarget(const Caller& caller, BoxMasks& given, int images, int slots, size_t wordsEach)
        : given_(given), result_(given)
    {
        const double words = static_cast<double>(wordsEach) * slots;
        const double elements = images * (words + 1.0 * slots * sizeof(MaskPlace) / sizeof(ushort));
        if (elements > INT_MAX / 2)
            caller.fail(Error::StsOutOfRange,
                        cv::format("room for %d masks of each of %d images overflows a GpuMat; ask "
                                   "for fewer slots",
                                   slots, images));
        if (result_.memory_.cols < elements)
            caller.allocate(
                [&] { result_.memory_ = cuda::GpuMat(1, static_cast<int>(elements), CV_16U); });
        result_.images_ = images;
        result_.slots_ = slots;
        result_.wordsPerImage_ = wordsEach * slots;
    }

    /// Points a launch at the memory of the images from `first`.
    void attachTo(BoxMasksJob& job, int first) const
    {
        const auto writable = [&](const void* part) {
            uint8_t* start = result_.memory_.data;
            return start + (static_cast<const uint8_t*>(part) - start);
        };
        job.places = writable(result_.places(first));
        job.words = writable(result_.words(first));
        job.wordsPerImage = result_.wordsPerImage_;
    }

    void commit() { given_ = result_; }

private:
    BoxMasks& given_;
    BoxMasks result_;
};

} // namespace detail

const MaskPlace* BoxMasks::places(int image) const
{
    detail::requireWithin(detail::Caller("warpcv::BoxMasks"), image, 0, images_ - 1, "image");
    return reinterpret_cast<const MaskPlace*>(memory_.data) + image * slots_;
}

const unsigned short* BoxMasks::words(int image) const
{
    const MaskPlace* end = places(image) + (images_ - image) * slots_;
    return reinterpret_cast<const ushort*>(end) + image * wordsPerImage_;
}

std::vector<BoxMask> BoxMasks::download(int image, cuda::Stream& stream) const
{
    detail::Call call("warpcv::BoxMasks::download", detail::handleOf(stream));
    const auto fetch = [&](auto& items, const void* source) {
        call.requireWait();
        call.check(cudaMemcpyAsync(items.data(), source, items.size() * sizeof items[0],
                                   cudaMemcpyDeviceToHost, call.stream()));
        call.finish();
    };
    std::vector<MaskPlace> used(slots_);
    fetch(used, places(image));
    used.erase(std::find_if(used.begin(), used.end(),
                            [](const MaskPlace& place) { return place.width < 0; }),
               used.end());
    std::vector<BoxMask> masks;
    if (used.empty())
        return masks;
    std::vector<ushort> packed(used.back().firstWord +
                               wordsOf(used.back().width, used.back().height));
    if (!packed.empty())
        fetch(packed, words(image));
    masks.reserve(used.size());
    for (const MaskPlace& place : used)
        masks.push_back({{place.x, place.y, place.width, place.height},
                         unpacked(place, packed.data() + place.firstWord)});
    return masks;
}

void boxMasksFromBlob(const BlobInput& prototypes, const BlobInput& head,
                      const Detections& detections, const Transforms& transforms, BoxMasks& masks,
                      int slots, const DetectionParams& param, cuda::Stream& stream)
{
    using namespace detail;
    const Call call("warpcv::boxMasksFromBlob", handleOf(stream));
    const MaskInputs given(call, prototypes, head, param);
    checkedMemory(call, prototypes);
    checkedMemory(call, head);
    const int scores = param.scores == SCORES_WITH_CLASS ? 2 : param.classes;
    const int weights = given.head.values - scores - (param.objectness ? 5 : 4);
    if (scores != 0 && weights != given.prototypes.planes)
        call.fail(
            Error::StsUnmatchedSizes,
            cv::format("there are %d prototypes, but the head has %d weights after its scores",
                       given.prototypes.planes, weights));
    const int images = given.head.images;
    if (detections.images() != images)
        call.fail(Error::StsUnmatchedSizes,
                  cv::format("the head has %d images, and the detections %d", images,
                             detections.images()));
    given.requireAnchors(call, detections.headAnchors());
    requireWithin(call, slots, 0, detections.capacity(), "slots");
    checkTransformCount(call, transforms, images);
    if (transforms.onDevice || transforms.count == 0)
        call.fail(Error::StsBadArg, "the transforms must be given, and be in host memory");
    std::vector<BackProjection> projections(images);
    size_t wordsEach = 0;
    for (int i = 0; i < images; ++i) {
        projections[i] = backProjection(call, transforms.data[transforms.count > 1 ? i : 0],
                                        given.prototypes, false);
        wordsEach = std::max(wordsEach, wordsOf(projections[i].dst.cols, projections[i].dst.rows));
    }

    BoxMasksJob job{};
    job.prototypes = given.prototypes;
    job.head = given.head;
    job.capacity = detections.capacity();
    job.slots = slots != 0 ? slots : job.capacity;
    BoxMasksTarget target(call, masks, images, job.slots, wordsEach);
    for (int done = 0; done < images; done += job.head.images) {
        job.head.images = std::min(kOutputsPerLaunch, images - done);
        job.head.data = given.head.data + done * given.head.imageStep;
        job.prototypes.data = given.prototypes.data + done * given.prototypes.imageStep;
        job.detections = reinterpret_cast<const uint8_t*>(detections.data(done));
        target.attachTo(job, done);
        std::copy_n(projections.begin() + done, job.head.images, job.images);
        call.check(launchBoxMasks(job, call.stream()));
    }
    call.finish();
    target.commit();
}

} // namespace cv::warpcv
