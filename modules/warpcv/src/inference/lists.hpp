// SPDX-License-Identifier: Apache-2.0
// Checks a caller's lists of detections.
#pragma once

#include "opencv2/warpcv/types.hpp"
#include "runtime/call.hpp"
#include "runtime/memory_span.hpp"

#include <vector>

namespace cv::warpcv::detail {

/// Throws unless there is a list for each frame, with pointers that can be read. Returns their
/// memory.
std::vector<MemorySpan> checkedLists(const Caller& caller, const DeviceDetections& lists,
                                     size_t frames);

/// The lists of the frames from `first` on.
DeviceDetections listsFrom(DeviceDetections lists, int first);

} // namespace cv::warpcv::detail
