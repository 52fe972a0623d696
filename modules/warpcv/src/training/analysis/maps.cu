// SPDX-License-Identifier: Apache-2.0
// The per-pixel analysis kernels: Hessian eigenvalues and planar grey, on the map skeleton.
#include "device/core/depths.cuh"
#include "device/pointwise/gray.cuh"
#include "runtime/launch_map.cuh"
#include "training/analysis/analysis_launch.hpp"

namespace cv::warpcv::detail {
namespace {

using namespace device;

template <class T>
using One = Array<T, 1>;

template <class T, class Number = float>
struct Eigenvalues {
    __device__ void operator()(const One<T>& xx, const One<T>& xy, const One<T>& yy,
                               One<Number>& larger, One<Number>& smaller) const
    {
        // Halving first and using hypot ensure that nothing overflows unless an eigenvalue does.
        const Number a = toNumber<Number>(xx[0]) / 2;
        const Number c = toNumber<Number>(yy[0]) / 2;
        const Number radius = std::hypot(a - c, toNumber<Number>(xy[0]));
        larger[0] = a + c + radius;
        smaller[0] = a + c - radius;
    }
};

template <class T>
struct PlanarGray {
    __device__ void operator()(const One<T>& blue, const One<T>& green, const One<T>& red,
                               One<T>& gray) const
    {
        using Number = std::conditional_t<std::is_integral_v<T>, int, float>;
        gray[0] = toElement<T>(grayOf<Number>(
            {toNumber<Number>(blue[0]), toNumber<Number>(green[0]), toNumber<Number>(red[0])}));
    }
};

} // namespace

cudaError_t launchEigenvalues(const Plane (&planes)[5], int depth, int elements, int rows,
                              cudaStream_t stream)
{
    const auto map = [&](auto operation) {
        return launchMap(operation, planes, elements, rows, stream);
    };
    switch (depth) {
    case DEPTH_8U:
        return map(Eigenvalues<uint8_t>());
    case DEPTH_8S:
        return map(Eigenvalues<int8_t>());
    case DEPTH_16U:
        return map(Eigenvalues<uint16_t>());
    case kDepth16S:
        return map(Eigenvalues<int16_t>());
    case DEPTH_16F:
        return map(Eigenvalues<__half>());
    case DEPTH_32F:
        return map(Eigenvalues<float>());
    default:
        return map(Eigenvalues<double, double>());
    }
}

cudaError_t launchPlanarGray(const Plane (&planes)[4], int depth, int cols, int rows,
                             cudaStream_t stream)
{
    const auto map = [&](auto operation) {
        return launchMap(operation, planes, cols, rows, stream);
    };
    switch (depth) {
    case DEPTH_8U:
        return map(PlanarGray<uint8_t>());
    case DEPTH_16U:
        return map(PlanarGray<uint16_t>());
    case DEPTH_16F:
        return map(PlanarGray<__half>());
    default:
        return map(PlanarGray<float>());
    }
}

} // namespace cv::warpcv::detail
