// SPDX-License-Identifier: Apache-2.0
// The emulator as tests see it.
//
// It implements the CUDA runtime on host memory, and runs each launch to completion before
// returning. So it tests a kernel's logic, but not its speed, races between blocks or stream order.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>

namespace emulator {

struct Counters {
    std::atomic<int> launches{0};
    std::atomic<int> allocations{0};
    std::atomic<int> copies{0};
    std::atomic<int> compilations{0};
    std::atomic<int> streamWaits{0}; ///< Includes event waits and blocking copies.
    std::atomic<int> deviceWaits{0}; ///< Includes cudaFree.
};

/// Totals since the program started.
Counters& counters();

/// Runs blocks and threads last to first, which exposes a missing barrier.
void setReverseOrder(bool reverse);

/// Ways in which a real machine may differ from the usual one.
struct Quirks {
    std::atomic<bool> noMemoryPools{false};       ///< As on a virtual GPU.
    std::atomic<bool> reportsNoFreeMemory{false}; ///< As WSL2 may, though allocations succeed.
    std::atomic<bool> noConcurrentManagedAccess{false}; ///< As on Jetson.
    std::atomic<bool> secondDevice{false};
    /// As under a profiler. It also ends the callbacks of an earlier subscriber.
    std::atomic<bool> cuptiIsTaken{false};
    /// Whether a kernel's source must also pass the real NVRTC, which needs no GPU.
    std::atomic<bool> checksWithNvrtc{false};
    std::atomic<bool> compilerFails{false};
    /// For programs whose allocator reuses memory unseen, which would leave the limits in place.
    std::atomic<bool> ignoresConfinement{false};
    std::atomic<size_t> memoryLimit{
        SIZE_MAX}; ///< For all allocations together. It may change later.
};

/// Set these before the program's first WarpCV call.
Quirks& quirks();

/// From now on, a kernel that touches this allocation outside these rows faults.
void confineAccess(const void* firstRow, size_t rowBytes, size_t rows, size_t step);

} // namespace emulator
