// SPDX-License-Identifier: Apache-2.0
// What the tests of fusion share.
#pragma once

#include "opencv2/warpcv/fusion.hpp"

#include <gtest/gtest.h>
#include <opencv2/core/cuda.hpp>

#include <filesystem>
#include <functional>

namespace support {

constexpr int kAtOnce = cv::warpcv::Fusion::WAIT_FOR_COMPILER;

/// The process's own cache of kernels on disk, which starts empty.
const std::filesystem::path& kernelFolder();

/// Skips its tests where CUPTI cannot be had, as under compute-sanitizer.
class WatchedTest : public testing::Test {
protected:
    void SetUp() override;
};

bool canWatch();

/// Runs `calls` in a scope, and returns its report.
std::string reportOf(const std::function<void()>& calls, int flags = kAtOnce);

int occurrences(const std::string& text, const std::string& part);

cv::cuda::Stream nonBlockingStream();

/// Queues a kernel that is not WarpCV's, and that adds 1 to every byte after a pause.
void queueIncrement(const cv::cuda::GpuMat& image, cv::cuda::Stream& stream, int pauseCycles = 0);

/// Reads an image with a raw copy on the stream, and waits for that stream alone.
cv::Mat rawCopyOf(const cv::cuda::GpuMat& image, cv::cuda::Stream& stream);

} // namespace support
