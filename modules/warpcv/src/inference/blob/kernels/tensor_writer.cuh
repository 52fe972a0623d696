// SPDX-License-Identifier: Apache-2.0
// Stores runs of pixels in any layout and element type.
#pragma once

#include "device/core/array.cuh"
#include "device/core/registers.cuh"
#include "device/core/rounding.cuh"
#include "inference/blob/kernels/resample_args.hpp"

namespace cv::warpcv::device {

/// The default last step, which does nothing. A last step gets each normalised pixel, in the
/// source's channel order, just before it is stored.
struct NoLastStep {
    template <int Channels>
    __device__ void operator()(const TensorArgs& /*tensor*/, Pixel<Channels>& /*pixel*/) const
    {
    }
};

template <class T>
__device__ __forceinline__ T toElement(const TensorArgs& tensor, float value)
{
    // A true division, as in ONNX's QuantizeLinear. A reciprocal would round some ties differently.
    if constexpr (std::is_same_v<T, int8_t>)
        value = __fdiv_rn(value, tensor.quantScale);
    return roundTo<T>(value);
}

__device__ __forceinline__ uint8_t* pixelAddress(const TensorArgs& tensor, unsigned image,
                                                 unsigned x, unsigned y)
{
    return tensor.data + image * tensor.imageStep + y * tensor.rowStep + x * tensor.pixelStep;
}

template <int Channels>
__device__ __forceinline__ Pixel<Channels> normalised(const TensorArgs& tensor,
                                                      Pixel<Channels> pixel, bool padding)
{
#pragma unroll
    for (int c = 0; c < Channels; ++c) {
        pixel.channel[c] = padding ? tensor.border[c]
                                   : __fmul_rn(pixel.channel[c] - tensor.mean[c], tensor.scale[c]);
    }
    return pixel;
}

template <class T, int Channels>
__device__ __forceinline__ void storePixelAs(const TensorArgs& tensor, uint8_t* address,
                                             const Pixel<Channels>& pixel, int channels)
{
#pragma unroll
    for (int c = 0; c < Channels; ++c) {
        if (c == 0 || c < channels)
            store(address + tensor.channelOffset[c], toElement<T>(tensor, pixel.channel[c]));
    }
}

/// Normalises one resized pixel, or takes the padding value, then applies the last step and stores
/// the result. The tensor may have fewer channels than `pixel`.
template <int Channels, class LastStepOp>
__device__ __forceinline__ void writePixel(const TensorArgs& tensor, const LastStepOp& lastStep,
                                           uint8_t* address, Pixel<Channels> pixel, bool padding)
{
    pixel = normalised(tensor, pixel, padding);
    lastStep(tensor, pixel);
    const auto storeAs = [&](auto element, int channels) {
        storePixelAs<decltype(element)>(tensor, address, pixel, channels);
    };
    // The usual blob is tested for first, and needs no test for each channel.
    constexpr int kUsual = Channels == 1 ? 1 : 3;
    if (tensor.depth == DEPTH_32F && tensor.channels == kUsual)
        return storeAs(float{}, kUsual);
    visitBlobDepth(tensor.depth, [&](auto element) { storeAs(element, tensor.channels); });
}

/// Writes one thread's run, row after row. The run's pixels are `spacing` columns apart.
template <int Depth, int Channels, int RunLength>
class TensorWriter {
public:
    using Run = Pixel<Channels>[RunLength];

    __device__ TensorWriter(const ResampleJob& job, unsigned image, unsigned x, unsigned y,
                            int spacing)
        : tensor_(job.output), run_(pinned(pixelAddress(tensor_, image, x, y))),
          columnsLeft_(tensor_.width - static_cast<int>(x)), spacing_(spacing)
    {
        const bool vectorised = job.tile.vectorisedStores && columnsLeft_ >= RunLength;
        interleaved_ = vectorised && Channels > 1 && tensor_.interleaved;
        planes_ = vectorised && !interleaved_;
    }

    __device__ Pixel<Channels> border() const
    {
        Pixel<Channels> pixel;
#pragma unroll
        for (int c = 0; c < Channels; ++c)
            pixel.channel[c] = tensor_.border[c];
        return pixel;
    }

    __device__ void writeRow(const Run& run)
    {
        visitBlobDepth(knownDepth<Depth>(tensor_.depth), [&](auto element) {
            using T = decltype(element);
            if (planes_)
                this->writePlanes<T>(run);
            else if (interleaved_)
                this->writeInterleaved<T>(run);
            else
                this->writeElements<T>(run);
        });
        run_ += tensor_.rowStep;
    }

private:
    template <class T>
    __device__ void writePlanes(const Run& run) const
    {
#pragma unroll
        for (int c = 0; c < Channels; ++c) {
            T elements[RunLength];
#pragma unroll
            for (int i = 0; i < RunLength; ++i)
                elements[i] = toElement<T>(tensor_, run[i].channel[c]);
            storeAligned(run_ + tensor_.channelOffset[c], elements);
        }
    }

    template <class T>
    __device__ void writeInterleaved(const Run& run) const
    {
        T elements[RunLength * Channels];
#pragma unroll
        for (int i = 0; i < RunLength; ++i) {
#pragma unroll
            for (int c = 0; c < Channels; ++c) {
                const int swapped = Channels >= 3 && c % 2 == 0 ? 2 - c : c;
                elements[i * Channels + c] = toElement<T>(
                    tensor_, tensor_.swapRB ? run[i].channel[swapped] : run[i].channel[c]);
            }
        }
        storeAligned(run_, elements);
    }

    template <class T>
    __device__ void writeElements(const Run& run) const
    {
#pragma unroll
        for (int i = 0; i < RunLength; ++i) {
            if (i * spacing_ >= columnsLeft_)
                break;
            const int pixelOffset = i * spacing_ * tensor_.pixelStep;
#pragma unroll
            for (int c = 0; c < Channels; ++c)
                store(run_ + pixelOffset + tensor_.channelOffset[c],
                      toElement<T>(tensor_, run[i].channel[c]));
        }
    }

    const TensorArgs& tensor_;
    uint8_t* run_;
    int columnsLeft_;
    int spacing_;
    bool planes_;
    bool interleaved_;
};

} // namespace cv::warpcv::device
