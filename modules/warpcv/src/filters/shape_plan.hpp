// SPDX-License-Identifier: Apache-2.0
#pragma once

#include "filters/shape_args.hpp"
#include "filters/stencil.hpp"
#include "runtime/call.hpp"

namespace cv::warpcv::detail {

/// The steps by which shapes.cu computes a minimum or maximum under a stencil's spans.
class ShapePlan {
public:
    ShapePlan(const Stencil& stencil, int srcType);

    void queue(const Call& call, const device::Neighbourhood& around) const;

private:
    void addPiece(const Mat_<uchar>& mask, Rect piece);

    device::StencilOp op_;
    int pixelBytes_;
    Size piece_;
    std::vector<device::ShapeStep> steps_;
};

} // namespace cv::warpcv::detail
