// SPDX-License-Identifier: Apache-2.0
#pragma once

namespace perf {

/// mirror/<family>/<call>-<type>-<size>/<subject>, which is warpcv, stock, floor, host,
/// default_stream, unaligned, stock_unaligned or tenfold.
void registerMirrorBenchmarks();

/// As registerBlobShapeSweep(), for the resampling calls.
void registerMirrorShapeSweep();

} // namespace perf
