// SPDX-License-Identifier: Apache-2.0
#pragma once

#include "device/skeletons/stencil_args.hpp"

#include <opencv2/core.hpp>

#include <vector>

namespace cv::warpcv::detail {

struct Borders {
    device::Border across, down;
    Scalar constant;
};

/// What one pass of a filter computes, in the terms of device::StencilJob.
struct Stencil {
    device::StencilOp op;
    Size size;
    Point anchor;
    Borders borders;
    std::vector<device::TapSpan> spans;
    int layers = 1;
    std::vector<double> weights{};
    double scale = 1;

    /// A full rectangle, reduced one axis at a time.
    static Stencil separable(device::StencilOp op, Size size, Point anchor, const Borders& borders)
    {
        return {op, size, anchor, borders, {{0, 0, size.width}}, size.height};
    }

    bool isSeparable() const
    {
        return spans.size() == 1 && spans[0].length == size.width && layers == size.height;
    }
};

} // namespace cv::warpcv::detail
