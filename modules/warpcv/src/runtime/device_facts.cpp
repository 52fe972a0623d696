// SPDX-License-Identifier: Apache-2.0
#include "runtime/device_facts.hpp"

#include "runtime/overrides.hpp"
#include "runtime/per_device.hpp"

#include <algorithm>

namespace cv::warpcv::detail {
namespace {

/// An attribute of the current GPU, or 1 if there is no GPU.
template <cudaDeviceAttr Attribute>
int countOnDevice()
{
    [[maybe_unused]] static PerDeviceFact fact;
    const int count = fact.get([](int device) {
        int value = 0;
        cudaDeviceGetAttribute(&value, Attribute, device);
        return value;
    });
    return std::max(count, 1);
}

} // namespace

DeviceFacts deviceFacts()
{
    if (const std::optional<DeviceFacts>& pretended = overrides().device)
        return *pretended;
    return {countOnDevice<cudaDevAttrMultiProcessorCount>(),
            countOnDevice<cudaDevAttrMaxThreadsPerMultiProcessor>(),
            countOnDevice<cudaDevAttrMaxSharedMemoryPerMultiprocessor>()};
}

bool suitsLightKernel(double threads, double waves)
{
    return overrides().light.value_or(deviceFacts().waves(threads) <= waves);
}

} // namespace cv::warpcv::detail
