// SPDX-License-Identifier: Apache-2.0
// Device memory for GpuMats. It comes from cudaMalloc, one allocation for each, so it works for IPC
// and peer access. Released memory is kept for reuse, which saves most of cudaMalloc's and
// cudaFree's time.
#pragma once

#include "runtime/call.hpp"
#include "runtime/memory_span.hpp"

#include <memory>

namespace cv::warpcv::detail {

class MemoryCache;

/// An allocation on the GPU that was current when it was made. It must be released or recycled.
class MemoryBlock {
public:
    /// Throws if the GPU is out of memory even after the cache has been emptied.
    MemoryBlock(const Caller& caller, size_t bytes);

    uint8_t* data() const { return static_cast<uint8_t*>(data_); }
    MemorySpan span() const { return {data_, bytes_}; }
    bool isOfCurrentContext() const;

    /// The most unused memory that its cache will keep.
    size_t cacheLimit() const;

    /// Waits for all work on the GPU, and gives the block to the cache.
    void release();

    // These are the two halves of release(). The first needs the block's context to be current.
    bool waitForDevice() const;
    void recycle();

private:
    std::shared_ptr<MemoryCache> cache_;
    size_t bytes_; ///< It may be more than was asked for.
    void* data_;
};

/// Owns a block.
class CachedMemory {
public:
    CachedMemory(const Caller& caller, size_t bytes) : block_(caller, bytes) {}

    /// Waits for all work on the GPU, as cudaFree does. Many programs rely on that wait.
    ~CachedMemory();

    CachedMemory(const CachedMemory&) = delete;
    CachedMemory& operator=(const CachedMemory&) = delete;

    uint8_t* data() const { return block_.data(); }

private:
    MemoryBlock block_;
};

/// The blocks of the current GPU, in use or not. They are known to be ordinary device memory.
class CachedAddresses {
public:
    explicit CachedAddresses(const Caller& caller);

    bool contains(const void* address) const;

private:
    std::shared_ptr<MemoryCache> cache_;
};

/// Does part of the work of later releases. A call uses the time in which it would only wait.
void prepareForReleases(const Caller& caller);

/// The pitch that cudaMallocPitch gives such rows on the current GPU.
size_t pitchFor(const Caller& caller, size_t rowBytes);

/// Frees the current GPU's unused memory. Returns whether there was any.
bool emptyMemoryCache(const Caller& caller);

/// Runs `allocate`, and if that throws, once more after emptying the cache. Freeing memory would
/// end a capture, so there is no second attempt during one.
template <class Allocate>
auto allocateOrEmptyCache(const Call& call, Allocate allocate)
{
    try {
        return allocate();
    } catch (const Exception&) {
        if (call.isCapturing() || !emptyMemoryCache(call))
            throw;
    }
    return allocate();
}

/// The unused memory that is kept on the current GPU.
size_t cachedBytes(const Caller& caller);

} // namespace cv::warpcv::detail
