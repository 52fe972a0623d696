// SPDX-License-Identifier: Apache-2.0
#pragma once

#include "support/reference_kernels.hpp"
#include "support/timing.hpp"

#include <opencv2/warpcv/detections.hpp>

#include <vector>

namespace perf {

struct Prepared {
    Subject subject;
    std::function<Traffic(size_t turn)> minimumTraffic;
};

struct InferenceCase {
    std::string name;
    std::function<Prepared()> prepare;
    std::function<Subject()> stock{}; ///< The shortest chain of cv::cuda calls, if that is timed.
};

std::vector<InferenceCase> blobCases();

/// Every preset on single frames and on batches, and regions. These are for doubles.hpp.
std::vector<InferenceCase> presetCases();

std::vector<InferenceCase> postprocessCases();
std::vector<InferenceCase> annotationCases();
std::vector<InferenceCase> trainingCases();

/// Boxes of about 200 pixels a side, in frames of 1080p.
cv::warpcv::Detections scatteredBoxes(int frames, int boxesEach);

/// Copies of an input and of an output buffer, enough of them to keep the cache cold.
class Buffers {
public:
    /// `readBytes` is how much of the input the call has to read.
    Buffers(const cv::Mat& input, bool continuous, size_t readBytes, size_t writtenBytes);

    const cv::cuda::GpuMat& input(size_t turn) const { return inputs_[turn % inputs_.size()]; }
    const cv::cuda::GpuMat& output(size_t turn) const { return outputs_[turn % outputs_.size()]; }

    /// For a call that reads a different small part of each input.
    void countAsRead(size_t bytes) { readBytes_ = bytes; }

    /// Adds the floor's traffic to a subject.
    Prepared timing(const Subject& subject) const;

private:
    size_t readBytes_;
    std::vector<cv::cuda::GpuMat> inputs_, outputs_;
};

cv::Mat noise(cv::Size size, int type, double low, double high);

} // namespace perf
