// SPDX-License-Identifier: Apache-2.0
// The CUDA runtime's allocations, copies and fills.
#include "emulator/cupti.hpp"
#include "emulator/emulator.hpp"
#include "emulator/memory.hpp"

#include <cuda_runtime_api.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <map>

using emulator::counters;

namespace {

constexpr size_t kPitchAlignment = 512;

cudaError_t allocateRows(void** data, size_t rowBytes, size_t rows, size_t step)
{
    ++counters().allocations;
    *data = nullptr;
    if (rowBytes == 0 || rows == 0)
        return cudaSuccess;
    *data = emulator::allocate(rowBytes, rows, step);
    return *data != nullptr ? cudaSuccess : cudaErrorMemoryAllocation;
}

bool areDeviceRows(const void* data, size_t step, size_t width, size_t height)
{
    return width <= step && emulator::isInsideAllocation(data, (height - 1) * step + width);
}

/// It is never destroyed, because static objects may still free memory.
std::map<const void*, size_t>& mappedBytes()
{
    static auto* const byAddress = new std::map<const void*, size_t>;
    return *byAddress;
}

bool isMapped(const void* address)
{
    const std::lock_guard lock(emulator::deviceMutex());
    auto found = mappedBytes().upper_bound(address);
    if (found == mappedBytes().begin())
        return false;
    --found;
    return address < static_cast<const char*>(found->first) + found->second;
}

} // namespace

cudaError_t cudaMalloc(void** devPtr, size_t size)
{
    const emulator::ApiCall call;
    return allocateRows(devPtr, size, 1, size);
}

cudaError_t cudaMallocPitch(void** devPtr, size_t* pitch, size_t width, size_t height)
{
    *pitch = (width + kPitchAlignment - 1) / kPitchAlignment * kPitchAlignment;
    return allocateRows(devPtr, width, height, *pitch);
}

cudaError_t cudaMemGetInfo(size_t* free, size_t* total)
{
    *total = emulator::kDeviceMemoryBytes;
    *free = emulator::quirks().reportsNoFreeMemory ? 0 : std::min(*total, emulator::freeBytes());
    return cudaSuccess;
}

cudaError_t cudaFree(void* devPtr)
{
    const emulator::ApiCall call;
    if (devPtr == nullptr)
        return cudaSuccess;
    ++counters().deviceWaits;
    return emulator::release(devPtr) ? cudaSuccess : cudaErrorInvalidValue;
}

cudaError_t cudaPointerGetAttributes(cudaPointerAttributes* attributes, const void* ptr)
{
    *attributes = {};
    if (emulator::isInsideAllocation(ptr, 1))
        attributes->type = isMapped(ptr) ? cudaMemoryTypeHost : cudaMemoryTypeDevice;
    return cudaSuccess;
}

cudaError_t cudaHostAlloc(void** pHost, size_t size, unsigned flags)
{
    if (flags == cudaHostAllocMapped) {
        const cudaError_t status = cudaMalloc(pHost, size);
        const std::lock_guard lock(emulator::deviceMutex());
        mappedBytes()[*pHost] = status == cudaSuccess ? size : 0;
        return status;
    }
    ++counters().allocations;
    *pHost = std::malloc(size);
    return *pHost != nullptr ? cudaSuccess : cudaErrorMemoryAllocation;
}

cudaError_t cudaFreeHost(void* ptr)
{
    const std::lock_guard lock(emulator::deviceMutex());
    mappedBytes().erase(ptr);
    if (!emulator::release(ptr))
        std::free(ptr);
    return cudaSuccess;
}

cudaError_t cudaHostGetDevicePointer(void** pDevice, void* pHost, unsigned /*flags*/)
{
    *pDevice = pHost;
    return emulator::isInsideAllocation(pHost, 1) ? cudaSuccess : cudaErrorInvalidValue;
}

cudaError_t cudaHostRegister(void* /*ptr*/, size_t /*size*/, unsigned /*flags*/)
{
    return cudaSuccess;
}

cudaError_t cudaHostUnregister(void* /*ptr*/)
{
    return cudaSuccess;
}

cudaError_t cudaMemcpy2DAsync(void* dst, size_t dpitch, const void* src, size_t spitch,
                              size_t width, size_t height, cudaMemcpyKind kind,
                              cudaStream_t /*stream*/)
{
    const emulator::ApiCall call;
    ++counters().copies;
    if (width == 0 || height == 0)
        return cudaSuccess;
    const bool fromDevice = kind == cudaMemcpyDeviceToHost || kind == cudaMemcpyDeviceToDevice;
    const bool toDevice = kind == cudaMemcpyHostToDevice || kind == cudaMemcpyDeviceToDevice;
    if ((fromDevice && !areDeviceRows(src, spitch, width, height)) ||
        (toDevice && !areDeviceRows(dst, dpitch, width, height)))
        return cudaErrorInvalidValue;
    for (size_t y = 0; y < height; ++y)
        std::memmove(static_cast<char*>(dst) + y * dpitch,
                     static_cast<const char*>(src) + y * spitch, width);
    return cudaSuccess;
}

cudaError_t cudaMemcpy2D(void* dst, size_t dpitch, const void* src, size_t spitch, size_t width,
                         size_t height, cudaMemcpyKind kind)
{
    ++counters().streamWaits;
    return cudaMemcpy2DAsync(dst, dpitch, src, spitch, width, height, kind);
}

cudaError_t cudaMemcpyAsync(void* dst, const void* src, size_t count, cudaMemcpyKind kind,
                            cudaStream_t stream)
{
    return cudaMemcpy2DAsync(dst, count, src, count, count, 1, kind, stream);
}

cudaError_t cudaMemcpy(void* dst, const void* src, size_t count, cudaMemcpyKind kind)
{
    return cudaMemcpy2D(dst, count, src, count, count, 1, kind);
}

cudaError_t cudaMemset2DAsync(void* devPtr, size_t pitch, int value, size_t width, size_t height,
                              cudaStream_t /*stream*/)
{
    const emulator::ApiCall call;
    if (!areDeviceRows(devPtr, pitch, width, height))
        return cudaErrorInvalidValue;
    for (size_t y = 0; y < height; ++y)
        std::memset(static_cast<char*>(devPtr) + y * pitch, value, width);
    return cudaSuccess;
}

cudaError_t cudaMemsetAsync(void* devPtr, int value, size_t count, cudaStream_t stream)
{
    return cudaMemset2DAsync(devPtr, count, value, count, 1, stream);
}

cudaError_t cudaMemset2D(void* devPtr, size_t pitch, int value, size_t width, size_t height)
{
    return cudaMemset2DAsync(devPtr, pitch, value, width, height);
}
