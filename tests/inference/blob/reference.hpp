// SPDX-License-Identifier: Apache-2.0
// Pillow's resampling and YUV decoding, worked out on the CPU from their definitions.
#pragma once

#include "support/images.hpp"

#include <opencv2/warpcv.hpp>

#include <deque>

namespace support {

/// cv::resize, or Pillow's resize for INTER_ANTIALIAS. tests/parity compares with the real Pillow.
cv::Mat resized(const cv::Mat& image, cv::Size size, int interpolation);

/// A frame of noise in a YUV format, each plane in guarded memory of its own.
class YuvFrame {
public:
    YuvFrame(cv::RNG& random, int format, cv::Size size, int matrix = cv::warpcv::YUV_BT601,
             int range = cv::warpcv::YUV_LIMITED);

    const cv::warpcv::ImageView& view() const { return view_; }

    /// Decodes the frame by the standards' formulas, in double precision.
    cv::Mat bgr() const;

private:
    void addPlane(cv::RNG& random, const cv::Mat& samples);

    cv::Mat y_, u_, v_; ///< The samples, without P010's shift.
    std::deque<GuardedImage> planes_;
    cv::warpcv::ImageView view_;
};

/// WarpCV's blob, downloaded.
cv::Mat fusedBlob(const std::vector<cv::warpcv::ImageView>& images,
                  const cv::warpcv::Image2BlobParams& params);

/// The image that WarpCV decodes a frame to.
cv::Mat decoded(const cv::warpcv::ImageView& frame);

} // namespace support
