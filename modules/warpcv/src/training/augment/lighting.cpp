// SPDX-License-Identifier: Apache-2.0
// The front end of adjustLighting.
#include "arguments/element_images.hpp"
#include "opencv2/warpcv/augment.hpp"
#include "runtime/overrides.hpp"
#include "training/augment/augment_launch.hpp"
#include "training/batch/batches.hpp"

namespace cv::warpcv {
namespace {

using namespace detail;

LightingRange checkedRange(const Caller& caller, const ValueRange& range, int channels)
{
    // This limit keeps both the span and its inverse normal floats.
    constexpr double kWidest = 1e30;
    LightingRange checked{};
    for (int c = 0; c < channels; ++c) {
        const double span = range.white[c] - range.black[c];
        requireWithin(caller, range.black[c], -kWidest, kWidest, "the range's black");
        requireWithin(caller, std::abs(span), 1 / kWidest, kWidest,
                      "the distance from the range's black to its white");
        checked.black[c] = static_cast<float>(range.black[c]);
        checked.span[c] = static_cast<float>(span);
        checked.inverseSpan[c] = static_cast<float>(1 / span);
    }
    return checked;
}

LightingCurve checkedCurve(const Caller& caller, const Lighting& lighting, int channels)
{
    constexpr double kSteepest = 1000;
    requireWithin(caller, lighting.contrast, -1, 1, "contrast");
    requireWithin(caller, lighting.gamma, 1 / kSteepest, kSteepest, "gamma");
    LightingCurve curve{static_cast<float>(lighting.contrast), {}};
    const Scalar channelGamma = spreadOneNumber(lighting.channelGamma);
    for (int c = 0; c < channels; ++c) {
        requireWithin(caller, channelGamma[c], 1 / kSteepest, kSteepest, "channelGamma");
        curve.gamma[c] = static_cast<float>(lighting.gamma * channelGamma[c]);
    }
    return curve;
}

} // namespace

void adjustLighting(const Batch& src, const BatchOutput& dst, const PerImage<Lighting>& lighting,
                    const ValueRange& range, cuda::Stream& stream)
{
    Call call("warpcv::adjustLighting", handleOf(stream));
    BatchSource source(call, src);
    if (source.count() == 0)
        return BatchTarget::deliverNoImages(dst);
    source.requireFewChannels();
    const LightingRange checked = checkedRange(call, range, source.channels());
    const auto curves = source.forEachImage(lighting, "lighting", [&](const Lighting& one) {
        return checkedCurve(call, one, source.channels());
    });
    BatchTarget target(call, dst, source, InPlace::Works);
    call.check(launchLighting(batchLaunch(call, *source, *target), checked, curves.data(),
                              overrides().genericKernels));
    target.commit();
}

} // namespace cv::warpcv
