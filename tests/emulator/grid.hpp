// SPDX-License-Identifier: Apache-2.0
// Runs the threads of a launch.
#pragma once

#include <cuda_runtime_api.h>

#include <cstdint>
#include <functional>

// CUDA's built-in variables, set for the thread that is running.
extern uint3 threadIdx;
extern uint3 blockIdx;
extern dim3 blockDim;
extern dim3 gridDim;

namespace emulator {

constexpr unsigned kWarpLanes = 32;

/// Runs `kernel` for every thread. A fault is printed, ends the launch and is returned.
cudaError_t runGrid(const cudaLaunchConfig_t& config, const std::function<void()>& kernel);

// The functions below act on behalf of the running thread.

/// Waits for the whole block at source line `site`. Returns how many threads voted true.
int blockBarrier(int site, bool vote);

unsigned laneIndex();

/// Waits for the lanes in `mask`, and returns the `value` that `sourceLane` gave.
uint64_t exchangeInWarp(unsigned mask, uint64_t value, unsigned sourceLane);

/// A ballot: returns a bit for each lane in `mask` that voted true.
unsigned voteInWarp(unsigned mask, bool vote);

/// Until a thread has called this, any access that it makes to global memory is a fault. On a GPU,
/// with programmatic dependent launch, that access could race with the previous kernel.
void noteWaitForPreviousKernel();

void checkGlobalAccess(const void* address, size_t bytes);

/// Checks only that the thread has waited, and only if the address is in global memory. An atomic's
/// address may be in shared memory.
void checkWaitIfGlobal(const void* address);

} // namespace emulator
