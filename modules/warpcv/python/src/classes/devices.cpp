// SPDX-License-Identifier: Apache-2.0
// Choosing a GPU, and asking about it.
#include "casters.hpp"
#include "classes/classes.hpp"
#include "opencv2/warpcv/core.hpp"

namespace cv::warpcv::python {
namespace {

using namespace nb::literals;

template <class... Getter>
void defineGetters(nb::class_<DeviceInfo>& type, const Getter&... getters)
{
    (type.def(getters.first, getters.second), ...);
}

#define WARPCV_GETTER(name) std::pair(#name, &DeviceInfo::name)

void bindDeviceInfo(nb::module_& module)
{
    nb::class_<DeviceInfo> type(module, "DeviceInfo", "The properties of a GPU.");
    type.def(nb::init()).def(nb::init<int>(), "device_id"_a);
    type.def("computeMode", [](const DeviceInfo& self) { return int{self.computeMode()}; });
    defineGetters(
        type, WARPCV_GETTER(deviceID), WARPCV_GETTER(totalGlobalMem),
        WARPCV_GETTER(sharedMemPerBlock), WARPCV_GETTER(regsPerBlock), WARPCV_GETTER(warpSize),
        WARPCV_GETTER(memPitch), WARPCV_GETTER(maxThreadsPerBlock), WARPCV_GETTER(maxThreadsDim),
        WARPCV_GETTER(maxGridSize), WARPCV_GETTER(clockRate), WARPCV_GETTER(totalConstMem),
        WARPCV_GETTER(majorVersion), WARPCV_GETTER(minorVersion), WARPCV_GETTER(textureAlignment),
        WARPCV_GETTER(texturePitchAlignment), WARPCV_GETTER(multiProcessorCount),
        WARPCV_GETTER(kernelExecTimeoutEnabled), WARPCV_GETTER(integrated),
        WARPCV_GETTER(canMapHostMemory), WARPCV_GETTER(maxTexture1D),
        WARPCV_GETTER(maxTexture1DMipmap), WARPCV_GETTER(maxTexture1DLinear),
        WARPCV_GETTER(maxTexture2D), WARPCV_GETTER(maxTexture2DMipmap),
        WARPCV_GETTER(maxTexture2DLinear), WARPCV_GETTER(maxTexture2DGather),
        WARPCV_GETTER(maxTexture3D), WARPCV_GETTER(maxTextureCubemap),
        WARPCV_GETTER(maxTexture1DLayered), WARPCV_GETTER(maxTexture2DLayered),
        WARPCV_GETTER(maxTextureCubemapLayered), WARPCV_GETTER(maxSurface1D),
        WARPCV_GETTER(maxSurface2D), WARPCV_GETTER(maxSurface3D),
        WARPCV_GETTER(maxSurface1DLayered), WARPCV_GETTER(maxSurface2DLayered),
        WARPCV_GETTER(maxSurfaceCubemap), WARPCV_GETTER(maxSurfaceCubemapLayered),
        WARPCV_GETTER(surfaceAlignment), WARPCV_GETTER(concurrentKernels),
        WARPCV_GETTER(ECCEnabled), WARPCV_GETTER(pciBusID), WARPCV_GETTER(pciDeviceID),
        WARPCV_GETTER(pciDomainID), WARPCV_GETTER(tccDriver), WARPCV_GETTER(asyncEngineCount),
        WARPCV_GETTER(unifiedAddressing), WARPCV_GETTER(memoryClockRate),
        WARPCV_GETTER(memoryBusWidth), WARPCV_GETTER(l2CacheSize),
        WARPCV_GETTER(maxThreadsPerMultiProcessor), WARPCV_GETTER(freeMemory),
        WARPCV_GETTER(totalMemory), WARPCV_GETTER(isCompatible), WARPCV_GETTER(name));
}

void bindTargets(nb::module_& module)
{
    nb::class_<TargetArchs> type(module, "TargetArchs", "The GPUs that WarpCV was built for.");
    for (const auto& [name, query] :
         {std::pair("has", &TargetArchs::has), std::pair("hasPtx", &TargetArchs::hasPtx),
          std::pair("hasBin", &TargetArchs::hasBin),
          std::pair("hasEqualOrLessPtx", &TargetArchs::hasEqualOrLessPtx),
          std::pair("hasEqualOrGreater", &TargetArchs::hasEqualOrGreater),
          std::pair("hasEqualOrGreaterPtx", &TargetArchs::hasEqualOrGreaterPtx),
          std::pair("hasEqualOrGreaterBin", &TargetArchs::hasEqualOrGreaterBin)})
        type.def_static(name, query, "major"_a, "minor"_a);
}

} // namespace

void bindDevices(nb::module_& module)
{
    bindDeviceInfo(module);
    bindTargets(module);
    // C++ gives -1 without a driver, which a script would take for true.
    module.def(
        "getCudaEnabledDeviceCount", [] { return std::max(getCudaEnabledDeviceCount(), 0); },
        "Returns the number of GPUs, which is 0 if there is no driver.");
    module.def("setDevice", setDevice, "device"_a, "Makes a GPU the current one of this thread.");
    module.def("getDevice", getDevice, "Returns the current GPU of this thread.");
    module.def(
        "resetDevice",
        [] {
            check(cudaDeviceSynchronize());
            releaseFinished();
            resetDevice();
        },
        "Destroys all that any library in this process holds on the current GPU.");
    module.def("printCudaDeviceInfo", printCudaDeviceInfo, "device"_a,
               "Prints the properties of a GPU.");
    module.def("printShortCudaDeviceInfo", printShortCudaDeviceInfo, "device"_a,
               "Prints one line about a GPU.");
}

} // namespace cv::warpcv::python
