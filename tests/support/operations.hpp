// SPDX-License-Identifier: Apache-2.0
// The table of operations that the suites in tests/generic run over.
#pragma once

#include <gtest/gtest.h>
#include <opencv2/core/cuda.hpp>

#include <functional>
#include <string>
#include <vector>

namespace support {

struct Operation {
    std::string name;
    std::vector<int> sourceTypes;

    /// Writes into `dst`, which has the size and type of the reference's result.
    std::function<void(const cv::cuda::GpuMat& src, const cv::cuda::GpuMat& dst,
                       cv::cuda::Stream& stream)>
        run;

    std::function<cv::Mat(const cv::Mat& src)> reference;

    /// Whether the result may differ from the reference by a rounding.
    bool approximate = false;

    /// Whether the output may be the very image that is the input, if their pixels are of one size.
    bool worksInPlace = false;

    /// Sources are rounded up to multiples of this.
    cv::Size granule{1, 1};

    std::vector<int> refusedTypes{CV_64FC3, CV_8UC(5)};

    cv::Mat randomSource(cv::RNG& random, cv::Size size, int type) const;
    testing::AssertionResult agrees(const cv::Mat& actual, const cv::Mat& expected) const;
};

// Each family's rows, from its own folder.
std::vector<Operation> blobOperations();
std::vector<Operation> colorOperations();
std::vector<Operation> warpingOperations();

const std::vector<Operation>& operations();

/// Base of a suite that runs for every operation.
class OperationTest : public testing::TestWithParam<Operation> {
protected:
    static const Operation& operation() { return GetParam(); }
};

inline std::ostream& operator<<(std::ostream& out, const Operation& operation)
{
    return out << operation.name;
}

} // namespace support

#define INSTANTIATE_FOR_EVERY_OPERATION(Suite)                                                     \
    INSTANTIATE_TEST_SUITE_P(Generic, Suite, testing::ValuesIn(support::operations()),             \
                             testing::PrintToStringParamName())
