// SPDX-License-Identifier: Apache-2.0
// Instantiates the map skeleton with a user's functor, for transform().
#pragma once

#include "inference/functors/transform.hpp"
#include "runtime/launch_map.cuh"

#include <cuda_fp16.h>

namespace cv::cudev {
template <class T>
class GpuMat_;
}

namespace cv::warpcv::detail {

/// The component type of a CUDA vector, or the type itself for a scalar.
template <class Pixel, class = void>
struct ComponentOf {
    using Type = Pixel;
};

template <class Pixel>
struct ComponentOf<Pixel, std::void_t<decltype(Pixel::x)>> {
    using Type = decltype(Pixel::x);
};

template <class Pixel, class Component = typename ComponentOf<Pixel>::Type>
using Components = device::Array<Component, sizeof(Pixel) / sizeof(Component)>;

template <class Pixel>
constexpr int matrixTypeOf()
{
    using Component = typename ComponentOf<Pixel>::Type;
    constexpr int kChannels = sizeof(Components<Pixel>) / sizeof(Component);
    if constexpr (std::is_same_v<Component, __half>)
        return CV_16FC(kChannels);
    else
        return CV_MAKETYPE(DataType<Component>::depth, kChannels);
}

template <class Out, class Functor, class... In>
struct FunctorOperation {
    Functor functor;

    __device__ void operator()(const Components<In>&... in, Components<Out>& out) const
    {
        const Out result = functor(device::sameBits<In>(in)...);
        out = device::sameBits<Components<Out>>(result);
    }
};

template <class Out, class Functor, class... In>
void transformImages(const Functor& functor, std::initializer_list<_InputArray> sources,
                     OutputArray dst, const cuda::Stream& stream)
{
    const int types[] = {matrixTypeOf<In>()...};
    runTransform(sources, types, dst, matrixTypeOf<Out>(), stream,
                 [&functor](const device::Plane* first, Size size, cudaStream_t handle) {
                     device::Plane planes[sizeof...(In) + 1];
                     std::copy_n(first, sizeof...(In) + 1, planes);
                     return launchMap(FunctorOperation<Out, Functor, In...>{functor}, planes,
                                      size.width, size.height, handle);
                 });
}

template <class Pixel>
const cuda::GpuMat& untyped(const cudev::GpuMat_<Pixel>& image)
{
    return image;
}

template <class Pixel>
cuda::GpuMat& untyped(cudev::GpuMat_<Pixel>& image)
{
    return image;
}

} // namespace cv::warpcv::detail
