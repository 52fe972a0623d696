// SPDX-License-Identifier: Apache-2.0
// Makes the machine seem to be another kind. Each is for the start of a process.
#pragma once

namespace load {

/// As a share of a virtual GPU has none.
void playNoMemoryPools();

/// As WSL2 may, while allocations succeed.
void playNoFreeMemory();

/// Only on the emulator can the second GPU be used.
void playTwoGpus();

} // namespace load
