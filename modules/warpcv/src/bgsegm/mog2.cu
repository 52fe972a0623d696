// SPDX-License-Identifier: Apache-2.0
// Z. Zivkovic, "Improved adaptive Gaussian mixture model for background subtraction", 2004.
#include "bgsegm/mixture.cuh"

#include <cfloat>

namespace cv::warpcv::detail {
namespace {

using namespace device;

template <int Channels>
struct Zivkovic {
    using Rules = Mog2Rules;
    using Modes = Mixture<mog2Layout(Channels).scalars, mog2Layout(Channels).shapeFloats>;
    using Shape = typename Modes::Shape;
    static constexpr int kChannels = Channels;
    static constexpr int kPace = 2;
    static constexpr int kVariance = Channels;

    const Rules& rules;
    float backgroundRatio;
    Modes& modes;
    Colour<Channels> colour;

    __device__ uint8_t classify(Shape shape) const
    {
        float stronger = 0;
#pragma unroll 1
        for (int mode = 0; mode < modes.count(); ++mode) {
            if (mode > 0)
                shape = modes.shape(mode);
            const float distance = distanceFrom(shape);
            if (isBackground(shape, distance, stronger))
                return 0;
            if (fits(shape, distance))
                break;
            stronger += Modes::weight(mode);
        }
        return foregroundValue();
    }

    __device__ uint8_t learn(Shape shape, const LearningRate& rate) const
    {
        const float kept = 1 - rate.value;
        const float loss = rate.frames == 0 ? rules.givenLoss : __fdiv_rn(rules.decay, rate.frames);
        bool hasFitted = false;
        bool inBackground = false;
        float total = 0;
        // As in cv::cuda, a mode that fades keeps its place, and hides the weakest one for a frame.
        int seen = modes.count();
        const auto update = [&](int mode) {
            float weight = fmaf(kept, Modes::weight(mode), -loss);
            int place = mode;
            if (!hasFitted) {
                if (mode > 0)
                    shape = modes.shape(mode);
                const float distance = distanceFrom(shape);
                inBackground = inBackground || isBackground(shape, distance, total);
                hasFitted = fits(shape, distance);
                if (hasFitted) {
                    weight += rate.value;
                    place = promote(mode, weight,
                                    adapted(shape, distance, __fdiv_rn(rate.value, weight)));
                }
            }
            if (weight < loss) {
                weight = 0;
                --seen;
            }
            Modes::weight(place) = weight;
            total += weight;
        };
        // The first iteration is peeled: that mode usually fits, and needs no load and no sorting.
        if (seen > 0)
            update(0);
#pragma unroll 1
        for (int mode = 1; mode < seen; ++mode)
            update(mode);
        scaleWeights(seen, total > FLT_EPSILON ? __frcp_rn(total) : 0);
        if (!hasFitted)
            addMode(rate.value);
        return inBackground ? 0 : foregroundValue();
    }

    /// The squared distance from the mean, if that is multiplied by `shade`.
    __device__ float distanceFrom(const Shape& shape, float shade = 1) const
    {
        Colour<Channels> offset;
#pragma unroll
        for (int c = 0; c < Channels; ++c)
            offset[c] = fmaf(shade, shape[c], -colour[c]);
        return dotOf<Channels>(offset, offset);
    }

    __device__ bool fits(const Shape& shape, float distance) const
    {
        return distance < rules.fittingDistance * shape[kVariance];
    }

    __device__ bool isBackground(const Shape& shape, float distance, float strongerWeight) const
    {
        return strongerWeight < backgroundRatio &&
               distance < rules.backgroundDistance * shape[kVariance];
    }

    __device__ Shape adapted(Shape shape, float distance, float share) const
    {
#pragma unroll
        for (int c = 0; c < Channels; ++c)
            shape[c] = fmaf(colour[c] - shape[c], share, shape[c]);
        const float variance = fmaf(distance - shape[kVariance], share, shape[kVariance]);
        shape[kVariance] = fminf(fmaxf(variance, rules.leastVariance), rules.mostVariance);
        return shape;
    }

    /// Moves a shape ahead of the modes that are no heavier, and returns its place.
    __device__ int promote(int mode, float weight, const Shape& shape) const
    {
#pragma unroll 1
        for (; mode > 0 && weight >= Modes::weight(mode - 1); --mode)
            modes.demote(mode - 1);
        modes.setShape(mode, shape);
        return mode;
    }

    __device__ static void scaleWeights(int count, float scale)
    {
#pragma unroll 1
        for (int mode = 0; mode < count; ++mode)
            Modes::weight(mode) *= scale;
    }

    /// In a full mixture, it replaces the weakest.
    __device__ void addMode(float rate) const
    {
        const int others = min(modes.count(), modes.capacity() - 1);
        modes.setCount(others + 1);
        scaleWeights(others, 1 - rate);
        Shape shape;
#pragma unroll
        for (int c = 0; c < Channels; ++c)
            shape[c] = colour[c];
        shape[kVariance] = rules.firstVariance;
        Modes::weight(promote(others, rate, shape)) = others == 0 ? 1 : rate;
    }

    /// A shadow is a darker shade of one of the background's modes.
    __device__ uint8_t foregroundValue() const
    {
        float stronger = 0;
#pragma unroll 1
        for (int mode = 0; rules.findsShadows && mode < modes.count(); ++mode) {
            const Shape shape = modes.shape(mode);
            const float along = dotOf<Channels>(colour, shape);
            const float length = dotOf<Channels>(shape, shape);
            if (length == 0)
                break;
            if (along <= length && along >= rules.darkestShadow * length) {
                const float shade = __fdiv_rn(along, length);
                if (distanceFrom(shape, shade) <
                    rules.backgroundDistance * shape[kVariance] * shade * shade)
                    return rules.shadowValue;
            }
            stronger += Modes::weight(mode);
            if (stronger > backgroundRatio)
                break;
        }
        return UINT8_MAX;
    }
};

} // namespace

cudaError_t launchMixtures(const MixtureFrame& frame, const Mog2Rules& rules, int channels,
                           cudaStream_t stream)
{
    return launchMethod<Zivkovic>(frame, rules, channels, stream);
}

} // namespace cv::warpcv::detail
