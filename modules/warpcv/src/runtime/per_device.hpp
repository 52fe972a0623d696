// SPDX-License-Identifier: Apache-2.0
#pragma once

#include <cuda_runtime_api.h>

#include <array>
#include <atomic>

namespace cv::warpcv::detail {

/// Caches a non-negative number for each GPU. It is only for facts that outlive a device reset.
/// Mark a static instance [[maybe_unused]], or CUDA 12.1 reports it as unused.
class PerDeviceFact {
public:
    /// A query returns this to leave the fact uncached, so that it is asked again next time.
    static constexpr int kUnknown = -1;

    /// Returns the current device's fact, calling `query(device)` at first use. Returns 0 if there
    /// is no device, and leaves the launch that follows to report why.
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

} // namespace cv::warpcv::detail
