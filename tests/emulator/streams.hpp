// SPDX-License-Identifier: Apache-2.0
#pragma once

#include <cuda_runtime_api.h>

namespace emulator {

/// The device on which the stream was created. A built-in stream belongs to the current device.
int deviceOf(cudaStream_t stream);

} // namespace emulator
