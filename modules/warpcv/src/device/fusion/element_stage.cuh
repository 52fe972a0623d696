// SPDX-License-Identifier: Apache-2.0
// An operation of the element skeleton, as a stage of a fused kernel.
#pragma once

#include "device/fusion/chain.cuh"
#include "device/skeletons/map_elements.cuh"

namespace cv::warpcv::device {

/// Constant is a ChannelPattern or a BytePattern, or Absent if the second operand is an image.
template <class Operation, class Constant>
struct ElementStage {
    Operation operation;
    Constant constant;
};

template <class Number, int Depth, int Count, class Run>
__device__ __forceinline__ Array<Number, Count> numbersIn(const Run& run)
{
    Array<Number, Count> numbers{};
    if constexpr (std::is_same_v<Number, FourBytes> && !kIsAbsent<Run>) {
        numbers = run;
    } else if constexpr (!kIsAbsent<Run>) {
#pragma unroll
        for (int i = 0; i < Count; ++i)
            numbers[i] = numberAt<Number, ElementOf<Depth>>(run, i);
    }
    return numbers;
}

/// A run starts at a multiple of 4 pixels, and so at the start of any pattern.
template <class Number, int Count, int PixelBytes, class Constant>
__device__ __forceinline__ Array<Number, Count> numbersOfConstant(const Constant& constant)
{
    if constexpr (std::is_same_v<Constant, BytePattern>) {
        constexpr int kPeriod = PixelBytes % 3 == 0 ? 6 : kMaxPixelBytes / 4;
        Array<Number, Count> words;
#pragma unroll
        for (int i = 0; i < Count; ++i)
            words[i] = constant.words()[i % kPeriod];
        return words;
    } else {
        return constant.template at<Count>(0);
    }
}

template <class MaskRun, class Old, int Count>
__device__ __forceinline__ void keepWhereUnmasked(const MaskRun& mask, const Old& old,
                                                  Array<uint32_t, Count>& out)
{
    constexpr int kGroup = sizeof out / sizeof mask;
    const auto flags = sameBits<Array<uint8_t, sizeof mask>>(mask);
#pragma unroll
    for (int i = 0; i < Count; ++i) {
        uint32_t selected = 0;
#pragma unroll
        for (int byte = 0; byte < 4; ++byte)
            selected |= flags[(4 * i + byte) / kGroup] != 0 ? 0xFFU << 8 * byte : 0;
        out[i] &= selected;
        if constexpr (!kIsAbsent<Old>)
            out[i] |= old[i] & ~selected;
    }
}

/// Outside the mask the result is `old`, or 0 if that is absent.
template <int FirstDepth, int SecondDepth, int OutDepth, class Operation, class Constant,
          int Length, class First, class Second, class MaskRun, class Old, class Out>
__device__ __forceinline__ void
runStage(const ElementStage<Operation, Constant>& stage, const RunPlace<Length>& /*at*/,
         const First& first, const Second& second, const MaskRun& mask, const Old& old, Out& out)
{
    using Number = typename Operation::Number;
    constexpr bool kOnWords = std::is_same_v<Number, FourBytes>;
    constexpr int kCount = sizeof(Out) / (kOnWords ? sizeof(Number) : sizeof(ElementOf<OutDepth>));
    auto a = numbersIn<Number, FirstDepth, kCount>(first);
    auto b = numbersIn<Number, SecondDepth, kCount>(second);
    if constexpr (!kIsAbsent<Constant>)
        b = numbersOfConstant<Number, kCount, sizeof(Out) / Length>(stage.constant);
#pragma unroll
    for (int i = 0; i < kCount; ++i)
        a[i] = stage.operation(a[i], b[i]);
    if constexpr (kOnWords)
        out = a;
    else
        packElements<ElementOf<OutDepth>>(a, out);
    if constexpr (!kIsAbsent<MaskRun>)
        keepWhereUnmasked(mask, old, out);
}

} // namespace cv::warpcv::device
