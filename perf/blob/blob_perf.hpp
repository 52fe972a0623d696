// SPDX-License-Identifier: Apache-2.0
#pragma once

namespace perf {

/// blob/<variant>/<workload>/<warpcv, stock, floor or overlapped_floor>
void registerBlobBenchmarks();

/// blob/<variant>/<workload>/<block width>x<block height>x<rows a thread>, for tuning the planner.
void registerBlobShapeSweep();

} // namespace perf
