// SPDX-License-Identifier: Apache-2.0
// Objects in device memory that the table of operations keeps. They are made again after a reset of
// the device, and are never freed, since the CUDA runtime may end first.
#pragma once

#include <opencv2/core/cuda.hpp>

#include <atomic>
#include <map>
#include <mutex>

namespace support {

inline std::atomic<int> deviceResets{0};

inline void resetDevice()
{
    cv::cuda::resetDevice();
    ++deviceResets;
}

/// Returns the one Object for this key. Calls that may run at once have different outputs, so an
/// output's address is the key of an object that a call writes, such as its Detections.
template <class Object>
Object& kept(const void* key = nullptr)
{
    static std::mutex mutex;
    static auto* const objects = new std::map<std::pair<int, const void*>, Object>;
    const std::lock_guard lock(mutex);
    return (*objects)[{deviceResets, key}];
}

} // namespace support
