// SPDX-License-Identifier: Apache-2.0
#include "color/kernels.hpp"
#include "device/numbers.cuh"
#include "runtime/launch_map.cuh"
#include "runtime/visit_sizes.hpp"

namespace cv::warpcv::detail {
namespace {

using namespace device;

template <class T, int Channels>
struct WeightedMean {
    using Colour = Array<T, Channels>;
    using Weight = Array<float, 1>;

    __device__ void operator()(const Colour& a, const Colour& b, const Weight& ofA,
                               const Weight& ofB, Colour& mean) const
    {
        const float share = __frcp_rn(ofA[0] + ofB[0] + 1e-5F);
#pragma unroll
        for (int c = 0; c < Channels; ++c) {
            const float value = __fmul_rn(
                __fmaf_rn(toNumber<float>(a[c]), ofA[0], __fmul_rn(toNumber<float>(b[c]), ofB[0])),
                share);
            if constexpr (std::is_same_v<T, float>)
                mean[c] = value;
            else
                mean[c] = saturateTo<T>(__float2int_rz(value));
        }
    }
};

} // namespace

cudaError_t launchBlend(const ColorLaunch& launch, const Plane& second, const Plane& weights,
                        const Plane& secondWeights)
{
    const Plane planes[] = {launch.src, second, weights, secondWeights, launch.dst};
    const auto run = [&](auto operation) {
        return launchMap(operation, planes, launch.src.cols, launch.src.rows, launch.stream);
    };
    return visitConstant<1, 2, 3, 4>(launch.srcChannels, [&](auto channels) {
        return launch.depth == DEPTH_8U ? run(WeightedMean<uint8_t, channels()>())
                                        : run(WeightedMean<float, channels()>());
    });
}

} // namespace cv::warpcv::detail
