// SPDX-License-Identifier: Apache-2.0
// Stream-ordered allocation of device memory.
#pragma once

#include "runtime/call.hpp"

#include <memory>

namespace cv::warpcv::detail {

/// An allocator belongs to one device, and serves any of its streams from any thread.
class StreamAllocator {
public:
    StreamAllocator() = default;
    virtual ~StreamAllocator() = default;
    StreamAllocator(const StreamAllocator&) = delete;
    StreamAllocator& operator=(const StreamAllocator&) = delete;

    /// The memory is valid for work that is queued on the call's stream from now on. During stream
    /// capture, it belongs to the graph.
    virtual void* allocate(const Call& call, size_t bytes) = 0;

    /// The work that the call has queued so far may still use the memory.
    virtual void release(const Call& call, void* data) noexcept = 0;

    /// All the bytes that the allocator has taken from the device, in use or not.
    virtual size_t heldBytes(const Caller& caller) = 0;

    /// Returns unused memory to the device.
    virtual void trim(const Caller& caller) = 0;

    /// Raises or lowers the limit on unused memory. It frees nothing, so it needs no context.
    virtual void changeLimit(ptrdiff_t bytes) noexcept = 0;

    virtual void shrinkToLimit() noexcept = 0;
};

// Both kinds of allocator keep at most `keptBytes` of unused memory.

/// Uses a private CUDA memory pool, which outlives a device reset.
std::unique_ptr<StreamAllocator> makePoolAllocator(const Caller& caller, int device,
                                                   size_t keptBytes);

/// Uses cudaMalloc, for a device that has no memory pools, such as a share of a virtual GPU. A
/// device reset invalidates it.
std::unique_ptr<StreamAllocator> makeBlockCache(size_t keptBytes);

} // namespace cv::warpcv::detail
