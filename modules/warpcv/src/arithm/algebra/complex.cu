// SPDX-License-Identifier: Apache-2.0
// Element-wise kernels for complex images.
#include "arithm/algebra/algebra_launch.hpp"
#include "opencv2/warpcv/types.hpp"
#include "runtime/launch_map.cuh"

#include <cmath>

namespace cv::warpcv::detail {
namespace {

using device::Array;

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

template <int Planes, class Make>
cudaError_t run(const PixelLaunch& launch, const device::Plane (&planes)[Planes], Make make)
{
    const auto in = [&](auto type) {
        return launchMap(make(type), planes, launch.src.cols, launch.src.rows, launch.stream);
    };
    return launch.depth == DEPTH_32F ? in(float{}) : in(double{});
}

} // namespace

cudaError_t launchSpectrumProduct(const PixelLaunch& launch, const device::Plane& other,
                                  double scale, bool conjugatesOther)
{
    return run(launch, {launch.src, other, launch.dst}, [&](auto type) {
        using T = decltype(type);
        return SpectrumProduct<T>{static_cast<T>(scale), conjugatesOther ? T{-1} : T{1}};
    });
}

cudaError_t launchToComplex(const PixelLaunch& launch)
{
    return run(launch, {launch.src, launch.dst},
               [](auto type) { return ToComplex<decltype(type)>(); });
}

} // namespace cv::warpcv::detail
