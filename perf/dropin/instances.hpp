// SPDX-License-Identifier: Apache-2.0
// A case on one type and size, with its buffers.
#pragma once

#include "dropin/cases.hpp"
#include "runtime/overrides.hpp"
#include "support/timing.hpp"

namespace perf {

/// How an instance's images lie in memory.
enum class Layout {
    Whole,
    Unaligned, ///< Every operand is a ROI that starts one pixel into its rows.
    Tenfold    ///< Ten copies of the picture, two across and five down.
};

struct Instance {
    DropinCase work;
    int type;
    cv::Size size;
    Layout layout = Layout::Whole;

    /// Returns `dropin/<family>/<call>-<type>-<size>/`.
    std::string prefix() const;

    /// The inputs, and an empty output. No WarpCV call is made, unless the case needs maps.
    Operands inputs() const;

    Subject subject(const DropinCase::Call& call,
                    const cv::warpcv::detail::Overrides& overrides = {}) const;

    /// The floor reads as many bytes as the inputs have, from one contiguous buffer of noise.
    Subject floor() const;
};

std::vector<Instance> instances(const std::vector<DropinCase>& cases);

} // namespace perf
