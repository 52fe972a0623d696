// SPDX-License-Identifier: Apache-2.0
// Simulates unusual machines. Call these at the start of a process.
#pragma once

namespace load {

/// The device has no memory pools, as on a virtual GPU.
void playNoMemoryPools();

/// The device reports no free memory, though allocations succeed. WSL2 may do that.
void playNoFreeMemory();

/// Two GPUs are reported. The simulated second one can be used only on the emulator.
void playTwoGpus();

} // namespace load
