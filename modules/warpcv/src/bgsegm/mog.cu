// SPDX-License-Identifier: Apache-2.0
// P. KaewTraKulPong and R. Bowden, "An improved adaptive background mixture model for real-time
// tracking with shadow detection", 2001.
#include "bgsegm/mixture.cuh"

#include <cfloat>

namespace cv::warpcv::detail {
namespace {

using namespace device;

constexpr float kFittingDistance = 2.5F * 2.5F;
constexpr float kFirstWeight = 0.05F;
constexpr float kFirstDeviation = 30;

template <int Channels>
struct Bowden {
    using Rules = MogRules;
    using Modes = Mixture<mogLayout(Channels).scalars, mogLayout(Channels).shapeFloats>;
    using Shape = typename Modes::Shape;
    static constexpr int kChannels = Channels;
    static constexpr int kPace = 1;
    static constexpr int kCompared = comparedChannels(Channels);

    const Rules& rules;
    float backgroundRatio;
    Modes& modes;
    Colour<Channels> colour;

    struct Search {
        int mode; ///< The one that fits, or else the first that is free.
        bool fits;
        float weights; ///< Of the modes up to and including that one.
    };

    __device__ static float& key(int mode) { return Modes::scalar(mode, 1); }

    __device__ uint8_t classify(Shape shape) const
    {
        const Search found = search(shape);
        return found.fits ? valueOf(found.mode) : UINT8_MAX;
    }

    __device__ uint8_t learn(Shape shape, const LearningRate& rate) const
    {
        const Search found = search(shape);
        float total = found.weights;
        int place = min(found.mode, modes.capacity() - 1);
        if (found.fits) {
            total -= Modes::weight(place);
            place = reinforce(place, shape, rate.value);
            // As on the CPU, a mode that has just moved up is left out of this sum.
#pragma unroll 1
            for (int mode = found.mode; mode < modes.count(); ++mode)
                total += Modes::weight(mode);
        } else {
            total += kFirstWeight - (place < modes.count() ? Modes::weight(place) : 0);
            startMode(place);
        }
        const float scale = __frcp_rn(total);
#pragma unroll 1
        for (int mode = 0; mode < modes.count(); ++mode) {
            Modes::weight(mode) = __fmul_rn(Modes::weight(mode), scale);
            key(mode) *= scale;
        }
        return valueOf(place);
    }

    __device__ static float varianceOf(const Shape& shape)
    {
        float sum = shape[Channels];
#pragma unroll
        for (int c = 1; c < kCompared; ++c)
            sum += shape[Channels + c];
        return sum;
    }

    __device__ float squaredOffset(const Shape& shape, int channel) const
    {
        return __fmul_rn(colour[channel] - shape[channel], colour[channel] - shape[channel]);
    }

    /// `shape` starts as the first mode's, and ends as that of the mode that fits.
    __device__ Search search(Shape& shape) const
    {
        Search found{0, false, 0};
#pragma unroll 1
        for (; found.mode < modes.count(); ++found.mode) {
            found.weights += Modes::weight(found.mode);
            if (Modes::weight(found.mode) < FLT_EPSILON)
                break;
            if (found.mode > 0)
                shape = modes.shape(found.mode);
            float distance = 0;
#pragma unroll
            for (int c = 0; c < kCompared; ++c)
                distance += squaredOffset(shape, c);
            found.fits = distance < kFittingDistance * varianceOf(shape);
            if (found.fits)
                break;
        }
        return found;
    }

    /// Returns the mode's new place. As in cv::cuda, it moves up by at most one in a frame.
    __device__ int reinforce(int mode, Shape shape, float rate) const
    {
#pragma unroll
        for (int c = 0; c < kCompared; ++c) {
            float& variance = shape[Channels + c];
            variance = fmaxf(fmaf(squaredOffset(shape, c) - variance, rate, variance),
                             rules.leastVariance);
        }
#pragma unroll
        for (int c = 0; c < Channels; ++c)
            shape[c] = fmaf(colour[c] - shape[c], rate, shape[c]);
        const float weight = Modes::weight(mode);
        const float strength = __fdiv_rn(weight, sqrtf(varianceOf(shape)));
        if (mode > 0 && key(mode - 1) < strength)
            modes.demote(--mode);
        modes.setShape(mode, shape);
        Modes::weight(mode) = fmaf(1 - weight, rate, weight);
        key(mode) = strength;
        return mode;
    }

    __device__ void startMode(int mode) const
    {
        Shape shape;
#pragma unroll
        for (int i = 0; i < Channels + kCompared; ++i)
            shape[i] = i < Channels ? colour[i % Channels] : kFirstDeviation * kFirstDeviation;
        modes.setShape(mode, shape);
        Modes::weight(mode) = kFirstWeight;
        key(mode) = kFirstWeight / kFirstDeviation;
        modes.setCount(max(modes.count(), mode + 1));
    }

    /// The background is the strongest modes, up to the one that takes their weight past the ratio.
    __device__ uint8_t valueOf(int place) const
    {
        float total = 0;
#pragma unroll 1
        for (int mode = 0; mode < modes.count(); ++mode) {
            total += Modes::weight(mode);
            if (total > backgroundRatio)
                return place <= mode ? 0 : UINT8_MAX;
        }
        return UINT8_MAX;
    }
};

} // namespace

cudaError_t launchMixtures(const MixtureFrame& frame, const MogRules& rules, int channels,
                           cudaStream_t stream)
{
    return launchMethod<Bowden>(frame, rules, channels, stream);
}

} // namespace cv::warpcv::detail
