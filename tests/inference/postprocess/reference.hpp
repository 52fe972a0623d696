// SPDX-License-Identifier: Apache-2.0
// What the calls on a network's output must give, worked out on the CPU.
#pragma once

#include "support/images.hpp"

#include <opencv2/warpcv.hpp>

namespace support {

/// A dense tensor in guarded device memory.
class Tensor {
public:
    explicit Tensor(const cv::Mat& values);

    operator cv::warpcv::BlobInput() const { return view_; }

private:
    GuardedImage memory_;
    cv::warpcv::BlobView view_;
};

/// Decodes with cv::dnn's NMS, in blob coordinates. The head has a row of floats for each anchor.
std::vector<cv::warpcv::Detection> referenceDetections(const cv::Mat1f& head,
                                                       const cv::warpcv::DetectionParams& params);

/// A plane without its padding, resized to the image as PyTorch's bilinear interpolation does.
cv::Mat referenceMap(const cv::Mat& plane, const cv::warpcv::BlobTransform& transform,
                     bool alignCorners = false);

} // namespace support
