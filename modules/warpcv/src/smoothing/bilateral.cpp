// SPDX-License-Identifier: Apache-2.0
#include "opencv2/warpcv/smoothing.hpp"
#include "runtime/element_images.hpp"
#include "runtime/overrides.hpp"
#include "smoothing/kernels.hpp"

namespace cv::warpcv {
namespace {

using namespace detail;

float checkedSigma(const Caller& caller, float sigma, const char* name)
{
    requireFinite(caller, sigma, name);
    return sigma > 0 ? sigma : 1;
}

/// The Gaussian of a distance is 2 to the power of minus the square of the distance times this.
float scaleOf(float sigma)
{
    // So that its square is finite, and the centre's power is not 0 times infinity.
    constexpr double kLargest = 1e18;
    return static_cast<float>(std::min(std::sqrt(0.5 / std::log(2.0)) / sigma, kLargest));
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
