// SPDX-License-Identifier: Apache-2.0
// Operations on four bytes at a time: logic and copies for every depth, and exact 8U arithmetic.
#include "arithm/launch_elements.cuh"

namespace cv::warpcv::detail {
namespace {

using device::FourBytes;

constexpr FourBytes allIf(bool condition)
{
    return condition ? ~FourBytes{} : 0;
}

__device__ FourBytes choose(FourBytes where, FourBytes chosen, FourBytes otherwise)
{
    return (where & chosen) | (~where & otherwise);
}

struct OnBytes {
    using Number = FourBytes;
};

/// The result where both bits are set, and where just one is.
struct Logic : OnBytes {
    FourBytes both, one;
    __device__ Number operator()(Number a, Number b) const
    {
        return (a & b & both) | ((a ^ b) & one);
    }
};

struct Copy : OnBytes {
    __device__ Number operator()(Number a, Number /*unused*/) const { return a; }
};

struct Fill : OnBytes {
    __device__ Number operator()(Number /*unused*/, Number b) const { return b; }
};

/// A saturating sum. Inverting a and the result makes it a - b; inverting b and it, b - a.
struct Add : OnBytes {
    FourBytes invertsFirst, invertsSecond;

    __device__ Number operator()(Number a, Number b) const
    {
        return __vaddus4(a ^ invertsFirst, b ^ invertsSecond) ^ invertsFirst ^ invertsSecond;
    }
};

struct ByteDistance : OnBytes {
    __device__ Number operator()(Number a, Number b) const { return __vabsdiffu4(a, b); }
};

struct ByteExtreme : OnBytes {
    FourBytes least;

    __device__ Number operator()(Number a, Number b) const
    {
        return choose(__vcmpgtu4(a, b) ^ least, a, b);
    }
};

struct ByteCompare : OnBytes {
    FourBytes less, equal, greater;

    __device__ Number operator()(Number a, Number b) const
    {
        return choose(__vcmpgtu4(a, b), greater, choose(__vcmpgtu4(b, a), less, equal));
    }
};

struct ByteThreshold : OnBytes {
    struct Side {
        FourBytes kept, value;
    } above, rest;

    __device__ Number operator()(Number a, Number threshold) const
    {
        return choose(__vcmpgtu4(a, threshold), choose(above.kept, a, above.value),
                      choose(rest.kept, a, rest.value));
    }
};

template <unsigned Taken, class Operation>
cudaError_t run(const ElementLaunch& launch, const device::BytePattern& pixel,
                const Operation& operation)
{
    const auto constant = [&] { return pixel; };
    // The code for a mask takes registers, so it has kernels of its own.
    if constexpr ((Taken & kWithMask) != 0) {
        if (launch.mask.data != nullptr)
            return launchForms<Taken, uint8_t, uint8_t>(launch, operation, constant);
    }
    return launchForms<Taken & kWithEither, uint8_t, uint8_t>(launch, operation, constant);
}

} // namespace

cudaError_t launchBytes(const ElementLaunch& launch, const device::BytePattern& pixel,
                        ByteOperation operation)
{
    const auto is = [&](ByteOperation other) { return allIf(operation == other); };
    switch (operation) {
    case ByteOperation::And:
    case ByteOperation::Or:
    case ByteOperation::Xor:
        return run<kWithEither | kWithMask>(
            launch, pixel, Logic{{}, ~is(ByteOperation::Xor), ~is(ByteOperation::And)});
    case ByteOperation::Copy:
        return run<kWithConstant | kWithMask>(launch, pixel, Copy());
    case ByteOperation::Fill:
        return run<kWithConstant | kWithMask>(launch, pixel, Fill());
    case ByteOperation::Distance:
        return run<kWithEither>(launch, pixel, ByteDistance());
    case ByteOperation::Least:
    case ByteOperation::Greatest:
        return run<kWithEither>(launch, pixel, ByteExtreme{{}, is(ByteOperation::Least)});
    default:
        return run<kWithEither | kWithMask>(
            launch, pixel,
            Add{{}, is(ByteOperation::Subtract), is(ByteOperation::SubtractFromSecond)});
    }
}

cudaError_t launchCompareBytes(const ElementLaunch& launch, const device::BytePattern& pixel,
                               Relation relation)
{
    return run<kWithEither>(
        launch, pixel,
        ByteCompare{{}, allIf(relation.less), allIf(relation.equal), allIf(relation.greater)});
}

cudaError_t launchThresholdBytes(const ElementLaunch& launch, const device::BytePattern& pixel,
                                 Outcome above, Outcome rest)
{
    const auto sideOf = [](Outcome outcome) {
        const auto level = static_cast<FourBytes>(std::clamp(outcome.value, 0.0, 255.0));
        return ByteThreshold::Side{allIf(outcome.kept), level * 0x01010101U};
    };
    return run<kWithConstant>(launch, pixel, ByteThreshold{{}, sideOf(above), sideOf(rest)});
}

} // namespace cv::warpcv::detail
