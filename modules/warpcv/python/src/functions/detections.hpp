// SPDX-License-Identifier: Apache-2.0
#pragma once

#include "arrays/call.hpp"
#include "opencv2/warpcv/outputs.hpp"

namespace cv::warpcv::python {

/// Python's Detections. It knows its stream, because a call's stream need not be the caller's.
struct OrderedDetections {
    /// Makes the call wait until the detections are written.
    const Detections& readBy(Call& call) const
    {
        call.waitFor(writer);
        return found;
    }

    Detections found;
    StreamArgument writer;
};

} // namespace cv::warpcv::python
