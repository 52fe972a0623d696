// SPDX-License-Identifier: Apache-2.0
// The calls that are timed in both cv::warpcv and cv::cuda.
#pragma once

#include <opencv2/core/cuda.hpp>

#include <functional>
#include <string>
#include <vector>

// The arguments name the operands `in`, and leave out the stream.
#define CALL(function, ...)                                                                        \
    [=](Operands& in, cuda::Stream& stream) { function(__VA_ARGS__, stream); }
#define BOTH(function, ...) CALL(warpcv::function, __VA_ARGS__), CALL(cuda::function, __VA_ARGS__)

namespace perf {

struct Operands {
    cv::cuda::GpuMat src, dst;
    cv::cuda::GpuMat src2;       ///< Other noise.
    cv::cuda::GpuMat mask;       ///< Of a disc.
    cv::cuda::GpuMat xmap, ymap; ///< Of a turn by 10 degrees.
};

/// Which of the operands a case reads beside `src`.
enum class Extra { None, Image, Mask, Maps };

struct MirrorCase {
    using Call = std::function<void(Operands& images, cv::cuda::Stream& stream)>;

    std::string family;
    std::string name;
    std::vector<int> types;
    Call warpcv;
    Call stock; ///< Empty where cv::cuda lacks the call.
    Extra extra = Extra::None;

    bool hasTarget() const { return family != "others" && family.rfind("more_", 0) != 0; }
};

std::vector<MirrorCase> imageCases();
std::vector<MirrorCase> arithmCases();
std::vector<MirrorCase> filterCases();

/// By 10 degrees about the middle. With 3 rows, also a slight tilt.
cv::Mat turnOf(cv::Size size, int rows);

} // namespace perf
