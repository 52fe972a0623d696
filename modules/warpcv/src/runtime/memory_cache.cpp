// SPDX-License-Identifier: Apache-2.0
#include "runtime/memory_cache.hpp"
#include "runtime/fusion/session.hpp"
#include "runtime/per_context.hpp"

#include <atomic>
#include <list>

namespace cv::warpcv::detail {
namespace {

constexpr size_t kMaxCachedBytes = size_t{2} << 30;
constexpr size_t kMaxShareOfGpu = 16; ///< The cache holds at most a sixteenth of the GPU's memory.
constexpr size_t kMaxCachedBlocks = 1024;

/// A block serves a request that is up to a fifth smaller.
constexpr size_t largestBlockFor(size_t bytes)
{
    return bytes + bytes / 4;
}

/// The GPU's free memory is looked up again whenever this much more has been allocated.
constexpr size_t kBytesBetweenLookUps = size_t{32} << 20;

constexpr size_t kMaxSpareBytes = 32;

/// Whether this thread has used spare bytes since it last found enough of them.
thread_local bool spareBytesAreWanted = false;

/// The capture mode in which to release memory. Another thread's capture does not matter. But a
/// graph that this thread is capturing may use the memory, so that capture fails as with cudaFree.
cudaStreamCaptureMode captureModeForRelease()
{
    cudaStreamCaptureMode mode = cudaStreamCaptureModeRelaxed;
    cudaThreadExchangeStreamCaptureMode(&mode);
    const bool relaxed = mode == cudaStreamCaptureModeRelaxed;
    cudaThreadExchangeStreamCaptureMode(&mode);
    return relaxed ? cudaStreamCaptureModeRelaxed : cudaStreamCaptureModeThreadLocal;
}

} // namespace

/// The unused blocks of one context.
class MemoryCache {
public:
    explicit MemoryCache(const Caller& caller) : context(caller)
    {
        // It is never freed, so that the driver keeps the larger piece which small allocations
        // share.
        const OutsideCapture mayAllocate;
        void* anchor = nullptr;
        caller.check(cudaMallocPitch(&anchor, &pitchAlignment, 1, 2));
    }

    /// Sets `bytes` to the size of the block.
    void* allocate(const Caller& caller, size_t& bytes)
    {
        if (void* data = takeUnused(bytes))
            return data;
        const OutsideCapture mayAllocate;
        void* data = nullptr;
        cudaError_t status = cudaMalloc(&data, bytes);
        if (status == cudaErrorMemoryAllocation && empty(caller)) {
            cudaGetLastError();
            status = cudaMalloc(&data, bytes);
        }
        caller.check(status);
        {
            const std::lock_guard lock(mutex_);
            allBlocks_[data] = bytes;
        }
        updateLimit(bytes);
        return data;
    }

    /// The context must be current.
    void release(void* data, size_t bytes)
    {
        if (bytes <= limit_ && waitForDevice())
            return recycle(data, bytes);
        // The work on the block may not have finished, so it is kept only to be freed later.
        if (!free(data))
            keep({data, bytes, false});
    }

    void recycle(void* data, size_t bytes)
    {
        const size_t limit = limit_;
        if (bytes <= limit)
            keep({data, bytes, true});
        if (bytes <= limit && unusedBytes_ <= limit && unusedBlocks_ <= kMaxCachedBlocks)
            return;
        context.cleanUp([&] {
            if (bytes > limit)
                free(data);
            shrinkTo(limit);
        });
    }

    /// Also frees the released blocks that Fusion scopes hold. Returns whether it freed any.
    bool empty(const Caller& caller)
    {
        if (Session::anyWasOpened())
            Session::makeWayFor(caller.name());
        return shrinkTo(0);
    }

    bool contains(const void* address)
    {
        const std::lock_guard lock(mutex_);
        const auto after = allBlocks_.upper_bound(address);
        return after != allBlocks_.begin() &&
               mayOverlap({std::prev(after)->first, std::prev(after)->second}, {address, 1});
    }

    /// Frees the blocks that have been unused for longest. Returns whether it freed any.
    bool shrinkTo(size_t bytes)
    {
        std::list<Block> evicted;
        {
            const std::lock_guard lock(mutex_);
            while (unusedBytes_ > bytes || byAge_.size() > kMaxCachedBlocks) {
                evicted.push_back(byAge_.front());
                remove(byAge_.begin());
            }
        }
        for (const Block& block : evicted)
            free(block.data);
        return !evicted.empty();
    }

    /// Returns false if there are `enough` already, or if there is no memory.
    bool addSpareByte(size_t enough)
    {
        const std::lock_guard lock(mutex_);
        void* byte = nullptr;
        if (spareBytes_.size() >= enough)
            return false;
        if (cudaMalloc(&byte, 1) != cudaSuccess) {
            cudaGetLastError();
            return false;
        }
        spareBytes_.push_back(byte);
        return true;
    }

    /// Frees one byte, for the wait that cudaFree implies. cudaDeviceSynchronize would do, but it
    /// invalidates any graph that another thread is capturing.
    bool waitForDevice()
    {
        void* byte = takeSpareByte();
        if (byte == nullptr)
            return false;
        if (cudaFree(byte) != cudaSuccess) {
            const std::lock_guard lock(mutex_);
            spareBytes_.push_back(byte);
            return false;
        }
        spareBytesAreWanted = true;
        // One byte always stays allocated, because an allocation from a new driver block is slow.
        addSpareByte(1);
        return true;
    }

