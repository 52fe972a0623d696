// SPDX-License-Identifier: Apache-2.0
#pragma once

#include <cuda_runtime_api.h>

#include <algorithm>
#include <array>
#include <atomic>

namespace cv::warpcv::detail {

/// Remembers a non-negative number for each GPU. Only for facts that outlive a device reset.
/// CUDA 12.1 takes a static one for unused, unless it is marked.
class PerDeviceFact {
public:
    /// From a query that is to be made again next time.
    static constexpr int kUnknown = -1;

    /// The fact for the current device, from `query(device)` at first use. 0 if there is no device:
    /// the launch that follows reports why.
    template <class Query>
    int get(Query query)
    {
        int device = 0;
        if (cudaGetDevice(&device) != cudaSuccess)
            return 0;
        if (device >= kRememberedDevices)
            return query(device);
        std::atomic<int>& slot = factPlusOne_[device];
        if (const int known = slot.load(std::memory_order_relaxed))
            return known - 1;
        const int fact = query(device);
        slot.store(fact + 1, std::memory_order_relaxed);
        return fact;
    }

private:
    static constexpr int kRememberedDevices = 16;
    std::array<std::atomic<int>, kRememberedDevices> factPlusOne_{};
};

/// Of the current GPU, and 1 if there is none.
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

inline int processorCount()
{
    return countOnDevice<cudaDevAttrMultiProcessorCount>();
}

/// How many threads the current GPU holds at once.
inline int residentThreads()
{
    return processorCount() * countOnDevice<cudaDevAttrMaxThreadsPerMultiProcessor>();
}

} // namespace cv::warpcv::detail
