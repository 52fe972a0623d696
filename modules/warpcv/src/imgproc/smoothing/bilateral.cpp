// SPDX-License-Identifier: Apache-2.0
// The front end of the bilateral filter.
#include "arguments/element_images.hpp"
#include "imgproc/smoothing/smoothing_launch.hpp"
#include "opencv2/warpcv/smoothing.hpp"
#include "runtime/overrides.hpp"

namespace cv::warpcv {
namespace {

using namespace detail;

float checkedSigma(const Caller& caller, float sigma, const char* name)
{
    requireFinite(caller, sigma, name);
    return sigma > 0 ? sigma : 1;
}

/// Returns the scale for which the Gaussian weight of a distance d is exp2(-(d * scale)^2).
float scaleOf(float sigma)
{
    // The limit keeps the scale's square finite, or the centre's exponent would be 0 * infinity.
    constexpr double kMaxScale = 1e18;
    return static_cast<float>(std::min(std::sqrt(0.5 / std::log(2.0)) / sigma, kMaxScale));
}

} // namespace

void bilateralFilter(InputArray src, OutputArray dst, int kernel_size, float sigma_color,
                     float sigma_spatial, int borderMode, Stream& stream)
{
    Call call("warpcv::bilateralFilter", handleOf(stream));
    const float colourSigma = checkedSigma(call, sigma_color, "sigma_color");
    const float spaceSigma = checkedSigma(call, sigma_spatial, "sigma_spatial");
    const int givenRadius = kernel_size / 2;
    const double radius =
        std::max(kernel_size > 0 ? givenRadius : std::rint(1.5 * spaceSigma), 1.0);
    requireWithin(call, radius, 1, kMaxSmoothingRadius,
                  kernel_size > 0 ? "half of kernel_size" : "the radius for sigma_spatial");
    const device::Border border = checkedBorder(call, borderMode, "borderMode");
    Source source(call, src);
    source.requireType(anyOf(CV_8U, CV_8S, CV_16U, CV_16S, CV_16F, CV_32F), kUpToFourChannels);
    Target target(call, dst, source->size(), source->type());
    source.keepApartFrom(target.device());
    call.check(launchBilateral({viewOf(*source), viewOf(target.device()), source->depth(),
                                source->channels(), static_cast<int>(radius), scaleOf(spaceSigma),
                                scaleOf(colourSigma), border, overrides().staged.value_or(true),
                                overrides().genericKernels},
                               call.stream()));
    target.commit();
}

} // namespace cv::warpcv
