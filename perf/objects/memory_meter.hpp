// SPDX-License-Identifier: Apache-2.0
#pragma once

#include "support/timing.hpp"

namespace perf {

/// The most memory that a new subject has in GpuMats during its first call, outputs included.
size_t peakGpuMatBytes(const std::function<Subject()>& prepare);

} // namespace perf
