// SPDX-License-Identifier: Apache-2.0
// Element-wise functors for absolute differences, minima, maxima, comparisons and thresholds.
#pragma once

#include "device/core/depths.cuh"

namespace cv::warpcv::device {

template <class T>
struct Distance {
    using Number = T;
    __device__ T operator()(T a, T b) const { return std::fabs(a - b); }
};

template <class T>
struct Extreme {
    using Number = T;
    bool takesMinimum;

    __device__ T operator()(T a, T b) const
    {
        return takesMinimum ? Minimum()(a, b) : Maximum()(a, b);
    }
};

template <class T>
struct Compare {
    using Number = T;
    T less, equal, greater, unordered;

    __device__ T operator()(T a, T b) const
    {
        const T unlessLess = a > b ? greater : a == b ? equal : unordered;
        return a < b ? less : unlessLess;
    }
};

template <class T>
struct Threshold {
    using Number = T;
    bool keepsAbove, keepsRest;
    T above, rest;

    __device__ T operator()(T a, T threshold) const
    {
        const T ifAbove = keepsAbove ? a : above;
        const T otherwise = keepsRest ? a : rest;
        return a > threshold ? ifAbove : otherwise;
    }
};

} // namespace cv::warpcv::device
