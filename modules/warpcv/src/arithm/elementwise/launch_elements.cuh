// SPDX-License-Identifier: Apache-2.0
// Chooses and launches the specialised or generic kernel of an element-wise operation.
#pragma once

#include "arithm/elementwise/elementwise_launch.hpp"
#include "arithm/tuning.hpp"
#include "device/fusion/element_stage.cuh"
#include "device/pointwise/bytes.cuh"
#include "runtime/launch.cuh"

namespace cv::warpcv::detail {

template <class Map>
__global__ void __launch_bounds__(device::kElementThreads)
    elementKernel(const __grid_constant__ typename Map::Job job)
{
    Map::run(job);
}

inline Stage stageOf(const ElementLaunch& request, bool readsFirst)
{
    Stage stage(StageKind::Pointwise,
                {request.first.depth, request.second.depth, request.out.depth});
    const device::Mask& mask = request.mask;
    stage.masked = mask.data != nullptr && !request.zeroOutsideMask;
    for (const device::Elements& input :
         {readsFirst ? request.first : device::Elements{}, request.second})
        stage.addInput(input, request.count, request.rows);
    stage.addInput({mask, DEPTH_8U}, mask.data != nullptr ? request.count / mask.group : 0,
                   request.rows);
    stage.addInput(stage.masked ? request.out : device::Elements{}, request.count, request.rows);
    stage.addOutput(request.out, request.count, request.rows);
    return stage;
}

template <class Operation, class Second>
void offerElements(const ElementLaunch& request, const Operation& operation, const Second& second)
{
    Stage stage = stageOf(request, !std::is_same_v<Operation, device::Fill>);
    stage.usesMathLibrary = kUsesMathLibrary<Operation>;
    if constexpr (std::is_same_v<Second, device::Elements>)
        offer(stage, device::ElementStage<Operation, device::Absent>{operation, {}});
    else
        offer(stage, device::ElementStage<Operation, Second>{operation, second});
}

inline bool hasAlignedQuads(const ElementLaunch& request)
{
    const auto isAligned = [](const device::Elements& image) {
        return image.alignment() % (4 << device::sizeShift(image.depth)) == 0;
    };
    return request.count % 4 == 0 && isAligned(request.first) && isAligned(request.second) &&
           isAligned(request.out);
}

template <class In, class Out, bool Masked, class Operation, class Second>
cudaError_t launchElements(const ElementLaunch& request, const Operation& operation,
                           const Second& second)
{
    using Map = device::ElementMap<In, Out, Masked, Operation, Second>;
    const typename Map::Job job{request.first,
                                second,
                                request.out,
                                request.mask,
                                request.zeroOutsideMask,
                                request.count,
                                static_cast<unsigned>(request.rows),
                                request.backwards,
                                hasAlignedQuads(request),
                                operation};
    if (isRecording())
        offerElements(request, operation, second);
    if constexpr (!std::is_same_v<typename Operation::Number, double>) {
        using Light = device::LightElementMap<In, Out, Operation, Second>;
        const int quads = divideUp(request.count, Light::kRun);
        // A partial run is slow, and a narrow row has little else.
        const bool isNarrow = request.count < tuning::kRunsInNarrowRow * Map::kRun;
        if (request.mask.data == nullptr &&
            suitsLightKernel(isNarrow ? 0 : 1.0 * quads * request.rows, tuning::kLightElementWaves))
            return detail::launch<elementKernel<Light>>(
                shapeForRuns(quads, request.rows, device::kElementThreads), request.stream, job);
    }
    const int runs = runsToCover(request.count, Map::kRun, request.out.alignment());
    return detail::launch<elementKernel<Map>>(
        shapeForRuns(runs, request.rows, device::kElementThreads, tuning::kNarrowestElementBlock),
        request.stream, job);
}

/// Which operands an operation takes, and so which kernels it gets.
enum Forms : unsigned { kWithImage = 1, kWithConstant = 2, kWithEither = 3, kWithMask = 4 };

/// `constant()` makes the second operand if that is not an image.
template <unsigned Taken, class In, class Out, class Operation, class Constant>
cudaError_t launchForms(const ElementLaunch& request, const Operation& operation, Constant constant)
{
    constexpr bool kMasked = (Taken & kWithMask) != 0;
    if constexpr ((Taken & kWithEither) == kWithEither) {
        if (request.second.data != nullptr)
            return launchElements<In, Out, kMasked>(request, operation, request.second);
    }
    if constexpr ((Taken & kWithConstant) != 0)
        return launchElements<In, Out, kMasked>(request, operation, constant());
    else
        return launchElements<In, Out, kMasked>(request, operation, request.second);
}

template <unsigned Taken, class In, class Out, class Operation>
cudaError_t launchForms(const ElementLaunch& request, const Operation& operation)
{
    return launchForms<Taken, In, Out>(request, operation, [&] {
        return device::ChannelPattern<typename Operation::Number>(request.constant.data(),
                                                                  request.period);
    });
}

/// Names the input and output types of a specialised kernel. Such a kernel takes no mask.
template <class From, class To = From, unsigned Taken = kWithEither>
struct Tuned {
    using In = From;
    using Out = To;
    static constexpr unsigned kForms = Taken;

    static bool suits(const ElementLaunch& request)
    {
        const bool secondSuits =
            request.second.data == nullptr
                ? (Taken & kWithConstant) != 0
                : (Taken & kWithImage) != 0 && request.second.depth == device::kDepthOf<In>;
        return secondSuits && request.first.depth == device::kDepthOf<In> &&
               request.out.depth == device::kDepthOf<Out>;
    }
};

/// A specialised kernel that takes two images, and no constant.
template <class T>
using TunedPair = Tuned<T, T, kWithImage>;

/// Launches the first of the Tunings that suits the request, or else a generic kernel. `make` is
/// given a float or a double, and returns the operation that computes in that type.
template <unsigned Taken, class... Tunings, class Make>
cudaError_t launchOperation(const ElementLaunch& request, Make make)
{
    using AnyDouble = device::AnyElement<double>;
    using AnyFloat = device::AnyElement<float>;
    if (request.inDouble)
        return launchForms<Taken, AnyDouble, AnyDouble>(request, make(double{}));
    cudaError_t status = cudaSuccess;
    const auto tryTuned = [&](auto tuning) {
        using Tuning = decltype(tuning);
        if (request.generic || request.mask.data != nullptr || !Tuning::suits(request))
            return false;
        status = launchForms<Taken & Tuning::kForms, typename Tuning::In, typename Tuning::Out>(
            request, make(float{}));
        return true;
    };
    if ((tryTuned(Tunings()) || ...))
        return status;
    return launchForms<Taken, AnyFloat, AnyFloat>(request, make(float{}));
}

/// launchOperation for an operation whose members, if it has any, are all numbers.
template <template <class> class Operation, unsigned Taken, class... Tunings, class... Members>
cudaError_t launchWith(const ElementLaunch& request, Members... members)
{
    return launchOperation<Taken, Tunings...>(request, [&](auto number) {
        return Operation<decltype(number)>{static_cast<decltype(number)>(members)...};
    });
}

} // namespace cv::warpcv::detail
