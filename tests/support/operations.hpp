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

    /// The exact result.
    std::function<cv::Mat(const cv::Mat& src)> reference;
};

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
