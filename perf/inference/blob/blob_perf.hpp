// SPDX-License-Identifier: Apache-2.0
#pragma once

namespace perf {

/// Registers `blob/<variant>/<workload>/<warpcv, stock, swapped or floor>`.
void registerBlobBenchmarks();

/// Registers `blob/<variant>/<workload>/<shapeName()>`, for tuning. A staged shape whose tile does
/// not fit in shared memory runs the direct kernel.
void registerBlobShapeSweep();

} // namespace perf
