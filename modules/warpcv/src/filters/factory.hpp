// SPDX-License-Identifier: Apache-2.0
// Checks of the arguments that the factories share.
#pragma once

#include "filters/stencil.hpp"
#include "runtime/call.hpp"

namespace cv::warpcv::detail {

class Factory : public Caller {
public:
    Factory(const char* name, int srcType, int dstType = -1);

    int srcType() const { return srcType_; }
    int dstDepth() const { return dstDepth_; }

    Size checkedSize(Size2d size, const char* name) const;

    /// With -1 replaced by the middle.
    Point checkedAnchor(Point anchor, Size size) const;

    /// The constant is one that the source could hold.
    Borders borders(int borderMode, const Scalar& borderVal) const;

    /// As in cv::cuda's linear filters, the constant may be any number.
    Borders unroundedBorders(int borderMode, const Scalar& borderVal) const;

    /// A constant is 0.
    Borders borders(int rowBorderMode, int columnBorderMode) const;

    /// Continuous, finite, and perhaps empty.
    Mat_<double> checkedKernel(InputArray kernel, const char* name) const;

private:
    int srcType_, dstDepth_;
};

} // namespace cv::warpcv::detail
