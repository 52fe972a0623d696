// SPDX-License-Identifier: Apache-2.0
#include "inference/lists.hpp"

#include "runtime/scalar_checks.hpp"

#include <climits>

namespace cv::warpcv::detail {

std::vector<MemorySpan> checkedLists(const Caller& caller, const DeviceDetections& lists,
                                     size_t frames)
{
    if (lists.images < 0 || static_cast<size_t>(lists.images) != frames)
        caller.fail(Error::StsUnmatchedSizes,
                    cv::format("there are %d lists of detections for %zu frames; there must be one "
                               "for each",
                               lists.images, frames));
    requireWithin(caller, lists.capacity, 0, INT_MAX / 2 / std::max(lists.images, 1),
                  "the lists' capacity");
    requireWithin(caller, lists.keypointsEach, 0, 1 << 16, "keypointsEach");
    const size_t slots = frames * lists.capacity;
    if (slots != 0 &&
        (lists.detections == nullptr || (lists.keypointsEach != 0 && lists.keypoints == nullptr)))
        caller.fail(Error::StsNullPtr, "the pointer to the detections or their keypoints is null");
    std::vector<MemorySpan> spans;
    for (const MemorySpan& span :
         {MemorySpan{lists.detections, slots * sizeof(Detection)},
          MemorySpan{lists.counts, frames * sizeof(int)},
          MemorySpan{lists.orientedBoxes, slots * sizeof(OrientedBox)},
          MemorySpan{lists.keypoints, slots * lists.keypointsEach * sizeof(Keypoint)}}) {
        if (!isAligned(span.data, 0, 4))
            caller.fail(Error::BadAlign, "the lists' pointers must be multiples of 4");
        if (span.data != nullptr && span.rowBytes != 0)
            spans.push_back(span);
    }
    return spans;
}

DeviceDetections listsFrom(DeviceDetections lists, int first)
{
    const auto skip = [first](auto*& items, size_t perImage) {
        items += items != nullptr ? first * perImage : 0;
    };
    skip(lists.detections, lists.capacity);
    skip(lists.counts, 1);
    skip(lists.orientedBoxes, lists.capacity);
    skip(lists.keypoints, size_t{1} * lists.capacity * lists.keypointsEach);
    lists.images -= first;
    return lists;
}

} // namespace cv::warpcv::detail
