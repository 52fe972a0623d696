// SPDX-License-Identifier: Apache-2.0
#pragma once

namespace perf {

/// YUV sources, filters, regions and the calls on a network's output.
void registerInferenceBenchmarks();

/// The antialiasing kernel's tiles, and the YUV kernel's rows for each thread.
void registerInferenceShapeSweep();

} // namespace perf
