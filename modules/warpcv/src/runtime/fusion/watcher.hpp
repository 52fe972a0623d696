// SPDX-License-Identifier: Apache-2.0
// Sees the CUDA calls of every thread, through CUPTI, so that recorded work can run before them.
#pragma once

#include <atomic>
#include <cstdint>
#include <utility>

namespace cv::warpcv::detail {

/// While one exists, the thread's CUDA calls are WarpCV's own, and are already in order.
class OwnWork {
public:
    OwnWork() { ++depth; }
    ~OwnWork() { --depth; }
    OwnWork(const OwnWork&) = delete;
    OwnWork& operator=(const OwnWork&) = delete;

    static bool isUnderWay() { return depth != 0; }

private:
    static inline thread_local int depth = 0;
};

/// It changes whenever work that no scope keeps track of may have been queued. If it has not
/// changed since a wait, another wait would complete nothing but recorded work.
inline std::atomic<uint64_t> workEpoch = 1;

struct WatcherClient {
    /// Runs on the thread that is about to call CUDA, and may not itself call CUDA. Returns whether
    /// `makeWay` must run first.
    bool (*isAnythingPending)();

    /// Runs on the watcher's thread, while the other one waits.
    void (*makeWay)();
};

/// Returns null if CUDA calls are being watched, and otherwise why they cannot be. The first call
/// starts to watch, for the life of the process.
const char* watchForeignWork(const WatcherClient& client);

} // namespace cv::warpcv::detail
