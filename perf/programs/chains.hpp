// SPDX-License-Identifier: Apache-2.0
// Chains of calls as people write them for cv::cuda. They use nothing of WarpCV's own, so the same
// source is built against OpenCV's modules and against the drop-in.
#pragma once

#include <opencv2/core/cuda.hpp>

#include <functional>
#include <vector>

namespace perf {

/// A chain's inputs and results. Without transfers, the inputs are on the GPU already, and the
/// results stay there.
class Frames {
public:
    Frames(std::vector<cv::Mat> inputs, bool transfers);

    /// Crops the inputs by other amounts than for the frames before.
    void changeSize() { ++sizeChanges_; }

    void upload(int index, cv::cuda::GpuMat& image) const;
    void upload(int index, cv::cuda::GpuMat& image, cv::cuda::Stream& stream) const;

    void download(const cv::cuda::GpuMat& image, int index);
    void download(const cv::cuda::GpuMat& image, int index, cv::cuda::Stream& stream);

    /// For a result that the chain leaves on the GPU, or reads back as a number.
    void keep(const cv::cuda::GpuMat& image) { kept_ = image; }
    void keep(const cv::Scalar& numbers) { numbers_ = numbers; }

    std::vector<cv::Mat> results() const;

private:
    cv::Rect area() const;

    std::vector<cv::Mat> inputs_;
    std::vector<cv::cuda::GpuMat> resident_;
    int sizeChanges_ = 0;
    std::vector<cv::Mat> downloaded_;
    std::vector<cv::cuda::GpuMat> notDownloaded_;
    cv::cuda::GpuMat kept_;
    cv::Scalar numbers_;
};

struct Chain {
    using Frame = std::function<void(Frames& frames)>;

    const char* name;
    cv::Size size;
    std::vector<int> inputTypes;

    /// Sets up what the program keeps between frames, and returns its work for one frame.
    Frame (*start)();
};

std::vector<Chain> chains();

/// The chain's inputs: smooth patches with a little noise.
std::vector<cv::Mat> scenesFor(const Chain& chain, cv::Size size);
cv::Mat sceneOf(cv::Size size, int type);

/// The median time of calls that each end with a wait for the GPU.
double microseconds(const std::function<void()>& work);

// Kernels of the program's own.
void queueInRange(const cv::cuda::GpuMat& hsv, int lowestHue, int highestHue,
                  const cv::cuda::GpuMat& mask);
void queueCount(const cv::cuda::GpuMat& mask, const cv::cuda::GpuMat& count);

} // namespace perf
