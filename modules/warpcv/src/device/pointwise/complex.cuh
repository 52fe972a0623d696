// SPDX-License-Identifier: Apache-2.0
// Functors on complex numbers.
#pragma once

#include "device/core/array.cuh"

namespace cv::warpcv::device {

template <class T>
struct SpectrumProduct {
    T scale;
    T imaginarySign;

    __device__ void operator()(const Array<T, 2>& a, const Array<T, 2>& b, Array<T, 2>& out) const
    {
        const T imaginary = imaginarySign * b[1];
        out = {scale * std::fma(a[0], b[0], -a[1] * imaginary),
               scale * std::fma(a[0], imaginary, a[1] * b[0])};
    }
};

template <class T>
struct ToComplex {
    __device__ void operator()(const Array<T, 1>& real, Array<T, 2>& out) const
    {
        out = {real[0], 0};
    }
};

} // namespace cv::warpcv::device
