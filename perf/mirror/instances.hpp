// SPDX-License-Identifier: Apache-2.0
// A case on one type and size, with its buffers.
#pragma once

#include "mirror/cases.hpp"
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
    MirrorCase work;
    int type;
    cv::Size size;
    Layout layout = Layout::Whole;

    /// mirror/<family>/<call>-<type>-<size>/
    std::string prefix() const;

    /// The inputs, and an empty output. No WarpCV call is made, unless the case needs maps.
    Operands inputs() const;

    Subject subject(const MirrorCase::Call& call,
                    const cv::warpcv::detail::Overrides& overrides = {}) const;

    /// Reads as many bytes as the inputs have, from one stretch of noise.
    Subject floor() const;
};

std::vector<Instance> instances(const std::vector<MirrorCase>& cases);

} // namespace perf
