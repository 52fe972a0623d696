// SPDX-License-Identifier: Apache-2.0
#pragma once

namespace perf {

constexpr const char* kDoublesFlag = "--doubles";

/// Makes each call once for scripts/count_doubles.py, which runs this under Nsight Compute. It
/// prints "case NAME BYTES" with the call's minimum traffic, and an empty kernel follows the call.
void runCallsToCountDoubles();

} // namespace perf
