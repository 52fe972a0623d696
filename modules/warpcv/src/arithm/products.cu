// SPDX-License-Identifier: Apache-2.0
// Products and quotients.
#include "arithm/launch_elements.cuh"
#include "runtime/launch_map.cuh"

namespace cv::warpcv::detail {
namespace {

using device::Array;

template <class T>
struct Product {
    using Number = T;
    T scale;

    __device__ T operator()(T a, T b) const { return scale * a * b; }
};

/// The division itself never sees a 0, which would send the whole warp down its slow path.
template <class T>
__device__ T quotientOrZero(T dividend, T divisor)
{
    const T quotient = dividend / (divisor == 0 ? 1 : divisor);
    return divisor == 0 ? 0 : quotient;
}

template <class T>
struct Quotient {
    using Number = T;
    T scale;
    Division division;

    __device__ T operator()(T a, T b) const
    {
        const bool reversed = division == Division::OfTheConstant;
        const T quotient = quotientOrZero(reversed ? b : scale * a, reversed ? a : b);
        return division == Division::Truncated ? std::trunc(quotient) : quotient;
    }
};

template <class T>
struct PixelProduct {
    float scale;
    bool divides;

    __device__ void operator()(const Array<T, 4>& in, const Array<float, 1>& by,
                               Array<T, 4>& out) const
    {
        const float factor = divides ? quotientOrZero(scale, by[0]) : scale * by[0];
#pragma unroll
        for (int c = 0; c < 4; ++c)
            out[c] = device::roundTo<T>(device::toNumber<float>(in[c]) * factor);
    }
};

} // namespace

cudaError_t launchProduct(const ElementLaunch& launch, double scale)
{
    return launchWith<Product, kWithEither, Tuned<uint8_t>, Tuned<float>>(launch, scale);
}

cudaError_t launchQuotient(const ElementLaunch& launch, double scale, Division division)
{
    return launchOperation<kWithEither, Tuned<uint8_t>, Tuned<float>>(launch, [&](auto number) {
        using T = decltype(number);
        return Quotient<T>{static_cast<T>(scale), division};
    });
}

cudaError_t launchPixelProduct(const PixelLaunch& launch, const device::Plane& factors,
                               double scale, bool divides)
{
    const device::Plane planes[] = {launch.src, factors, launch.dst};
    const auto run = [&](auto element) {
        return launchMap(PixelProduct<decltype(element)>{static_cast<float>(scale), divides},
                         planes, launch.src.cols, launch.src.rows, launch.stream);
    };
    if (launch.depth == DEPTH_32F)
        return run(float{});
    return launch.depth == DEPTH_8U ? run(uint8_t{}) : run(int16_t{});
}

} // namespace cv::warpcv::detail
