// SPDX-License-Identifier: Apache-2.0
#pragma once

#include "inference/postprocess/decode.hpp"
#include "opencv2/warpcv/detections.hpp"

namespace cv::warpcv::detail {

/// Memory for a call's detections. It reuses the caller's if that has room, and changes the
/// caller's object only in commit().
class DetectionsTarget {
public:
    DetectionsTarget(const Caller& caller, Detections& given, const DecodePlan& plan);

    /// For lists that come from the host.
    DetectionsTarget(const Caller& caller, Detections& given, int images, int capacity);

    DetectionBuffers buffers() const { return result_.buffers(); }
    void commit() { given_ = result_; }

private:
    void reserve(const Caller& caller, const Detections::Shape& shape, size_t workspaceBytes);

    Detections& given_;
    Detections result_;
};

} // namespace cv::warpcv::detail
