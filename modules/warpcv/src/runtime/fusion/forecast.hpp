// SPDX-License-Identifier: Apache-2.0
#pragma once

#include <array>
#include <cstdint>
#include <utility>

namespace cv::warpcv::detail {

/// Learns after which of a thread's calls its own CUDA work follows. The thread can then launch
/// what it has recorded by itself, which is much faster than waking the watcher's thread to do so.
/// A wrong forecast costs only speed, and is forgotten.
class Forecast {
public:
    void restart() { history_ = 1; }

    /// Notes a call or a release, and returns whether foreign work followed it last time.
    bool expectsForeignWorkAfter(const void* event)
    {
        if (uint64_t* unconfirmed = std::exchange(unconfirmed_, nullptr))
            *unconfirmed = 0;
        history_ = history_ << 8 | mixed(reinterpret_cast<uintptr_t>(event)) >> 56 | 1;
        if (slot() == history_)
            unconfirmed_ = &slot();
        return unconfirmed_ != nullptr;
    }

    void noteForeignWork(bool wasAnythingPending)
    {
        unconfirmed_ = nullptr;
        if (wasAnythingPending)
            slot() = history_;
    }

private:
    static uint64_t mixed(uint64_t value) { return value * 0x9E3779B97F4A7C15; }
    uint64_t& slot() { return followedByWork_[mixed(history_) >> 56]; }

    uint64_t history_ = 1; ///< A byte for each of the last eight events.
    std::array<uint64_t, 256> followedByWork_{};
    uint64_t* unconfirmed_ = nullptr;
};

} // namespace cv::warpcv::detail
