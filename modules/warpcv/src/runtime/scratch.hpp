// SPDX-License-Identifier: Apache-2.0
// Device memory for a call's own use.
#pragma once

#include "runtime/stream_allocator.hpp"

#include <mutex>
#include <optional>

namespace cv::warpcv::detail {

/// The current GPU's. It is never destroyed.
StreamAllocator& scratchAllocator(const Call& call);

/// Temporary memory that is valid for the work that the call queues during this object's lifetime.
class Scratch {
public:
    Scratch(const Call& call, size_t bytes);
    ~Scratch();
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;

    /// The memory is aligned as cudaMalloc's is.
    uint8_t* data() const { return static_cast<uint8_t*>(data_); }

private:
    const Call& call_;
    StreamAllocator* allocator_ = nullptr;
    void* data_ = nullptr;
};

/// A small scratch buffer whose first word is 0 and must be left 0. Each stream keeps its own,
/// which saves allocating and clearing it: together those take as much host time as a launch.
class Workspace {
public:
    static constexpr size_t kBytes = size_t{44} << 10;
    static constexpr size_t kZeroBytes = size_t{8} << 10;

    explicit Workspace(const Call& call);

    uint8_t* data() const { return data_ + kZeroBytes; }

    /// A separate kZeroBytes bytes, which are all 0 and must be left 0.
    uint8_t* zeros() const { return data_; }

private:
    std::unique_lock<std::mutex> lock_; ///< Excludes other threads that use the same stream.
    std::optional<Scratch> temporary_;
    uint8_t* data_ = nullptr;
};

} // namespace cv::warpcv::detail
