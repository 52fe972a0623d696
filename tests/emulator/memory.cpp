// SPDX-License-Identifier: Apache-2.0
#include "emulator/memory.hpp"

#include "emulator/emulator.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <map>
#include <stdexcept>

namespace emulator {
namespace {

constexpr size_t kAlignment = 256;

/// Only this much is poisoned, so that a huge, sparsely used allocation costs little real memory.
constexpr size_t kMaxPoisonedBytes = size_t{64} << 20;

struct Allocation {
    uintptr_t begin = 0;
    size_t bytes = 0;

    // The part that kernels may access.
    uintptr_t firstRow = 0;
    size_t rowBytes = 0;
    size_t rows = 0;
    size_t step = 0;

    bool holds(uintptr_t address) const { return address - begin < bytes; }
};

struct Heap {
    std::map<uintptr_t, Allocation> allocations;
    size_t usedBytes = 0;

    /// Caches the last two lookups, since a kernel alternates between its input and its output.
    std::array<Allocation*, 2> recent{};

    Allocation* find(uintptr_t address)
    {
        for (Allocation* allocation : recent) {
            if (allocation != nullptr && allocation->holds(address))
                return allocation;
        }
        auto next = allocations.upper_bound(address);
        if (next == allocations.begin() || !(--next)->second.holds(address))
            return nullptr;
        recent = {&next->second, recent[0]};
        return recent[0];
    }
};

/// Never destroyed: OpenCV frees device memory from its own static destructors.
Heap& heap()
{
    static auto* const instance = new Heap;
    return *instance;
}

uintptr_t numeric(const void* address)
{
    return reinterpret_cast<uintptr_t>(address);
}

} // namespace

std::recursive_mutex& deviceMutex()
{
    static auto* const mutex = new std::recursive_mutex;
    return *mutex;
}

void* allocate(size_t rowBytes, size_t rows, size_t step)
{
    const std::lock_guard lock(deviceMutex());
    void* data = nullptr;
    if (step > std::min(kDeviceMemoryBytes, freeBytes()) / rows ||
        posix_memalign(&data, kAlignment, rows * step) != 0)
        return nullptr;
    std::memset(data, kPoison, std::min(rows * step, kMaxPoisonedBytes));
    const uintptr_t begin = numeric(data);
    heap().allocations[begin] = {begin, rows * step, begin, rowBytes, rows, step};
    heap().usedBytes += rows * step;
    return data;
}

size_t freeBytes()
{
    const std::lock_guard lock(deviceMutex());
    const size_t limit = quirks().memoryLimit;
    return limit - std::min(limit, heap().usedBytes);
}

bool release(void* data)
{
    const std::lock_guard lock(deviceMutex());
    heap().recent = {};
    const auto released = heap().allocations.extract(numeric(data));
    if (released.empty())
        return false;
    heap().usedBytes -= released.mapped().bytes;
    std::free(data);
    return true;
}

bool isInsideAllocation(const void* address, size_t bytes)
{
    const std::lock_guard lock(deviceMutex());
    const Allocation* allocation = heap().find(numeric(address));
    return allocation != nullptr && allocation->holds(numeric(address) + bytes - 1);
}

bool isAccessibleToKernels(const void* address, size_t bytes)
{
    const Allocation* allocation = heap().find(numeric(address));
    if (allocation == nullptr)
        return false;
    const size_t offset = numeric(address) - allocation->firstRow;
    if (allocation->rowBytes == allocation->step)
        return offset < allocation->rows * allocation->step &&
               offset + bytes <= allocation->rows * allocation->step;
    return offset / allocation->step < allocation->rows &&
           offset % allocation->step + bytes <= allocation->rowBytes;
}

void confineAccess(const void* firstRow, size_t rowBytes, size_t rows, size_t step)
{
    const std::lock_guard lock(deviceMutex());
    Allocation* allocation = heap().find(numeric(firstRow));
    if (allocation == nullptr)
        throw std::invalid_argument("emulator::confineAccess: not device memory");
    if (quirks().ignoresConfinement)
        return;
    *allocation = {allocation->begin, allocation->bytes, numeric(firstRow), rowBytes, rows, step};
}

} // namespace emulator
