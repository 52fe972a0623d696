// SPDX-License-Identifier: Apache-2.0
// The calls that write a Detections: from a head, from any list of boxes, or from tiles.
#include "arguments/images.hpp"
#include "inference/postprocess/detections_target.hpp"
#include "inference/postprocess/heads.hpp"
#include "runtime/launch_shape.hpp"

#include <climits>

namespace cv::warpcv {
namespace {

using namespace detail;

void deliver(const Call& call, const DecodePlan& plan, const Transforms& transforms,
             Detections& detections, std::vector<MemorySpan> inputs)
{
    DetectionsTarget target(call, detections, plan);
    plan.run(call, transforms, target.buffers(), std::move(inputs));
    call.finish();
    target.commit();
}

DecodePlan planList(const Caller& caller, DecodeJob job, int boxes, const NmsParams& param,
                    int usualSuppression)
{
    job.classes = 1;
    job.keypointValues = 3;
    DetectionParams selection;
    selection.boxes = job.angles.exists() ? BOXES_CENTER_SIZE : boxes;
    selection.suppression = param.suppression == -1 ? usualSuppression : param.suppression;
    selection.scoreThreshold = param.scoreThreshold;
    selection.nmsThreshold = param.nmsThreshold;
    selection.maxCandidates = INT_MAX;
    // Rounding up lets lists of similar lengths reuse their output.
    selection.maxDetections = param.maxDetections != 0
                                  ? param.maxDetections
                                  : nextPowerOfTwo(std::max(job.boxes.anchors, 256), 1 << 24);
    selection.acrossClasses = param.acrossClasses;
    return {caller, job, selection};
}

/// A list with a row or a column of `count` numbers.
Head numbersIn(const Caller& caller, const Source& list, int count, const char* name)
{
    if (std::min(list->cols, list->rows) != 1 || list->size().area() != count)
        caller.fail(Error::StsUnmatchedSizes,
                    cv::format("%s is %dx%d; it must be a row or a column of %d, one for each box",
                               name, list->cols, list->rows, count));
    const size_t step = list->rows == 1 ? list->elemSize() : list->step;
    return {list->data, 0, step, list->elemSize(), 1, count, 1, list->depth()};
}

/// A list with a row for each box, or a row or column of pixels that are boxes.
Head boxesIn(const Caller& caller, const Source& list)
{
    list.requireDepth(anyOf(CV_32F));
    const bool isRow = list->rows == 1 && list->channels() > 1;
    const int values = list->channels() * (isRow ? 1 : list->cols);
    if (values != 4 && values != 5)
        caller.fail(Error::StsBadSize,
                    cv::format("each of the boxes has %d numbers; it must have 4, or 5 if oriented",
                               values));
    return {list->data,    0,        isRow ? list->elemSize() : list->step,
            sizeof(float), 1,        isRow ? list->cols : list->rows,
            values,        DEPTH_32F};
}

/// The first `values` words of each slot's items, for images of `slots` slots.
template <class Item>
Head wordsOf(const Item* items, int perSlot, int images, int slots)
{
    const size_t step = perSlot * sizeof(Item);
    return {reinterpret_cast<const uint8_t*>(items),
            slots * step,
            step,
            sizeof(float),
            images,
            slots,
            items != nullptr ? static_cast<int>(step / sizeof(float)) : 0,
            DEPTH_32F};
}

} // namespace

void decodeDetections(const BlobInput& head, const Transforms& transforms, Detections& detections,
                      const DetectionParams& param, cuda::Stream& stream)
{
    const Call call("warpcv::decodeDetections", handleOf(stream));
    const DecodePlan plan = planHead(call, head, nullptr, param);
    deliver(call, plan, transforms, detections, {checkedMemory(call, head)});
}

void decodeDetections(const BlobInput& boxes, const BlobInput& scores, const Transforms& transforms,
                      Detections& detections, const DetectionParams& param, cuda::Stream& stream)
{
    const Call call("warpcv::decodeDetections", handleOf(stream));
    const DecodePlan plan = planHead(call, boxes, &scores, param);
    deliver(call, plan, transforms, detections,
            {checkedMemory(call, boxes), checkedMemory(call, scores)});
}

void nmsBoxes(InputArray boxes, InputArray scores, InputArray classIds, Detections& detections,
              const NmsParams& param, cuda::Stream& stream)
{
    Call call("warpcv::nmsBoxes", handleOf(stream));
    DecodeJob job{};
    if (boxes.empty() && scores.empty() && classIds.empty()) {
        job.boxes.images = 1;
        return deliver(call, planList(call, job, param.boxes, param, NMS_IOU), {}, detections, {});
    }
    const Source boxList(call, boxes, "boxes");
    const Source scoreList(call, scores, "scores");
    scoreList.requireType(anyOf(CV_32F), anyOf(1));
    job.boxes = boxesIn(call, boxList);
    job.angles = job.boxes.part(4, job.boxes.values - 4);
    job.scores = numbersIn(call, scoreList, job.boxes.anchors, "scores");
    std::vector<MemorySpan> inputs{memorySpanOf(*boxList), memorySpanOf(*scoreList)};
    std::optional<Source> classList;
    if (!classIds.empty()) {
        classList.emplace(call, classIds, "classIds").requireType(anyOf(CV_32S, CV_32F), anyOf(1));
        job.labels = numbersIn(call, *classList, job.boxes.anchors, "classIds");
        inputs.push_back(memorySpanOf(**classList));
    }
    deliver(call, planList(call, job, param.boxes, param, NMS_IOU), {}, detections,
            std::move(inputs));
}

void mergeDetections(const Detections& tiles, Detections& merged, int tilesPerImage,
                     const NmsParams& param, cuda::Stream& stream)
{
    const Call call("warpcv::mergeDetections", handleOf(stream));
    const DeviceDetections lists = tiles.lists();
    const int group = tilesPerImage != 0 ? tilesPerImage : std::max(lists.images, 1);
    if (group < 0 || lists.images % group != 0)
        call.fail(Error::StsUnmatchedSizes,
                  cv::format("there are %d tiles, and tilesPerImage is %d; it must divide them",
                             lists.images, tilesPerImage));
    if (&tiles == &merged)
        refuseOutputOverlapping(call, "tiles");
    const int images = lists.images / group;
    const int slots = images != 0 ? group * lists.capacity : 0;
    const Head all = wordsOf(lists.detections, 1, images, slots);
    DecodeJob job{};
    job.boxes =
        lists.orientedBoxes != nullptr ? wordsOf(lists.orientedBoxes, 1, images, slots) : all;
    job.angles = job.boxes.part(4, lists.orientedBoxes != nullptr ? 1 : 0);
    job.scores = all.part(offsetof(Detection, score) / sizeof(float), 1);
    job.labels = all.part(offsetof(Detection, classId) / sizeof(float), 1);
    job.labels.depth = device::kDepth32S;
    job.keypoints = wordsOf(lists.keypoints, lists.keypointsEach, images, slots);
    job.tileCounts = reinterpret_cast<const uint8_t*>(lists.counts);
    job.anchorsPerTile = lists.capacity;
    deliver(call, planList(call, job, BOXES_CORNER_SIZE, param, NMS_MERGE), {}, merged,
            {{all.data, images * all.imageStep}});
}

} // namespace cv::warpcv
