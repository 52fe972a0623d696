// SPDX-License-Identifier: Apache-2.0
#pragma once

namespace perf {

/// Registers `dropin/<family>/<call>-<type>-<size>/<subject>`. The subject is `warpcv`, `stock`
/// (cv::cuda), `floor`, `host`, `default_stream`, `unaligned`, `stock_unaligned` or `tenfold`.
void registerDropinBenchmarks();

/// As registerBlobShapeSweep(), for the resampling calls.
void registerDropinShapeSweep();

} // namespace perf
