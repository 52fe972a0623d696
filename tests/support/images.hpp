// SPDX-License-Identifier: Apache-2.0
// Test images, and ways to place them in device memory.
#pragma once

#include <opencv2/core/cuda.hpp>

#include <vector>

namespace support {

/// Noise over the whole range of an integer depth, 16 bits of 32S, or [-100, 400).
cv::Mat randomImage(cv::RNG& random, cv::Size size, int type);

/// Rows that are in turn noise of zeros and other bytes, and stretches of each.
cv::Mat randomMask(cv::RNG& random, cv::Size size, int channels = 1);

/// CV_8UC1, with about that share of the pixels not 0.
cv::Mat randomSpeckles(cv::RNG& random, cv::Size size, double share);

/// Each side from 1 to `longest`.
cv::Size randomSize(cv::RNG& random, int longest);

template <class T>
T pick(cv::RNG& random, std::initializer_list<T> choices)
{
    return choices.begin()[random.uniform(0, static_cast<int>(choices.size()))];
}

std::vector<cv::cuda::GpuMat> upload(const std::vector<cv::Mat>& images);

/// The image as a ROI, at a random place in a larger one of noise.
cv::cuda::GpuMat uploadAsRoi(cv::RNG& random, const cv::Mat& image);

cv::Mat download(const cv::cuda::GpuMatND& tensor);

/// Images of one size and type as a host blob.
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
