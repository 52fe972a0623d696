// SPDX-License-Identifier: Apache-2.0
#pragma once

#include <cuda_runtime_api.h>

namespace emulator {

/// On which it was created. A built-in stream is the current device's.
int deviceOf(cudaStream_t stream);

} // namespace emulator
