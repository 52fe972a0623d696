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

    /// Decodes the frame by the standards' formulas, in double precision, to values from 0 to 255.
    cv::Mat bgr(int depth = CV_8U) const;

    /// The current samples of a plane, or nothing if a byte around any plane has changed.
    cv::Mat plane(int index) const;

private:
    void addPlane(cv::RNG& random, const cv::Mat& samples);

    cv::Mat y_, u_, v_; ///< The samples, without P010's shift.
    std::deque<GuardedImage> planes_;
    cv::warpcv::ImageView view_;
};

/// WarpCV's blob, downloaded.
cv::Mat fusedBlob(const std::vector<cv::warpcv::ImageView>& images,
                  const cv::warpcv::Image2BlobParams& params);

/// The CV_32FC2 map of a barrel distortion, which leaves the frame at its corners.
cv::Mat lensMap(cv::Size size, cv::Size frame);

/// The image that WarpCV decodes a frame to, which for P010 is of floats.
cv::Mat decoded(const cv::warpcv::ImageView& frame);

} // namespace support
