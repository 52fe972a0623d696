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

/// Allocates rows of `step` bytes, of which kernels may touch the first `rowBytes`. Returns null if
/// memory runs out.
void* allocate(size_t rowBytes, size_t rows, size_t step);

/// What is left of Quirks::memoryLimit.
size_t freeBytes();

/// Returns false if `data` is not the start of an allocation.
bool release(void* data);

/// Makes each memory pool release the unused memory above its threshold, as synchronising does.
void shrinkPools();

bool isInsideAllocation(const void* address, size_t bytes);

bool isAccessibleToKernels(const void* address, size_t bytes);

} // namespace emulator
