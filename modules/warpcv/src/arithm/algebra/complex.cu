// SPDX-License-Identifier: Apache-2.0
// Element-wise kernels for complex images.
#include "arithm/algebra/algebra_launch.hpp"
#include "device/pointwise/complex.cuh"
#include "opencv2/warpcv/types.hpp"
#include "runtime/launch_fusible_map.cuh"

namespace cv::warpcv::detail {
namespace {

template <int Planes, class Make>
cudaError_t run(const PixelLaunch& launch, const device::Plane (&planes)[Planes], Make make)
{
    const auto in = [&](auto type) {
        return launchFusibleMap(make(type), planes, launch.src.cols, launch.src.rows,
                                launch.stream);
    };
    return launch.depth == DEPTH_32F ? in(float{}) : in(double{});
}

} // namespace

cudaError_t launchSpectrumProduct(const PixelLaunch& launch, const device::Plane& other,
                                  double scale, bool conjugatesOther)
{
    return run(launch, {launch.src, other, launch.dst}, [&](auto type) {
        using T = decltype(type);
        return device::SpectrumProduct<T>{static_cast<T>(scale), conjugatesOther ? T{-1} : T{1}};
    });
}

cudaError_t launchToComplex(const PixelLaunch& launch)
{
    return run(launch, {launch.src, launch.dst},
               [](auto type) { return device::ToComplex<decltype(type)>(); });
}

} // namespace cv::warpcv::detail
