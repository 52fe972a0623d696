// SPDX-License-Identifier: Apache-2.0
// DeviceInfo, and the functions that print it.
#include "runtime/context.hpp"

#include <cstdio>
#include <map>
#include <mutex>
#include <opencv2/core/cuda.hpp>

namespace cv::cuda {
namespace {

using namespace warpcv::detail;

constexpr const char* kName = "cuda::DeviceInfo";

/// They are kept for good, because the query is slow and name() points into them.
const cudaDeviceProp& propertiesOf(int device)
{
    static auto* const mutex = new std::mutex;
    static auto* const known = new std::map<int, cudaDeviceProp>;
    const std::lock_guard lock(*mutex);
    if (const auto found = known->find(device); found != known->end())
        return found->second;
    cudaDeviceProp properties{};
    Caller(kName).check(cudaGetDeviceProperties(&properties, device));
    return (*known)[device] = properties;
}

int attributeOf(int device, cudaDeviceAttr attribute)
{
    int value = 0;
    Caller(kName).check(cudaDeviceGetAttribute(&value, attribute, device));
    return value;
}

/// Calls `print` for that GPU, or for every GPU if there is none with that number.
template <class Print>
void printDevices(int chosen, Print print)
{
    const int count = getCudaEnabledDeviceCount();
    for (int device = 0; device < count; ++device) {
        if (device != chosen && chosen >= 0 && chosen < count)
            continue;
        const DeviceInfo info(device);
        int driver = 0;
        Caller(kName).check(cudaDriverGetVersion(&driver));
        std::printf(
            "Device %d: \"%s\", %zu MiB, sm_%d%d, %d multiprocessors, driver for CUDA %d.%d\n",
            device, info.name(), info.totalGlobalMem() >> 20, info.majorVersion(),
            info.minorVersion(), info.multiProcessorCount(), driver / 1000, driver % 1000 / 10);
        print(info);
    }
    std::fflush(stdout);
}

} // namespace

#define WARPCV_ATTRIBUTE(Type, member, Attribute)                                                  \
    Type DeviceInfo::member() const                                                                \
    {                                                                                              \
        return static_cast<Type>(attributeOf(device_id_, cudaDevAttr##Attribute));                 \
    }

#define WARPCV_PROPERTY(Type, member)                                                              \
    Type DeviceInfo::member() const                                                                \
    {                                                                                              \
        return Type(propertiesOf(device_id_).member);                                              \
    }

WARPCV_ATTRIBUTE(size_t, sharedMemPerBlock, MaxSharedMemoryPerBlock)
WARPCV_ATTRIBUTE(size_t, memPitch, MaxPitch)
WARPCV_ATTRIBUTE(size_t, totalConstMem, TotalConstantMemory)
WARPCV_ATTRIBUTE(size_t, textureAlignment, TextureAlignment)
WARPCV_ATTRIBUTE(size_t, texturePitchAlignment, TexturePitchAlignment)
WARPCV_ATTRIBUTE(size_t, surfaceAlignment, SurfaceAlignment)
WARPCV_ATTRIBUTE(int, regsPerBlock, MaxRegistersPerBlock)
WARPCV_ATTRIBUTE(int, warpSize, WarpSize)
WARPCV_ATTRIBUTE(int, maxThreadsPerBlock, MaxThreadsPerBlock)
WARPCV_ATTRIBUTE(int, clockRate, ClockRate)
WARPCV_ATTRIBUTE(int, majorVersion, ComputeCapabilityMajor)
WARPCV_ATTRIBUTE(int, minorVersion, ComputeCapabilityMinor)
WARPCV_ATTRIBUTE(int, multiProcessorCount, MultiProcessorCount)
WARPCV_ATTRIBUTE(int, maxTexture1D, MaxTexture1DWidth)
WARPCV_ATTRIBUTE(int, maxTexture1DMipmap, MaxTexture1DMipmappedWidth)
WARPCV_ATTRIBUTE(int, maxTexture1DLinear, MaxTexture1DLinearWidth)
WARPCV_ATTRIBUTE(int, maxTextureCubemap, MaxTextureCubemapWidth)
WARPCV_ATTRIBUTE(int, maxSurface1D, MaxSurface1DWidth)
WARPCV_ATTRIBUTE(int, maxSurfaceCubemap, MaxSurfaceCubemapWidth)
WARPCV_ATTRIBUTE(int, pciBusID, PciBusId)
WARPCV_ATTRIBUTE(int, pciDeviceID, PciDeviceId)
WARPCV_ATTRIBUTE(int, pciDomainID, PciDomainId)
WARPCV_ATTRIBUTE(int, asyncEngineCount, AsyncEngineCount)
WARPCV_ATTRIBUTE(int, memoryClockRate, MemoryClockRate)
WARPCV_ATTRIBUTE(int, memoryBusWidth, GlobalMemoryBusWidth)
WARPCV_ATTRIBUTE(int, l2CacheSize, L2CacheSize)
WARPCV_ATTRIBUTE(int, maxThreadsPerMultiProcessor, MaxThreadsPerMultiProcessor)
WARPCV_ATTRIBUTE(bool, kernelExecTimeoutEnabled, KernelExecTimeout)
WARPCV_ATTRIBUTE(bool, integrated, Integrated)
WARPCV_ATTRIBUTE(bool, canMapHostMemory, CanMapHostMemory)
WARPCV_ATTRIBUTE(bool, concurrentKernels, ConcurrentKernels)
WARPCV_ATTRIBUTE(bool, ECCEnabled, EccEnabled)
WARPCV_ATTRIBUTE(bool, tccDriver, TccDriver)
WARPCV_ATTRIBUTE(bool, unifiedAddressing, UnifiedAddressing)
WARPCV_ATTRIBUTE(DeviceInfo::ComputeMode, computeMode, ComputeMode)
WARPCV_PROPERTY(Vec2i, maxTexture2D)
WARPCV_PROPERTY(Vec2i, maxTexture2DMipmap)
WARPCV_PROPERTY(Vec2i, maxTexture2DGather)
WARPCV_PROPERTY(Vec2i, maxTexture1DLayered)
WARPCV_PROPERTY(Vec2i, maxTextureCubemapLayered)
WARPCV_PROPERTY(Vec2i, maxSurface2D)
WARPCV_PROPERTY(Vec2i, maxSurface1DLayered)
WARPCV_PROPERTY(Vec2i, maxSurfaceCubemapLayered)
WARPCV_PROPERTY(Vec3i, maxThreadsDim)
WARPCV_PROPERTY(Vec3i, maxGridSize)
WARPCV_PROPERTY(Vec3i, maxTexture2DLinear)
WARPCV_PROPERTY(Vec3i, maxTexture3D)
WARPCV_PROPERTY(Vec3i, maxTexture2DLayered)
WARPCV_PROPERTY(Vec3i, maxSurface3D)
WARPCV_PROPERTY(Vec3i, maxSurface2DLayered)
WARPCV_PROPERTY(size_t, totalGlobalMem)

const char* DeviceInfo::name() const
{
    return propertiesOf(device_id_).name;
}

void DeviceInfo::queryMemory(size_t& totalMemory, size_t& freeMemory) const
{
    const Caller caller(kName);
    const int current = currentDevice(caller);
    if (current != device_id_)
        caller.check(cudaSetDevice(device_id_));
    const cudaError_t status = cudaMemGetInfo(&freeMemory, &totalMemory);
    if (current != device_id_)
        caller.check(cudaSetDevice(current));
    caller.check(status);
}

void printShortCudaDeviceInfo(int device)
{
    printDevices(device, [](const DeviceInfo& /*info*/) {});
}

void printCudaDeviceInfo(int device)
{
    printDevices(device, [](const DeviceInfo& info) {
        const std::pair<const char*, size_t> rows[] = {
            {"Clock, in MHz", info.clockRate() / 1000},
            {"Memory clock, in MHz", info.memoryClockRate() / 1000},
            {"Memory bus, in bits", info.memoryBusWidth()},
            {"L2 cache, in bytes", info.l2CacheSize()},
            {"Shared memory per block, in bytes", info.sharedMemPerBlock()},
            {"Registers per block", info.regsPerBlock()},
            {"Threads per block", info.maxThreadsPerBlock()},
            {"Threads per multiprocessor", info.maxThreadsPerMultiProcessor()},
            {"Copy engines", info.asyncEngineCount()},
            {"Integrated with the host", info.integrated()},
            {"Error correction", info.ECCEnabled()},
            {"Time limit on kernels", info.kernelExecTimeoutEnabled()},
            {"Compute mode", info.computeMode()},
            {"PCI bus", info.pciBusID()}};
        for (const auto& [label, value] : rows)
            std::printf("  %-36s%zu\n", label, value);
    });
}

} // namespace cv::cuda
