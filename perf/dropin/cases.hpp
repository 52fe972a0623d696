// SPDX-License-Identifier: Apache-2.0
// The calls that are timed in both cv::warpcv and cv::cuda.
#pragma once

#include <opencv2/core/cuda.hpp>

#include <functional>
#include <map>
#include <string>
#include <vector>

// The arguments may use the Operands `in`, and omit the stream.
#define CALL(function, ...)                                                                        \
    [=](Operands& in, cuda::Stream& stream) { function(__VA_ARGS__, stream); }
#define BOTH(function, ...) CALL(warpcv::function, __VA_ARGS__), CALL(cuda::function, __VA_ARGS__)

// `creation` may use `type`, the source's type.
#define METHOD(creation, method, ...)                                                              \
    withObject([=]([[maybe_unused]] int type) { return creation; },                                \
               [=](auto& object, Operands& in, cuda::Stream& stream) {                             \
                   object.method(__VA_ARGS__, stream);                                             \
               })
#define BOTH_METHODS(creation, ...)                                                                \
    METHOD(warpcv::creation, __VA_ARGS__), METHOD(cuda::creation, __VA_ARGS__)

#define APPLY(factory, ...) METHOD(factory(__VA_ARGS__), apply, in.src, in.dst)
#define APPLY_BOTH(factory, ...)                                                                   \
    APPLY(warpcv::factory, __VA_ARGS__), APPLY(cuda::factory, __VA_ARGS__)

namespace perf {

struct Operands {
    cv::cuda::GpuMat src, dst;
    cv::cuda::GpuMat src2;       ///< A second image of noise.
    cv::cuda::GpuMat mask;       ///< A filled disc.
    cv::cuda::GpuMat xmap, ymap; ///< Maps of a 10-degree rotation, or noise for Extra::Weights.
};

/// Which of the operands a case reads besides `src`.
enum class Extra { None, Image, Mask, Maps, Weights };

struct DropinCase {
    using Call = std::function<void(Operands& images, cv::cuda::Stream& stream)>;

    std::string family;
    std::string name;
    std::vector<int> types;
    Call warpcv;
    Call stock; ///< Empty where cv::cuda lacks the call.
    Extra extra = Extra::None;

    /// Makes the source, if that is not to be noise.
    std::function<cv::Mat(cv::Size size, int type)> picture{};

    bool isHeadline() const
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
        if (isHeadline())
            return {{3840, 2160}, {1920, 1080}, {64, 64}};
        return {{3840, 2160}};
    }
};

std::vector<DropinCase> warpingCases();
std::vector<DropinCase> colorCases();
std::vector<DropinCase> arithmCases();
std::vector<DropinCase> filtersCases();
std::vector<DropinCase> detectorCases();

/// Calls `use(object, operands, stream)`. `create(type)` makes the object for the source's type at
/// the first call, which is not timed.
template <class Create, class Use>
DropinCase::Call withObject(Create create, Use use)
{
    return [=, objects = std::map<int, decltype(create(0))>()](Operands& in,
                                                               cv::cuda::Stream& stream) mutable {
        auto& object = objects[in.src.type()];
        if (!object)
            object = create(in.src.type());
        use(*object, in, stream);
    };
}

/// A list's length differs between the libraries, so each keeps its own output.
inline cv::cuda::GpuMat& listOf(const void* owner)
{
    static auto* const lists = new std::map<const void*, cv::cuda::GpuMat>;
    return (*lists)[owner];
}

/// The matrix of a 10-degree rotation about the centre. With 3 rows, it also has slight
/// perspective.
cv::Mat rotationOf(cv::Size size, int rows);

} // namespace perf
