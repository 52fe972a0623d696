// SPDX-License-Identifier: Apache-2.0
// The floor of a call: the time of a kernel that only moves the bytes that it reads and writes.
#pragma once

#include "support/reference_kernels.hpp"
#include "support/timing.hpp"

namespace perf {

/// Times a copy of that traffic in each launch shape, and returns the fastest.
Subject floorFor(const std::function<Traffic(size_t turn)>& traffic,
                 int callsPerSample = Effort().callsPerSample);

} // namespace perf
