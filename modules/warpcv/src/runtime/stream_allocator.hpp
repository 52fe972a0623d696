// SPDX-License-Identifier: Apache-2.0
// Device memory whose use is ordered by a stream.
#pragma once

#include "runtime/call.hpp"

#include <memory>

namespace cv::warpcv::detail {

/// Belongs to one device, and serves any of its streams and any thread.
class StreamAllocator {
public:
    StreamAllocator() = default;
    virtual ~StreamAllocator() = default;
    StreamAllocator(const StreamAllocator&) = delete;
    StreamAllocator& operator=(const StreamAllocator&) = delete;

    /// For the work that is queued on the call's stream from now on. Under capture, the memory
    /// belongs to the graph.
    virtual void* allocate(const Call& call, size_t bytes) = 0;

    /// The work that the call has queued so far may still use the memory.
    virtual void release(const Call& call, void* data) noexcept = 0;

    /// All that it has taken from the device, in use or not.
    virtual size_t heldBytes(const Caller& caller) = 0;

    /// Gives back what no work uses.
    virtual void trim(const Caller& caller) = 0;
};

// Each keeps at most `keptBytes` that no work uses.

/// On a private CUDA memory pool, which outlives a device reset.
std::unique_ptr<StreamAllocator> makePoolAllocator(const Caller& caller, int device,
                                                   size_t keptBytes);

/// On cudaMalloc, for a device that has no memory pools, such as a share of a virtual GPU. It is of
/// no use after a device reset.
std::unique_ptr<StreamAllocator> makeBlockCache(size_t keptBytes);

} // namespace cv::warpcv::detail