    size_t unusedBytes() const { return unusedBytes_; }
    size_t limit() const { return limit_; }

    const Context context;
    size_t pitchAlignment = 0;

private:
    struct Block {
        void* data;
        size_t bytes;
        bool reusable;
    };
    using Position = std::list<Block>::iterator;

    bool free(void* data)
    {
        {
            const std::lock_guard lock(mutex_);
            allBlocks_.erase(data);
        }
        const OwnWork own;
        if (cudaFree(data) == cudaSuccess)
            return true;
        cudaGetLastError();
        return false;
    }

    void* takeUnused(size_t& bytes)
    {
        const std::lock_guard lock(mutex_);
        const auto found = bySize_.lower_bound({bytes, nullptr});
        if (found == bySize_.end() || found->second->bytes > largestBlockFor(bytes))
            return nullptr;
        const Block block = *found->second;
        remove(found->second);
        bytes = block.bytes;
        return block.data;
    }

    void keep(const Block& block)
    {
        const std::lock_guard lock(mutex_);
        const auto position = byAge_.insert(byAge_.end(), block);
        if (block.reusable)
            bySize_[{block.bytes, block.data}] = position;
        unusedBytes_ += block.bytes;
        ++unusedBlocks_;
    }

    void remove(Position block)
    {
        unusedBytes_ -= block->bytes;
        --unusedBlocks_;
        bySize_.erase({block->bytes, block->data});
        byAge_.erase(block);
    }

    /// On a nearly full GPU the cache shrinks, because other libraries cannot ask it for memory.
    void updateLimit(size_t allocatedBytes)
    {
        size_t free = 0;
        size_t total = 0;
        if ((sinceLookUp_ += allocatedBytes) < kBytesBetweenLookUps ||
            cudaMemGetInfo(&free, &total) != cudaSuccess)
            return;
        sinceLookUp_ = 0;
        limit_ = std::min({kMaxCachedBytes, total / kMaxShareOfGpu, (free + unusedBytes_) / 2});
        shrinkTo(limit_);
    }

    void* takeSpareByte()
    {
        do {
            const std::lock_guard lock(mutex_);
            if (!spareBytes_.empty()) {
                void* byte = spareBytes_.back();
                spareBytes_.pop_back();
                return byte;
            }
        } while (addSpareByte(kMaxSpareBytes));
        return nullptr;
    }

    std::mutex mutex_;
    std::map<const void*, size_t> allBlocks_; ///< In use or not.
    std::list<Block> byAge_;
    std::map<std::pair<size_t, void*>, Position> bySize_;
    std::atomic<size_t> unusedBytes_ = 0;
    std::atomic<size_t> unusedBlocks_ = 0;
    std::atomic<size_t> limit_ = 0;
    std::atomic<size_t> sinceLookUp_ = kBytesBetweenLookUps;
    std::vector<void*> spareBytes_; ///< For waitForDevice.
};

MemoryBlock::MemoryBlock(const Caller& caller, size_t bytes)
    : cache_(stateOfCurrentContext<MemoryCache>(caller)), bytes_(bytes),
      data_(cache_->allocate(caller, bytes_))
{
}

bool MemoryBlock::isOfCurrentContext() const
{
    return cache_->context.id() == contextIdOrNone(Caller("cuda::GpuMat::release"));
}

size_t MemoryBlock::cacheLimit() const
{
    return cache_->limit();
}

void MemoryBlock::release()
{
    const OwnWork own;
    const cudaStreamCaptureMode mode = captureModeForRelease();
    cache_->context.cleanUp([&] {
        const CaptureMode forRelease(mode);
        cache_->release(data_, bytes_);
    });
}

bool MemoryBlock::waitForDevice() const
{
    const OwnWork own;
    const CaptureMode forRelease(captureModeForRelease());
    return cache_->waitForDevice();
}

void MemoryBlock::recycle()
{
    cache_->recycle(data_, bytes_);
}

CachedMemory::~CachedMemory()
{
    if (!Session::anyWasOpened() || !Session::takeOver(block_))
        block_.release();
}

CachedAddresses::CachedAddresses(const Caller& caller)
    : cache_(stateOfCurrentContext<MemoryCache>(caller))
{
}

bool CachedAddresses::contains(const void* address) const
{
    return cache_->contains(address);
}

void prepareForReleases(const Caller& caller)
{
    if (!spareBytesAreWanted)
        return;
    // Two allocations take about as long as the shortest kernel does.
    const auto cache = stateOfCurrentContext<MemoryCache>(caller);
    for (int i = 0; i < 2 && spareBytesAreWanted; ++i)
        spareBytesAreWanted = cache->addSpareByte(kMaxSpareBytes);
}

size_t pitchFor(const Caller& caller, size_t rowBytes)
{
    const size_t alignment = stateOfCurrentContext<MemoryCache>(caller)->pitchAlignment;
    return (rowBytes + alignment - 1) / alignment * alignment;
}

bool emptyMemoryCache(const Caller& caller)
{
    return stateOfCurrentContext<MemoryCache>(caller)->empty(caller);
}

size_t cachedBytes(const Caller& caller)
{
    return stateOfCurrentContext<MemoryCache>(caller)->unusedBytes();
}

} // namespace cv::warpcv::detail
