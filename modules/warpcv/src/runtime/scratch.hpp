// SPDX-License-Identifier: Apache-2.0
// Device memory for a call's own use. Getting it neither waits nor calls cudaMalloc.
#pragma once

#include "runtime/call.hpp"

#include <memory>
#include <mutex>
#include <optional>

namespace cv::warpcv::detail {

bool isCapturing(const Call& call);

/// Valid for the work that the call queues while this lives. It comes from a private pool that
/// keeps its memory, or under capture, from memory nodes of the graph.
class Scratch {
public:
    Scratch(const Call& call, size_t bytes);
    ~Scratch();
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;

    /// Aligned as cudaMalloc's is.
    uint8_t* data() const { return static_cast<uint8_t*>(data_); }

private:
    void* data_ = nullptr;
    cudaStream_t stream_;
};

/// For an object's own data. It comes from the same pool, and so outlives a device reset. It is
/// ready for any stream once the call's has been waited for.
std::shared_ptr<uint8_t> allocateLasting(const Call& call, size_t bytes);

/// A little scratch whose first word is 0, and must be left so. Each stream keeps its own, which
/// saves allocating and clearing it: together they take the host as long as a launch.
class Workspace {
public:
    static constexpr size_t kBytes = size_t{44} << 10;
    static constexpr size_t kZeroBytes = size_t{8} << 10;

    explicit Workspace(const Call& call);

    uint8_t* data() const { return data_ + kZeroBytes; }

    /// Further bytes, which are all 0 and must be left so.
    uint8_t* zeros() const { return data_; }

private:
    std::unique_lock<std::mutex> turn_; ///< Among threads that share the stream.
    std::optional<Scratch> temporary_;
    uint8_t* data_ = nullptr;
};

} // namespace cv::warpcv::detail
