// SPDX-License-Identifier: Apache-2.0
// Test images, and ways to place them in device memory.
#pragma once

#include <opencv2/core/cuda.hpp>

#include <vector>

namespace support {

/// Uniform noise over an integer depth's whole range (16 bits for 32S), or [-100, 400) for floats.
cv::Mat randomImage(cv::RNG& random, cv::Size size, int type);

/// Even rows mix zero and non-zero bytes at random. Odd rows are one span of 0 and one of 255.
cv::Mat randomMask(cv::RNG& random, cv::Size size, int channels = 1);

/// A CV_8UC1 image in which about the fraction `share` of the pixels are non-zero.
cv::Mat randomSpeckles(cv::RNG& random, cv::Size size, double share);

/// A size with each side from 1 to `longest`.
cv::Size randomSize(cv::RNG& random, int longest);

template <class T>
T pick(cv::RNG& random, std::initializer_list<T> choices)
{
    return choices.begin()[random.uniform(0, static_cast<int>(choices.size()))];
}

std::vector<cv::cuda::GpuMat> upload(const std::vector<cv::Mat>& images);

/// Uploads the image as a ROI at a random offset in a larger image of noise.
cv::cuda::GpuMat uploadAsRoi(cv::RNG& random, const cv::Mat& image);

cv::Mat download(const cv::cuda::GpuMatND& tensor);

/// Packs images of one size and type into a host blob: NCHW, or NHWC if `interleaved`.
cv::Mat blobOf(const std::vector<cv::Mat>& images, bool interleaved = false);

cv::cuda::GpuMatND uploadBlob(const cv::Mat& blob);

cv::Mat withDepth(const cv::Mat& image, int depth);

/// Where a view lies in an allocation of its own. All are counted in elements.
struct Margins {
    int before = 0;
    int betweenRows = 0;
    int after = 0;
};

/// A view of caller-owned memory, with every other byte of the allocation set to a guard value.
class GuardedImage {
public:
    GuardedImage(cv::Size size, int type, Margins margins = {});
    explicit GuardedImage(const cv::Mat& pixels, Margins margins = {});

    const cv::cuda::GpuMat& view() const { return view_; }
    size_t bytes() const;

    /// Whether everything outside the view is as it was.
    bool guardsIntact() const;

    /// Whether the view, too, still holds nothing but the guard value.
    bool untouched() const;

private:
    cv::cuda::GpuMat allocation_;
    cv::cuda::GpuMat view_;
};

} // namespace support
