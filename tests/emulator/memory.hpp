// SPDX-License-Identifier: Apache-2.0
// The emulated device's allocations, and which of their bytes a kernel may touch.
#pragma once

#include <cstddef>
#include <mutex>

namespace emulator {

constexpr size_t kDeviceMemoryBytes = size_t{16} << 30;

/// What new memory, global or shared, is filled with.
constexpr unsigned char kPoison = 0xA5;

/// Held by each runtime call, and so throughout a kernel.
std::recursive_mutex& deviceMutex();

/// Rows of `step` bytes, of which kernels may touch the first `rowBytes`. Null if there is no room.
void* allocate(size_t rowBytes, size_t rows, size_t step);

/// False if `data` is not the start of an allocation.
bool release(void* data);

/// As a wait does: each memory pool gives back what is above its threshold and not in use.
void shrinkPools();

bool isInsideAllocation(const void* address, size_t bytes);

bool isAccessibleToKernels(const void* address, size_t bytes);

} // namespace emulator
