// SPDX-License-Identifier: Apache-2.0
// The factories of minima and maxima.
#include "filters/factory.hpp"
#include "filters/filter.hpp"
#include "runtime/ranges.hpp"

#include <limits>

namespace cv::warpcv {
namespace {

using namespace detail;
using device::Fold;

std::vector<device::Span> spansOf(const Mat_<uchar>& kernel)
{
    std::vector<device::Span> spans;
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

/// A kernel, and how often to apply it.
class Morphology {
public:
    Morphology(const Factory& factory, InputArray kernel, Point anchor, int iterations)
        : factory_(factory), passes_(kernel.empty() ? iterations : std::max(iterations, 1))
    {
        // Each pass of a kernel that is no rectangle is a launch.
        constexpr int kMostIterations = 32767;
        requireWithin(factory, passes_, 0, kMostIterations, "iterations");
        Mat_<uchar> mask(3, 3, 1);
        if (!kernel.empty())
            factory.checkedKernel(kernel, "kernel").convertTo(mask, CV_8U);
        const Point checked = factory.checkedAnchor(anchor, mask.size());
        const Borders reflected = factory.borders(BORDER_REFLECT_101, Scalar());
        if (cv::countNonZero(mask) == mask.size().area()) {
            // Several passes of a rectangle are one of a larger.
            const Size size = factory.checkedSize(
                {(mask.cols - 1.0) * passes_ + 1, (mask.rows - 1.0) * passes_ + 1},
                "the kernel with its iterations");
            stencil_ = Stencil::separable(
                Fold::Least, size, (kernel.empty() ? Point(1, 1) : checked) * passes_, reflected);
            passes_ = 1;
        } else {
            stencil_ = {Fold::Least, mask.size(), checked, reflected, spansOf(mask)};
        }
        if (stencil_.spans.empty())
            factory.fail(Error::StsBadArg, "kernel has no element that is not 0");
    }

    /// Later passes leave out what is outside the image, as the CPU's do.
    Chain chain(Fold fold) const
    {
        const int type = factory_.srcType();
        Stencil stencil = stencil_;
        stencil.fold = fold;
        Chain chain;
        chain.then(Pass::fastest(stencil, type, CV_MAT_DEPTH(type)));
        if (passes_ == 1)
            return chain;
        // Beyond 32S, a double does not saturate as it is rounded.
        const double far =
            CV_MAT_DEPTH(type) <= CV_32S ? INT_MAX : std::numeric_limits<double>::infinity();
        stencil.borders =
            factory_.borders(BORDER_CONSTANT, Scalar::all(fold == Fold::Least ? far : -far - 1));
        return chain.then(Pass::fastest(stencil, type, CV_MAT_DEPTH(type)), passes_ - 1);
    }

private:
    const Factory& factory_;
    int passes_;
    Stencil stencil_{};
};

Ptr<Filter> boxExtreme(const Factory& factory, Fold fold, Size ksize, Point anchor,
                       const Borders& borders)
{
    const Size size = factory.checkedSize(ksize, "ksize");
    return filterOf(Stencil::separable(fold, size, factory.checkedAnchor(anchor, size), borders),
                    factory.srcType(), factory.dstDepth());
}

} // namespace

Ptr<Filter> createMorphologyFilter(int op, int srcType, InputArray kernel, Point anchor,
                                   int iterations)
{
    const Factory factory("warpcv::createMorphologyFilter", srcType);
    const Morphology morphology(factory, kernel, anchor, iterations);
    const Chain erosion = morphology.chain(Fold::Least);
    const Chain dilation = morphology.chain(Fold::Greatest);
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
    return boxExtreme(factory, Fold::Greatest, ksize, anchor,
                      factory.borders(borderMode, borderVal));
}

Ptr<Filter> createBoxMinFilter(int srcType, Size ksize, Point anchor, int borderMode,
                               Scalar borderVal)
{
    const Factory factory("warpcv::createBoxMinFilter", srcType);
    return boxExtreme(factory, Fold::Least, ksize, anchor, factory.borders(borderMode, borderVal));
}

} // namespace cv::warpcv
