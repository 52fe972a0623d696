// SPDX-License-Identifier: Apache-2.0
// The calls that are timed in both cv::warpcv and cv::cuda.
#pragma once

#include <opencv2/core/cuda.hpp>

#include <functional>
#include <string>
#include <vector>

namespace perf {

struct Operands {
    cv::cuda::GpuMat src, dst;
    cv::cuda::GpuMat xmap, ymap; ///< Of a turn by 10 degrees, if the case has maps.
};

struct MirrorCase {
    using Call = std::function<void(Operands& images, cv::cuda::Stream& stream)>;

    std::string family; ///< "color" and "resampling" have targets, and "others" none.
    std::string name;
    std::vector<int> types;
    Call warpcv;
    Call stock; ///< Empty where cv::cuda lacks the call.
    bool hasMaps = false;
};

std::vector<MirrorCase> mirrorCases();

/// By 10 degrees about the middle. With 3 rows, also a slight tilt.
cv::Mat turnOf(cv::Size size, int rows);

} // namespace perf
