// SPDX-License-Identifier: Apache-2.0
// Lists to draw, and what hiding them must give.
#pragma once

#include "support/images.hpp"

#include <opencv2/warpcv.hpp>

#include <deque>

namespace support {

/// One image's detections, keypoints and oriented boxes, in guarded device memory.
class ListOnDevice {
public:
    explicit ListOnDevice(const std::vector<cv::warpcv::Detection>& boxes,
                          const std::vector<cv::warpcv::Keypoint>& keypoints = {},
                          const std::vector<cv::warpcv::OrientedBox>& oriented = {});

    operator cv::warpcv::DeviceDetections() const { return lists_; }

private:
    std::deque<GuardedImage> memory_;
    cv::warpcv::DeviceDetections lists_;
};

/// A model's outputs for one image of `size`, whose detections have masks of stripes.
struct StripedMasks {
    explicit StripedMasks(cv::Size size);

    void makeMasks(cv::warpcv::BoxMasks& masks, cv::cuda::Stream& stream) const;

    cv::cuda::GpuMatND prototypes, head;
    cv::warpcv::BlobTransform transform;
    cv::warpcv::Detections detections;
};

/// Hides the boxes of an 8-bit image, the first on top, in double precision.
cv::Mat referenceHiding(const cv::Mat& image, const std::vector<cv::warpcv::Detection>& boxes,
                        int cells, bool isSmooth);

} // namespace support
