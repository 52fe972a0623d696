// SPDX-License-Identifier: Apache-2.0
// Chooses the nodes that one kernel will do, and which of their results it must store.
#pragma once

#include "runtime/fusion/program.hpp"

namespace cv::warpcv::detail {

/// Why a kernel does not also do a later call.
struct Cut {
    const char* reason = nullptr;
    const char* call = nullptr; ///< The later call, if the reason is about one.
};

struct Group {
    IndexSet members = 0;

    /// For each member, the views that the kernel stores.
    std::array<IndexSet, kMaxIndices> stores;

    /// Members whose results are not needed yet, and will probably never be. They stay in the
    /// program, to be computed again if anything does read them.
    IndexSet postponed = 0;

    /// Whether the first member is computed where the second, a border, reads it.
    bool hasInnerSampler = false;

    Cut cut;
};

/// Returns a group that can run before the rest of the nodes that are `due`. Those are among the
/// nodes that are `pending`, and include any pending node that must run before one of them.
Group nextGroup(const Program& program, IndexSet due, IndexSet pending, bool mayPostpone);

} // namespace cv::warpcv::detail
