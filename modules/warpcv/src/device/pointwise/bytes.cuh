// SPDX-License-Identifier: Apache-2.0
// Element-wise functors on four bytes at a time: logic and copies for every depth, and exact 8U
// arithmetic.
#pragma once

#include "device/core/depths.cuh"

namespace cv::warpcv::device {

__host__ __device__ constexpr FourBytes allIf(bool condition)
{
    return condition ? ~FourBytes{} : 0;
}

__device__ inline FourBytes choose(FourBytes where, FourBytes chosen, FourBytes otherwise)
{
    return (where & chosen) | (~where & otherwise);
}

struct OnBytes {
    using Number = FourBytes;
};

/// A bitwise operation. `both` is its result where both bits are set, and `one` where just one is.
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

/// A saturating sum. Inverting a and the result gives a - b. Inverting b and the result gives b -
/// a.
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
    FourBytes takesMinimum;

    __device__ Number operator()(Number a, Number b) const
    {
        return choose(__vcmpgtu4(a, b) ^ takesMinimum, a, b);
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

} // namespace cv::warpcv::device
