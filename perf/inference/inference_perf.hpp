// SPDX-License-Identifier: Apache-2.0
#pragma once

namespace perf {

/// Registers the benchmarks of YUV sources, interpolations, regions and post-processing.
void registerInferenceBenchmarks();

/// Registers sweeps of the antialiasing kernel's tile and the YUV kernel's rows per thread.
void registerInferenceShapeSweep();

} // namespace perf
