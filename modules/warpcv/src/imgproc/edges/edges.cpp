// SPDX-License-Identifier: Apache-2.0
#include "imgproc/edges/edges.hpp"

#include "imgproc/shapes/forest.hpp"

namespace cv::warpcv::detail {
namespace {

/// Converts a threshold to the units of the kernel's magnitudes. It rounds down, so that a float
/// exceeds the result exactly when it exceeds the threshold.
float inTermsOfMagnitudes(double threshold, bool squares)
{
    const double exact = std::clamp<double>(
        squares && threshold > 0 ? threshold * threshold : threshold, -FLT_MAX, FLT_MAX);
    const auto nearest = static_cast<float>(exact);
    return nearest > exact ? std::nextafter(nearest, -FLT_MAX) : nearest;
}

} // namespace

device::Aperture apertureOf(int size)
{
    switch (size) {
    case 1:
        return {1, {1, 0}, {0, 1}};
    case 3:
        return {1, {2, 1}, {0, 1}};
    case 5:
        return {2, {6, 4, 1}, {0, 2, 1}};
    case 7:
        return {3, {20, 15, 6, 1}, {0, 5, 4, 1}};
    default:
        return {1, {10, 3}, {0, 1}};
    }
}

void checkDerivatives(const Source& dx, const Source& dy)
{
    dx.requireType(anyOf(CV_16S, CV_32S, CV_32F), anyOf(1));
    dy.requireTypeOf(dx);
    dy.requireSizeOf(dx);
}

void queueCanny(const Call& call, const device::GradientSource& source,
                const CannySettings& settings, device::Border border, const cuda::GpuMat& edges)
{
    const auto [low, high] = std::minmax(settings.low, settings.high);
    const ScratchForest scratch(call, edges.size(), 2);
    call.check(launchCanny({source, apertureOf(settings.aperture), border, settings.euclidean,
                            inTermsOfMagnitudes(low, settings.euclidean),
                            inTermsOfMagnitudes(high, settings.euclidean), scratch.forest(true),
                            scratch.plane(1), viewOf(edges)},
                           call.stream()));
}

} // namespace cv::warpcv::detail
