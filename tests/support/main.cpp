// SPDX-License-Identifier: Apache-2.0
#include <gtest/gtest.h>
#include <opencv2/core/cuda.hpp>

#include <cstdio>

int main(int argc, char** argv)
{
    constexpr int kSkipped = 77;
    testing::InitGoogleTest(&argc, argv);
    if (cv::cuda::getCudaEnabledDeviceCount() <= 0) {
        std::puts("No CUDA GPU was found: the GPU tests are skipped.");
        return kSkipped;
    }
    // IPP's resize is not OpenCV's own, and differs from it for 16U and 32F.
    cv::ipp::setUseIPP(false);
    return RUN_ALL_TESTS();
}
