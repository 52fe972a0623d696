// SPDX-License-Identifier: Apache-2.0
#include "emulator/emulator.hpp"
#include "load/quirks.hpp"

void load::playNoMemoryPools()
{
    emulator::quirks().noMemoryPools = true;
}

void load::playNoFreeMemory()
{
    emulator::quirks().reportsNoFreeMemory = true;
}

void load::playTwoGpus()
{
    emulator::quirks().secondDevice = true;
}
