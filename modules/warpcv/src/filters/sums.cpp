// SPDX-License-Identifier: Apache-2.0
// The factories of the linear filters: correlations, derivatives, Gaussians, boxes and sums.
#include "arguments/element_images.hpp"
#include "filters/factory.hpp"
#include "filters/filter.hpp"

namespace cv::warpcv {
namespace {

using namespace detail;
using device::StencilOp;

Ptr<Filter> correlation(const Factory& factory, InputArray kernel, Point anchor,
                        const Borders& borders)
{
    const Mat_<double> weights = factory.checkedKernel(kernel, "kernel");
    const Size size = factory.checkedSize(weights.size(), "kernel");
    Stencil stencil{StencilOp::Weighted, size, factory.checkedAnchor(anchor, size), borders, {}};
    for (int row = 0; row < size.height; ++row)
        stencil.spans.push_back({row, 0, size.width});
    stencil.weights.assign(weights.begin(), weights.end());
    stencil.weights.push_back(1);
    return filterOf(stencil, factory.srcType(), factory.dstDepth());
}

Ptr<Filter> separableCorrelation(const Factory& factory, InputArray rowKernel,
                                 InputArray columnKernel, Point anchor, const Borders& borders)
{
    std::vector<double> weights;
    const auto append = [&](InputArray kernel, const char* name, int& anchorOnAxis) {
        Mat_<double> taps = factory.checkedKernel(kernel, name);
        if (taps.empty()) {
            taps = Mat_<double>(1, 1, 1.0);
            anchorOnAxis = 0;
        }
        weights.insert(weights.end(), taps.begin(), taps.end());
        return static_cast<double>(taps.total());
    };
    const Size2d sides{append(rowKernel, "rowKernel", anchor.x),
                       append(columnKernel, "columnKernel", anchor.y)};
    const Size size = factory.checkedSize(sides, "the kernel");
    Stencil stencil =
        Stencil::separable(StencilOp::Weighted, size, factory.checkedAnchor(anchor, size), borders);
    stencil.weights = weights;
    return filterOf(stencil, factory.srcType(), factory.dstDepth());
}

/// The depth in which coefficients are generated: float unless an image is 64F, as in cv::cuda.
int kernelDepth(const Factory& factory)
{
    return CV_MAT_DEPTH(factory.srcType()) == CV_64F || factory.dstDepth() == CV_64F ? CV_64F
                                                                                     : CV_32F;
}

void checkAperture(const Factory& factory, int ksize)
{
    if (ksize < 1 || ksize > 31 || ksize % 2 == 0)
        factory.fail(Error::StsOutOfRange,
                     cv::format("ksize is %d; it must be odd, from 1 to 31", ksize));
}

/// A `ksize` that is not positive means Scharr's kernels.
Ptr<Filter> derivative(const Factory& factory, int dx, int dy, int ksize, bool normalize,
                       double scale, const Borders& borders)
{
    requireFinite(factory, scale, "scale");
    const bool isScharr = ksize <= 0;
    if (!isScharr)
        checkAperture(factory, ksize);
    const int highest = isScharr ? 1 : std::max(ksize, 3) - 1;
    if (std::min(dx, dy) < 0 || !(std::max(dx, dy) > 0 && std::max(dx, dy) <= highest) ||
        (isScharr && dx == dy))
        factory.fail(Error::StsOutOfRange,
                     cv::format("dx and dy are %d and %d; they must be from 0 to %d, and %s", dx,
                                dy, highest, isScharr ? "add up to 1" : "not both 0"));
    Mat across;
    Mat down;
    getDerivKernels(across, down, dx, dy, ksize, normalize, kernelDepth(factory));
    (dx == 0 ? across : down) *= scale;
    return separableCorrelation(factory, across, down, {-1, -1}, borders);
}

Ptr<Filter> plainSum(const Factory& factory, Size ksize, Point anchor, const Borders& borders,
                     bool averages)
{
    const Size size = factory.checkedSize(ksize, "ksize");
    Stencil stencil =
        Stencil::separable(StencilOp::Sum, size, factory.checkedAnchor(anchor, size), borders);
    stencil.scale = averages ? 1.0 / size.area() : 1;
    return filterOf(stencil, factory.srcType(), factory.dstDepth());
}

} // namespace

Ptr<Filter> createLinearFilter(int srcType, int dstType, InputArray kernel, Point anchor,
                               int borderMode, Scalar borderVal)
{
    const Factory factory("warpcv::createLinearFilter", srcType, dstType);
    return correlation(factory, kernel, anchor, factory.unroundedBorders(borderMode, borderVal));
}

Ptr<Filter> createLaplacianFilter(int srcType, int dstType, int ksize, double scale, int borderMode,
                                  Scalar borderVal)
{
    const Factory factory("warpcv::createLaplacianFilter", srcType, dstType);
    checkAperture(factory, ksize);
    requireFinite(factory, scale, "scale");
    Mat curvature;
    Mat smoothing;
    getDerivKernels(curvature, smoothing, 2, 0, ksize, false, CV_64F);
    if (ksize == 1)
        smoothing = Mat(Vec3d(0, 1, 0));
    const Mat across = smoothing * curvature.t();
    return correlation(factory, Mat((across + across.t()) * scale), {-1, -1},
                       factory.unroundedBorders(borderMode, borderVal));
}

Ptr<Filter> createSeparableLinearFilter(int srcType, int dstType, InputArray rowKernel,
                                        InputArray columnKernel, Point anchor, int rowBorderMode,
                                        int columnBorderMode)
{
    const Factory factory("warpcv::createSeparableLinearFilter", srcType, dstType);
    return separableCorrelation(factory, rowKernel, columnKernel, anchor,
                                factory.borders(rowBorderMode, columnBorderMode));
}

Ptr<Filter> createDerivFilter(int srcType, int dstType, int dx, int dy, int ksize, bool normalize,
                              double scale, int rowBorderMode, int columnBorderMode)
{
    const Factory factory("warpcv::createDerivFilter", srcType, dstType);
    return derivative(factory, dx, dy, ksize, normalize, scale,
                      factory.borders(rowBorderMode, columnBorderMode));
}

Ptr<Filter> createSobelFilter(int srcType, int dstType, int dx, int dy, int ksize, double scale,
                              int rowBorderMode, int columnBorderMode)
{
    const Factory factory("warpcv::createSobelFilter", srcType, dstType);
    return derivative(factory, dx, dy, ksize, false, scale,
                      factory.borders(rowBorderMode, columnBorderMode));
}

Ptr<Filter> createScharrFilter(int srcType, int dstType, int dx, int dy, double scale,
                               int rowBorderMode, int columnBorderMode)
{
    const Factory factory("warpcv::createScharrFilter", srcType, dstType);
    return derivative(factory, dx, dy, FILTER_SCHARR, false, scale,
                      factory.borders(rowBorderMode, columnBorderMode));
}

Ptr<Filter> createGaussianFilter(int srcType, int dstType, Size ksize, double sigma1, double sigma2,
                                 int rowBorderMode, int columnBorderMode)
{
    const Factory factory("warpcv::createGaussianFilter", srcType, dstType);
    requireFinite(factory, sigma1, "sigma1");
    requireFinite(factory, sigma2, "sigma2");
    const Vec2d sigma(std::max(sigma1, 0.0), sigma2 > 0 ? sigma2 : std::max(sigma1, 0.0));
    const auto sideFor = [&](int side, double deviation) {
        const double sigmas = CV_MAT_DEPTH(srcType) == CV_8U ? 3 : 4;
        return side > 0 || deviation == 0
                   ? side
                   : 2 * std::floor(std::rint(deviation * sigmas * 2 + 1) / 2) + 1;
    };
    const Size size = factory.checkedSize(
        {sideFor(ksize.width, sigma[0]), sideFor(ksize.height, sigma[1])}, "ksize");
    if (size.width % 2 == 0 || size.height % 2 == 0)
        factory.fail(Error::StsBadSize,
                     cv::format("ksize is %dx%d; its sides must be odd", size.width, size.height));
    return separableCorrelation(factory,
                                getGaussianKernel(size.width, sigma[0], kernelDepth(factory)),
                                getGaussianKernel(size.height, sigma[1], kernelDepth(factory)),
                                {-1, -1}, factory.borders(rowBorderMode, columnBorderMode));
}

Ptr<Filter> createBoxFilter(int srcType, int dstType, Size ksize, Point anchor, int borderMode,
                            Scalar borderVal)
{
    const Factory factory("warpcv::createBoxFilter", srcType, dstType);
    return plainSum(factory, ksize, anchor, factory.borders(borderMode, borderVal), true);
}

Ptr<Filter> createRowSumFilter(int srcType, int dstType, int ksize, int anchor, int borderMode,
                               Scalar borderVal)
{
    const Factory factory("warpcv::createRowSumFilter", srcType, dstType);
    return plainSum(factory, {ksize, 1}, {anchor, 0}, factory.borders(borderMode, borderVal),
                    false);
}

Ptr<Filter> createColumnSumFilter(int srcType, int dstType, int ksize, int anchor, int borderMode,
                                  Scalar borderVal)
{
    const Factory factory("warpcv::createColumnSumFilter", srcType, dstType);
    return plainSum(factory, {1, ksize}, {0, anchor}, factory.borders(borderMode, borderVal),
                    false);
}

} // namespace cv::warpcv
