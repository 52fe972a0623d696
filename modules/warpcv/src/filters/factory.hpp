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

    /// Returns the anchor, with a negative coordinate replaced by the kernel's centre.
    Point checkedAnchor(Point anchor, Size size) const;

    /// Rounds and saturates the constant to the source's depth.
    Borders borders(int borderMode, const Scalar& borderVal) const;

    /// As in cv::cuda's linear filters, the constant may be any number.
    Borders unroundedBorders(int borderMode, const Scalar& borderVal) const;

    /// Takes a mode for each axis. A constant border is 0.
    Borders borders(int rowBorderMode, int columnBorderMode) const;

    /// Returns the kernel as a continuous matrix of finite values, which may be empty.
    Mat_<double> checkedKernel(InputArray kernel, const char* name) const;

private:
    int srcType_, dstDepth_;
};

} // namespace cv::warpcv::detail
