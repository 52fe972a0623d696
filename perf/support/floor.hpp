// SPDX-License-Identifier: Apache-2.0
// What nothing can be much faster than.
#pragma once

#include "support/reference_kernels.hpp"
#include "support/timing.hpp"

namespace perf {

/// One launch that only moves the bytes, in whichever of its shapes proves fastest.
Subject floorFor(const std::function<Traffic(size_t turn)>& traffic);

} // namespace perf
