// SPDX-License-Identifier: Apache-2.0
#pragma once

namespace perf {

/// blob/<variant>/<workload>/<warpcv, stock, swapped or floor>
void registerBlobBenchmarks();

/// blob/<variant>/<workload>/<shapeName()>, for tuning.
/// A staged shape whose tile does not fit in shared memory runs direct.
void registerBlobShapeSweep();

} // namespace perf
