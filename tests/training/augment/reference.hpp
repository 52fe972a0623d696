// SPDX-License-Identifier: Apache-2.0
// Augmentation by its definitions, in double precision.
#pragma once

#include <opencv2/warpcv/augment_params.hpp>

#include <array>

namespace support {

/// Warps with linear or nearest interpolation. The result has the image's type.
cv::Mat referenceWarp(const cv::Mat& image, const cv::warpcv::AffineWarp& warp, cv::Size size,
                      int interpolation, int border, const cv::Scalar& background);

cv::Mat referenceLighting(const cv::Mat& image, const cv::warpcv::Lighting& lighting,
                          const cv::warpcv::ValueRange& range);

cv::Mat referenceBlur(const cv::Mat& image, double sigma, int maxSize = 41,
                      int border = cv::BORDER_DEFAULT);

/// Philox4x32-10, from Salmon and others, "Parallel random numbers: as easy as 1, 2, 3".
std::array<uint32_t, 4> philox(std::array<uint32_t, 4> counter, uint64_t key);

/// Selects the sequence of random numbers that an image uses.
struct NoiseSource {
    uint64_t seed = 0;
    uint32_t image = 0;
    bool planar = false;
};

/// Returns the noise alone, as CV_64F.
cv::Mat referenceNoise(cv::Size size, int channels, const cv::warpcv::Noise& noise,
                       const NoiseSource& source);

cv::Mat withNoise(const cv::Mat& image, const cv::warpcv::Noise& noise, const NoiseSource& source);

} // namespace support
