// SPDX-License-Identifier: Apache-2.0
#include "filters/factory.hpp"

#include "arguments/element_images.hpp"

#include <cfloat>

namespace cv::warpcv::detail {
namespace {

/// This limit keeps a kernel's area within an int.
constexpr int kMaxSide = 32767;

/// This limit keeps the bytes of a stencil's table within an int.
constexpr size_t kMaxKernelElements = size_t{1} << 24;

} // namespace

Factory::Factory(const char* name, int srcType, int dstType)
    : Caller(name), srcType_(srcType), dstDepth_(chosenDepth(*this, dstType, srcType, "dstType"))
{
    if (srcType != CV_MAT_TYPE(srcType) || !isAmong(CV_MAT_DEPTH(srcType), kEveryDepth) ||
        !isAmong(CV_MAT_CN(srcType), kUpToFourChannels))
        fail(Error::StsUnsupportedFormat, cv::format("srcType is %s; it must have 1 to 4 channels",
                                                     typeToString(srcType).c_str()));
}

Size Factory::checkedSize(Size2d size, const char* name) const
{
    if (size.empty() || std::max(size.width, size.height) > kMaxSide)
        fail(Error::StsBadSize, cv::format("%s is %.0fx%.0f; its sides must be from 1 to %d", name,
                                           size.width, size.height, kMaxSide));
    return size;
}

Point Factory::checkedAnchor(Point anchor, Size size) const
{
    const Point chosen(anchor.x < 0 ? size.width / 2 : anchor.x,
                       anchor.y < 0 ? size.height / 2 : anchor.y);
    if (chosen.x >= size.width || chosen.y >= size.height)
        fail(Error::StsOutOfRange,
             cv::format("anchor is (%d, %d); it must be -1, or inside the kernel of %dx%d",
                        anchor.x, anchor.y, size.width, size.height));
    return chosen;
}

Borders Factory::borders(int borderMode, const Scalar& borderVal) const
{
    Borders rounded = unroundedBorders(borderMode, borderVal);
    for (double& constant : rounded.constant.val)
        constant = nearestElement(constant, CV_MAT_DEPTH(srcType_));
    return rounded;
}

Borders Factory::unroundedBorders(int borderMode, const Scalar& borderVal) const
{
    const device::Border border = checkedBorder(*this, borderMode, "borderMode");
    return {border, border, borderVal};
}

Borders Factory::borders(int rowBorderMode, int columnBorderMode) const
{
    const device::Border across = checkedBorder(*this, rowBorderMode, "rowBorderMode");
    return {across,
            columnBorderMode < 0 ? across
                                 : checkedBorder(*this, columnBorderMode, "columnBorderMode"),
            {}};
}

Mat_<double> Factory::checkedKernel(InputArray kernel, const char* name) const
{
    Mat_<double> values;
    if (kernel.empty())
        return values;
    if (!(isHostImage(kernel) || isHostNumbers(kernel)) || kernel.channels() != 1 ||
        kernel.dims() > 2 || kernel.total() > kMaxKernelElements)
        fail(Error::StsBadArg,
             cv::format("%s must be a host matrix of one channel and at most 2^24 elements", name));
    checkedSize(kernel.size(), name);
    kernel.getMat().convertTo(values, CV_64F);
    if (!checkRange(values, true, nullptr, -FLT_MAX, FLT_MAX))
        fail(Error::StsOutOfRange, cv::format("%s must hold finite floats", name));
    return values;
}

} // namespace cv::warpcv::detail
