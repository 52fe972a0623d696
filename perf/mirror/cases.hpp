// SPDX-License-Identifier: Apache-2.0
// The calls that are timed in both cv::warpcv and cv::cuda.
#pragma once

#include <opencv2/core/cuda.hpp>

#include <functional>
#include <map>
#include <string>
#include <vector>

// The arguments name the operands `in`, and leave out the stream.
#define CALL(function, ...)                                                                        \
    [=](Operands& in, cuda::Stream& stream) { function(__VA_ARGS__, stream); }
#define BOTH(function, ...) CALL(warpcv::function, __VA_ARGS__), CALL(cuda::function, __VA_ARGS__)

// `creation` names the source's type `type`.
#define METHOD(creation, method, ...)                                                              \
    withObject([=]([[maybe_unused]] int type) { return creation; },                                \
               [=](auto& object, Operands& in, cuda::Stream& stream) {                             \
                   object.method(__VA_ARGS__, stream);                                             \
               })
#define BOTH_METHODS(creation, ...)                                                                \
    METHOD(warpcv::creation, __VA_ARGS__), METHOD(cuda::creation, __VA_ARGS__)

namespace perf {

struct Operands {
    cv::cuda::GpuMat src, dst;
    cv::cuda::GpuMat src2;       ///< Other noise.
    cv::cuda::GpuMat mask;       ///< Of a disc.
    cv::cuda::GpuMat xmap, ymap; ///< Of a turn by 10 degrees; or for Weights, noise.
};

/// Which of the operands a case reads beside `src`.
enum class Extra { None, Image, Mask, Maps, Weights };

struct MirrorCase {
    using Call = std::function<void(Operands& images, cv::cuda::Stream& stream)>;

    std::string family;
    std::string name;
    std::vector<int> types;
    Call warpcv;
    Call stock; ///< Empty where cv::cuda lacks the call.
    Extra extra = Extra::None;

    /// Makes the source, if that is not to be noise.
    std::function<cv::Mat(cv::Size size, int type)> picture{};

    bool hasTarget() const
    {
        return family == "elementwise" || family == "reductions" || family == "color" ||
               family == "resampling" || family == "filters";
    }

    std::vector<cv::Size> sizes() const
    {
        if (family == "detectors")
            return {{3840, 2160}, {640, 480}};
        if (family == "slow_detectors")
            return {{640, 480}};
        if (hasTarget())
            return {{3840, 2160}, {1920, 1080}, {64, 64}};
        return {{3840, 2160}};
    }
};

std::vector<MirrorCase> imageCases();
std::vector<MirrorCase> arithmCases();
std::vector<MirrorCase> filterCases();
std::vector<MirrorCase> detectorCases();

/// Calls `use(object, operands, stream)` with what `create(type)` makes for the source's type. That
/// is at the first call, which is not timed.
template <class Create, class Use>
MirrorCase::Call withObject(Create create, Use use)
{
    return [=, objects = std::map<int, decltype(create(0))>()](Operands& in,
                                                               cv::cuda::Stream& stream) mutable {
        auto& object = objects[in.src.type()];
        if (!object)
            object = create(in.src.type());
        use(*object, in, stream);
    };
}

/// By 10 degrees about the middle. With 3 rows, also a slight tilt.
cv::Mat turnOf(cv::Size size, int rows);

} // namespace perf
