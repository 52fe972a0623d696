// SPDX-License-Identifier: Apache-2.0
// The front ends of fillRandom and addNoise.
#include "arguments/element_images.hpp"
#include "opencv2/warpcv/augment.hpp"
#include "training/augment/augment_launch.hpp"
#include "training/batch/batches.hpp"

namespace cv::warpcv {
namespace {

using namespace detail;
using Kind = NoiseShape::Kind;

/// `uniform` is the Kind to use if the distribution is uniform.
NoiseShape checkedShape(const Caller& caller, const Noise& noise, int channels, Kind uniform)
{
    constexpr double kLargest = 1e30;
    if (noise.distribution != RNG::NORMAL && noise.distribution != RNG::UNIFORM)
        caller.fail(Error::StsBadFlag,
                    cv::format("distribution is %d; it must be RNG::NORMAL or RNG::UNIFORM",
                               noise.distribution));
    const bool gaussian = noise.distribution == RNG::NORMAL;
    NoiseShape shape{gaussian ? Kind::Gaussian : uniform, {}, {}};
    for (int c = 0; c < channels; ++c) {
        double a = noise.a[c];
        double b = noise.b[c];
        requireWithin(caller, a, -kLargest, kLargest, gaussian ? "mean" : "low");
        requireWithin(caller, b, gaussian ? 0 : a, kLargest, gaussian ? "stddev" : "high");
        if (shape.kind == Kind::UniformWhole) {
            a = std::ceil(a);
            b = std::ceil(b);
        }
        shape.offset[c] = static_cast<float>(a);
        shape.spread[c] = static_cast<float>(gaussian ? b : b - a);
    }
    return shape;
}

std::vector<NoiseShape> checkedShapes(const Caller& caller, const BatchSource& batch,
                                      const PerImage<Noise>& noise, Kind uniform)
{
    batch.requireFewChannels();
    return batch.forEachImage(noise, "noise", [&](const Noise& one) {
        return checkedShape(caller, one, batch.channels(), uniform);
    });
}

void queueNoise(const Caller& caller, const BatchLaunch& batch, uint64_t seed,
                const std::vector<NoiseShape>& shapes)
{
    const cudaError_t status = launchNoise(batch, seed, shapes.data());
    if (status == cudaErrorNotSupported)
        caller.fail(Error::StsNotImplemented,
                    "this call needs cuRAND's headers, which WarpCV was built without");
    caller.check(status);
}

} // namespace

void fillRandom(const Batch& dst, const PerImage<Noise>& noise, uint64_t seed, cuda::Stream& stream)
{
    Call call("warpcv::fillRandom", handleOf(stream));
    const BatchSource target(call, dst, "dst");
    if (target.count() == 0)
        return;
    if (target.wasUploaded())
        call.fail(Error::StsBadArg, "dst is a host array; it must be on the device");
    const auto shapes =
        checkedShapes(call, target, noise,
                      isAmong(target.depth(), kIntegerDepths) ? Kind::UniformWhole : Kind::Uniform);
    requireOutputsApart(call, target->regions);
    queueNoise(call, batchLaunch(call, {}, *target), seed, shapes);
    call.finish();
}

void addNoise(const Batch& src, const BatchOutput& dst, const PerImage<Noise>& noise, uint64_t seed,
              cuda::Stream& stream)
{
    Call call("warpcv::addNoise", handleOf(stream));
    BatchSource source(call, src);
    if (source.count() == 0)
        return BatchTarget::deliverNoImages(dst);
    const auto shapes = checkedShapes(call, source, noise, Kind::Uniform);
    BatchTarget target(call, dst, source, InPlace::Works);
    queueNoise(call, batchLaunch(call, *source, *target), seed, shapes);
    target.commit();
}

} // namespace cv::warpcv
