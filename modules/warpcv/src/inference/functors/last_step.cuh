// SPDX-License-Identifier: Apache-2.0
// Instantiates the blob kernels with a user's functor as their last step.
#pragma once

#include "inference/blob/kernels/antialias.cuh"
#include "inference/blob/kernels/byte_sampler.cuh"
#include "inference/blob/kernels/launch_affine.cuh"
#include "inference/blob/kernels/yuv_sampler.cuh"

namespace cv::warpcv::detail {

/// Whether the functor accepts a Value. std::is_invocable will not do, because host code may not
/// call the functor.
template <class Functor, class Value, class = void>
inline constexpr bool kTakes = false;

template <class Functor, class Value>
inline constexpr bool kTakes<
    Functor, Value, std::void_t<decltype(std::declval<const Functor&>()(std::declval<Value>()))>> =
    true;

/// Adapts a user's functor to the call that the kernels make (see NoLastStep). A functor on whole
/// pixels gets them in the blob's channel order.
template <class Functor>
struct LastStepAdapter {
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
    using LastStepOp = LastStepAdapter<Functor>;

public:
    explicit FunctorLastStep(const Functor& functor) : lastStep_{functor} {}

    int channels() const override { return LastStepOp::kTaken == 1 ? 0 : LastStepOp::kTaken; }

    cudaError_t launch(const BlobLaunch& request) const override
    {
        using namespace device;
        switch (request.kernels) {
        case Kernels::Bytes:
            return launchTwoTaps<ByteSampler<3, 3>>(request);
        case Kernels::Yuv:
            return launchTwoTaps<YuvSampler<false>>(request);
        case Kernels::Antialias:
            return request.job.format.isYuv()
                       ? launchBatch<AntialiasTile<PlanarSource, 3, LastStepOp>>(request, lastStep_)
                       : launchBatch<AntialiasTile<ResampleSource, 3, LastStepOp>>(request,
                                                                                   lastStep_);
        default:
            return launchWholeImages(request, lastStep_);
        }
    }

    cudaError_t launch(const RegionLaunch& request) const override
    {
        return launchRegions(request, lastStep_);
    }

    cudaError_t launch(const AffineLaunch& request) const override
    {
        return launchAffine(request, lastStep_);
    }

private:
    template <class Sampler>
    cudaError_t launchTwoTaps(const BlobLaunch& request) const
    {
        return launchBatch<device::ResampleTile<Sampler, device::kAnyDepth, false, LastStepOp>>(
            request, lastStep_);
    }

    LastStepOp lastStep_;
};

} // namespace cv::warpcv::detail
