// SPDX-License-Identifier: Apache-2.0
// The blob kernels around a user's functor.
#pragma once

#include "blob/kernels_affine.cuh"
#include "device/antialias.cuh"
#include "device/byte_sampler.cuh"
#include "device/yuv_sampler.cuh"

namespace cv::warpcv::detail {

/// Named in a template, not by std::is_invocable, since the host may not call the functor.
template <class Functor, class Value, class = void>
inline constexpr bool kTakes = false;

template <class Functor, class Value>
inline constexpr bool kTakes<
    Functor, Value, std::void_t<decltype(std::declval<const Functor&>()(std::declval<Value>()))>> =
    true;

template <class Functor>
struct FunctorStep {
    using Value = std::conditional_t<
        kTakes<Functor, float>, float,
        std::conditional_t<kTakes<Functor, float2>, float2,
                           std::conditional_t<kTakes<Functor, float3>, float3, float4>>>;
    static constexpr int kTaken = sizeof(Value) / sizeof(float);

    static_assert(kTakes<Functor, Value>, "a last step takes a float, float2, float3 or float4");
    static_assert(sizeof(Functor) <= 512, "a last step must fit in a kernel's argument");

    Functor functor;

    template <int Channels>
    __device__ void operator()(const device::TensorArgs& tensor,
                               device::Pixel<Channels>& pixel) const
    {
        if constexpr (kTaken == 1) {
#pragma unroll
            for (int c = 0; c < Channels; ++c) {
                if (c < tensor.channels)
                    pixel.channel[c] = functor(pixel.channel[c]);
            }
        } else if constexpr (kTaken <= Channels) {
            swapIfAsked(tensor, pixel);
            const Value result = functor(device::sameBits<Value>(pixel));
            memcpy(pixel.channel, &result, sizeof result);
            swapIfAsked(tensor, pixel);
        }
    }

private:
    template <int Channels>
    __device__ static void swapIfAsked(const device::TensorArgs& tensor,
                                       device::Pixel<Channels>& pixel)
    {
        const float first = pixel.channel[0];
        pixel.channel[0] = tensor.swapRB ? pixel.channel[2] : first;
        pixel.channel[2] = tensor.swapRB ? first : pixel.channel[2];
    }
};

template <class Functor>
class FunctorLastStep final : public LastStep {
    using Step = FunctorStep<Functor>;

public:
    explicit FunctorLastStep(const Functor& functor) : step_{functor} {}

    int channels() const override { return Step::kTaken == 1 ? 0 : Step::kTaken; }

    cudaError_t launch(const BlobLaunch& request) const override
    {
        using namespace device;
        const YuvFormat& yuv = request.job.format.yuv;
        switch (request.kernels) {
        case Kernels::Bytes:
            return launchTwoTaps<ByteSampler<3, 3>>(request);
        case Kernels::Yuv:
            return yuv.tenBits ? launchTwoTaps<YuvSampler<uint16_t, false>>(request)
                               : launchTwoTaps<YuvSampler<uint8_t, false>>(request);
        case Kernels::Antialias:
            return request.job.format.isYuv()
                       ? launchBatch<AntialiasTile<PlanarSource, 3, Step>>(request, step_)
                       : launchBatch<AntialiasTile<ResampleSource, 3, Step>>(request, step_);
        default:
            return launchBatch<WholeImageTile<Step>>(request, step_);
        }
    }

    cudaError_t launch(const RegionLaunch& request) const override
    {
        return launchRegions(request, step_);
    }

    cudaError_t launch(const AffineLaunch& request) const override
    {
        return launchAffine(request, step_);
    }

private:
    template <class Sampler>
    cudaError_t launchTwoTaps(const BlobLaunch& request) const
    {
        return launchBatch<device::ResampleTile<Sampler, device::kAnyDepth, false, Step>>(request,
                                                                                          step_);
    }

    Step step_;
};

} // namespace cv::warpcv::detail
