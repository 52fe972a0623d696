// SPDX-License-Identifier: Apache-2.0
#pragma once

namespace perf {

/// mirror/<family>/<call>-<type>-<size>/<warpcv, stock, floor or host>
void registerMirrorBenchmarks();

/// As registerBlobShapeSweep(), for the resampling calls.
void registerMirrorShapeSweep();

} // namespace perf
