// SPDX-License-Identifier: Apache-2.0
#include "runtime/overrides.hpp"

#include <gtest/gtest.h>
#include <opencv2/core/cuda.hpp>

#include <cstdio>
#include <string_view>
#include <vector>

int main(int argc, char** argv)
{
    constexpr int kSkipped = 77;
    testing::InitGoogleTest(&argc, argv);
    cv::warpcv::detail::Overrides& overrides = cv::warpcv::detail::initialOverrides();
    for (const std::string_view option : std::vector<std::string_view>(argv + 1, argv + argc)) {
        // Most tests' images are small, and so get the light kernels unless those are turned off.
        if (option == "--without-light-kernels")
            overrides.light = false;
        if (option == "--plan-for-t4")
            overrides.device = {40, 1024, 64 << 10};
    }
    if (cv::cuda::getCudaEnabledDeviceCount() <= 0) {
        std::puts("No CUDA GPU was found: the GPU tests are skipped.");
        return kSkipped;
    }
    // IPP's resize is not OpenCV's own, and differs from it for 16U and 32F.
    cv::ipp::setUseIPP(false);
    return RUN_ALL_TESTS();
}
