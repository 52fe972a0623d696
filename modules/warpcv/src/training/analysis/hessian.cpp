// SPDX-License-Identifier: Apache-2.0
// The front ends of hessianMatrix and hessianEigenvalues.
#include "arguments/element_images.hpp"
#include "arguments/scratch_images.hpp"
#include "filters/steps.hpp"
#include "opencv2/warpcv/analysis.hpp"
#include "training/analysis/analysis_launch.hpp"

namespace cv::warpcv {
namespace {

using namespace detail;

constexpr Choices kHessianDepths = kEveryDepth & ~anyOf(CV_32S);

int realTypeOf(const Source& source)
{
    return CV_MAKETYPE(source->depth() == CV_64F ? CV_64F : CV_32F, source->channels());
}

enum class Axis { X, Y };

/// A filter that takes the first derivative of a sampled Gaussian along `axis`.
Ptr<CheckedFilter> derivative(Axis axis, double sigma, device::Border border, int srcType,
                              int dstType)
{
    // Beyond this many sigmas, the weights are below the precision of the sums.
    const double radiusInSigmas = CV_MAT_DEPTH(dstType) == CV_64F ? 9 : 6;
    const int radius = std::max(cvFloor(radiusInSigmas * sigma), 1);
    const int size = 2 * radius + 1;
    const Mat_<double> gaussian = getGaussianKernel(size, sigma, CV_64F);
    Stencil stencil = Stencil::separable(device::StencilOp::Weighted, {size, size},
                                         {radius, radius}, {border, border, {}});
    for (const Axis along : {Axis::X, Axis::Y}) {
        for (int i = 0; i < size; ++i)
            stencil.weights.push_back(gaussian(i) *
                                      (along == axis ? (i - radius) / (sigma * sigma) : 1));
    }
    return filterOf(stencil, srcType, CV_MAT_DEPTH(dstType));
}

} // namespace

void hessianMatrix(InputArray src, OutputArray hxx, OutputArray hxy, OutputArray hyy, double sigma,
                   int borderMode, cuda::Stream& stream)
{
    Call call("warpcv::hessianMatrix", handleOf(stream));
    requireWithin(call, sigma, 0.1, 1000, "sigma");
    const device::Border border = checkedBorder(call, borderMode, "borderMode");
    const Source source(call, src);
    source.requireType(kHessianDepths, kUpToFourChannels);
    const int type = realTypeOf(source);
    Target xx(call, hxx, source->size(), type);
    Target xy(call, hxy, source->size(), type);
    Target yy(call, hyy, source->size(), type);
    xx.requireApartFrom(xy);
    xx.requireApartFrom(yy);
    xy.requireApartFrom(yy);

    const auto along = [&](Axis axis, int from) {
        return derivative(axis, sigma / std::sqrt(2.0), border, from, type);
    };
    const auto across = along(Axis::X, type);
    const auto down = along(Axis::Y, type);
    const bool isReal = source->type() == type;
    const ScratchImage x(call, source->size(), type);
    const ScratchImage y(call, source->size(), type);
    (isReal ? across : along(Axis::X, source->type()))->queue(call, *source, *x);
    (isReal ? down : along(Axis::Y, source->type()))->queue(call, *source, *y);
    down->queue(call, *y, yy.device());
    across->queue(call, *y, xy.device());
    across->queue(call, *x, xx.device());
    for (Target* target : {&xx, &xy, &yy})
        target->commit();
}

void hessianEigenvalues(InputArray hxx, InputArray hxy, InputArray hyy, OutputArray larger,
                        OutputArray smaller, cuda::Stream& stream)
{
    Call call("warpcv::hessianEigenvalues", handleOf(stream));
    Source xx(call, hxx, "hxx");
    Source xy(call, hxy, "hxy");
    Source yy(call, hyy, "hyy");
    xx.requireDepth(kHessianDepths);
    for (const Source* other : {&xy, &yy}) {
        other->requireTypeOf(xx);
        other->requireSizeOf(xx);
    }
    Target first(call, larger, xx->size(), realTypeOf(xx));
    Target second(call, smaller, xx->size(), realTypeOf(xx));
    first.requireApartFrom(second);
    for (Source* source : {&xx, &xy, &yy}) {
        source->keepSameOrApart(first.device());
        source->keepSameOrApart(second.device());
    }
    call.check(launchEigenvalues(
        {viewOf(*xx), viewOf(*xy), viewOf(*yy), viewOf(first.device()), viewOf(second.device())},
        xx->depth(), xx->cols * xx->channels(), xx->rows, call.stream()));
    first.commit();
    second.commit();
}

} // namespace cv::warpcv
