// SPDX-License-Identifier: Apache-2.0
// The whole table of operations as one piece of work.
#pragma once

#include "support/operations.hpp"

namespace load {

/// An operation on one type.
struct Case {
    const support::Operation* operation;
    cv::Mat pixels, expected;

    std::string name() const;
};

std::vector<Case> casesOf(const std::vector<support::Operation>& operations);

/// casesOf(), plus a case whose grid fills a large GPU for each operation that is a single launch.
std::vector<Case> withLargeCases(const std::vector<support::Operation>& operations);

/// The cases' sources on the device, and their outputs in one allocation, which one copy fetches.
class Workload {
public:
    explicit Workload(std::vector<Case> cases);

    const std::vector<Case>& cases() const { return cases_; }

    const cv::cuda::GpuMat& source(size_t index) const { return sources_[index]; }
    cv::cuda::GpuMat output(size_t index) const;

    /// Overwrites every output.
    void clear(cv::cuda::Stream& stream) const;

    void run(size_t index, cv::cuda::Stream& stream) const;

    /// Makes the cuFFT plans ahead of a capture. For some sizes planning waits for the GPU, which a
    /// capture does not allow.
    void planTransforms(cv::cuda::Stream& stream) const;

    /// Waits, and returns the bytes of all outputs. They are valid until the next fetch.
    cv::Mat fetch(cv::cuda::Stream& stream);

    /// A view of one case's output within the bytes from fetch().
    cv::Mat outputIn(const cv::Mat& bytes, size_t index) const;

    /// Waits, and compares each output with its reference.
    testing::AssertionResult holdsRightResults(cv::cuda::Stream& stream);

    /// Runs every case, and then checks as holdsRightResults() does.
    testing::AssertionResult runsRight(cv::cuda::Stream& stream);

private:
    std::vector<Case> cases_;
    std::vector<cv::cuda::GpuMat> sources_;
    std::vector<size_t> offsets_;
    cv::cuda::GpuMat outputs_;
    cv::cuda::HostMem fetched_;
};

} // namespace load
