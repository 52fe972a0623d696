// SPDX-License-Identifier: Apache-2.0
// The factories of the morphology filters, and of the box minimum and maximum filters.
#include "filters/factory.hpp"
#include "filters/filter.hpp"
#include "runtime/scalar_checks.hpp"

#include <limits>

namespace cv::warpcv {
namespace {

using namespace detail;
using device::StencilOp;

std::vector<device::TapSpan> spansOf(const Mat_<uchar>& kernel)
{
    std::vector<device::TapSpan> spans;
    for (int y = 0; y < kernel.rows; ++y) {
        for (int x = 0; x < kernel.cols; ++x) {
            if (kernel(y, x) == 0)
                continue;
            if (x == 0 || kernel(y, x - 1) == 0)
                spans.push_back({y, x, 0});
            ++spans.back().length;
        }
    }
    return spans;
}

/// A structuring element, and how many times to apply it.
class Morphology {
public:
    Morphology(const Factory& factory, InputArray kernel, Point anchor, int iterations)
        : factory_(factory), passes_(kernel.empty() ? iterations : std::max(iterations, 1))
    {
        // Unless the kernel is a full rectangle, each iteration is a launch.
        constexpr int kMaxIterations = 32767;
        requireWithin(factory, passes_, 0, kMaxIterations, "iterations");
        Mat_<uchar> mask(3, 3, 1);
        if (!kernel.empty())
            factory.checkedKernel(kernel, "kernel").convertTo(mask, CV_8U);
        const Point checked = factory.checkedAnchor(anchor, mask.size());
        const Borders reflected = factory.borders(BORDER_REFLECT_101, Scalar());
        if (cv::countNonZero(mask) == mask.size().area()) {
            // Several iterations of a rectangle equal one pass of a larger rectangle.
            const Size size = factory.checkedSize(
                {(mask.cols - 1.0) * passes_ + 1, (mask.rows - 1.0) * passes_ + 1},
                "the kernel with its iterations");
            stencil_ =
                Stencil::separable(StencilOp::Minimum, size,
                                   (kernel.empty() ? Point(1, 1) : checked) * passes_, reflected);
            passes_ = 1;
        } else {
            stencil_ = {StencilOp::Minimum, mask.size(), checked, reflected, spansOf(mask)};
        }
        if (stencil_.spans.empty())
            factory.fail(Error::StsBadArg, "kernel has no element that is not 0");
    }

    /// Passes after the first ignore pixels outside the image, as on the CPU.
    Chain chain(StencilOp op) const
    {
        const int type = factory_.srcType();
        Stencil stencil = stencil_;
        stencil.op = op;
        Chain chain;
        chain.then(Pass::fastest(stencil, type, CV_MAT_DEPTH(type)));
        if (passes_ == 1)
            return chain;
        // The border must never win. An integer depth saturates INT_MAX, but a float needs
        // infinity.
        const double far =
            CV_MAT_DEPTH(type) <= CV_32S ? INT_MAX : std::numeric_limits<double>::infinity();
        stencil.borders = factory_.borders(BORDER_CONSTANT,
                                           Scalar::all(op == StencilOp::Minimum ? far : -far - 1));
        return chain.then(Pass::fastest(stencil, type, CV_MAT_DEPTH(type)), passes_ - 1);
    }

private:
    const Factory& factory_;
    int passes_;
    Stencil stencil_{};
};

Ptr<Filter> boxExtreme(const Factory& factory, StencilOp op, Size ksize, Point anchor,
                       const Borders& borders)
{
    const Size size = factory.checkedSize(ksize, "ksize");
    return filterOf(Stencil::separable(op, size, factory.checkedAnchor(anchor, size), borders),
                    factory.srcType(), factory.dstDepth());
}

} // namespace

Ptr<Filter> createMorphologyFilter(int op, int srcType, InputArray kernel, Point anchor,
                                   int iterations)
{
    const Factory factory("warpcv::createMorphologyFilter", srcType);
    const Morphology morphology(factory, kernel, anchor, iterations);
    const Chain erosion = morphology.chain(StencilOp::Minimum);
    const Chain dilation = morphology.chain(StencilOp::Maximum);
    switch (op) {
    case MORPH_ERODE:
        return filterOf(erosion, srcType);
    case MORPH_DILATE:
        return filterOf(dilation, srcType);
    case MORPH_OPEN:
        return filterOf(Chain(erosion).then(dilation), srcType);
    case MORPH_CLOSE:
        return filterOf(Chain(dilation).then(erosion), srcType);
    case MORPH_GRADIENT:
        return differenceOf(dilation, erosion, srcType);
    case MORPH_TOPHAT:
        return differenceOf({}, Chain(erosion).then(dilation), srcType);
    case MORPH_BLACKHAT:
        return differenceOf(Chain(dilation).then(erosion), {}, srcType);
    default:
        factory.fail(Error::StsBadFlag,
                     cv::format("op is %d; it must be MORPH_ERODE, DILATE, OPEN, CLOSE, GRADIENT, "
                                "TOPHAT or BLACKHAT",
                                op));
    }
}

Ptr<Filter> createBoxMaxFilter(int srcType, Size ksize, Point anchor, int borderMode,
                               Scalar borderVal)
{
    const Factory factory("warpcv::createBoxMaxFilter", srcType);
    return boxExtreme(factory, StencilOp::Maximum, ksize, anchor,
                      factory.borders(borderMode, borderVal));
}

Ptr<Filter> createBoxMinFilter(int srcType, Size ksize, Point anchor, int borderMode,
                               Scalar borderVal)
{
    const Factory factory("warpcv::createBoxMinFilter", srcType);
    return boxExtreme(factory, StencilOp::Minimum, ksize, anchor,
                      factory.borders(borderMode, borderVal));
}

} // namespace cv::warpcv
