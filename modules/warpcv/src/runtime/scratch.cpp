// SPDX-License-Identifier: Apache-2.0
#include "runtime/scratch.hpp"

#include "opencv2/warpcv/scratch.hpp"
#include "runtime/context.hpp"
#include "runtime/memory_cache.hpp"
#include "runtime/per_device.hpp"

#include <map>

namespace cv::warpcv {
namespace detail {
namespace {

/// CUDA does not report a stream's destruction, so kept workspaces are never freed. Streams beyond
/// this many use temporary ones.
constexpr size_t kMaxKeptWorkspaces = 256;

struct KeptWorkspace {
    std::mutex inUse;
    void* data = nullptr;
};

/// What WarpCV holds on one device.
class DeviceMemory {
public:
    static DeviceMemory& current(const Call& call)
    {
        // These are never destroyed: static objects may still make calls, and the driver may be
        // gone.
        static auto* const mutex = new std::mutex;
        static auto* const all = new std::map<std::pair<int, unsigned long long>, DeviceMemory>;
        [[maybe_unused]] static PerDeviceFact poolSupport;
        const bool hasPools = poolSupport.get([&](int device) {
            int supported = 0;
            call.check(cudaDeviceGetAttribute(&supported, cudaDevAttrMemoryPoolsSupported, device));
            return supported;
        }) != 0;
        const int device = currentDevice(call);
        // Pools and their memory outlive a device reset, and cudaMalloc's memory does not.
        const unsigned long long context = hasPools ? 0 : contextId(call);
        const std::lock_guard lock(*mutex);
        return all->try_emplace({device, context}, call, device, hasPools).first->second;
    }

    DeviceMemory(const Call& call, int device, bool hasPools)
    {
        size_t free = 0;
        size_t total = 0;
        call.check(cudaMemGetInfo(&free, &total));
        const size_t kept = std::min(size_t{512} << 20, total / 16);
        scratch = hasPools ? makePoolAllocator(call, device, kept) : makeBlockCache(kept);
        lasting = hasPools ? makePoolAllocator(call, device, 0) : makeBlockCache(0);
    }

    /// Returns null for a new stream once kMaxKeptWorkspaces are kept. CUDA never reuses stream
    /// IDs.
    KeptWorkspace* workspaceOfStream(const Call& call)
    {
        unsigned long long stream = 0;
        call.check(cudaStreamGetId(call.stream(), &stream));
        const std::lock_guard lock(mutex_);
        const bool fits = workspaces_.size() < kMaxKeptWorkspaces || workspaces_.count(stream) != 0;
        return fits ? &workspaces_[stream] : nullptr;
    }

    std::unique_ptr<StreamAllocator> scratch;
    /// The allocator of kept workspaces. In the scratch pool, each would pin a far larger piece.
    std::unique_ptr<StreamAllocator> lasting;

private:
    std::mutex mutex_;
    std::map<unsigned long long, KeptWorkspace> workspaces_;
};

void* allocateFrom(StreamAllocator& allocator, const Call& call, size_t bytes)
{
    return allocateOrEmptyCache(call, [&] { return allocator.allocate(call, bytes); });
}

void clearStart(const Call& call, void* data)
{
    call.check(cudaMemsetAsync(data, 0, Workspace::kZeroBytes + sizeof(uint32_t), call.stream()));
}

} // namespace

StreamAllocator& scratchAllocator(const Call& call)
{
    return *DeviceMemory::current(call).scratch;
}

Scratch::Scratch(const Call& call, size_t bytes) : call_(call)
{
    if (bytes == 0)
        return;
    const OwnWork own;
    call.recorder().noteScratch();
    allocator_ = &scratchAllocator(call);
    data_ = allocateFrom(*allocator_, call, bytes);
}

Scratch::~Scratch()
{
    const OwnWork own;
    if (data_ != nullptr)
        allocator_->release(call_, data_);
}

Workspace::Workspace(const Call& call)
{
    const OwnWork own;
    call.recorder().noteScratch();
    DeviceMemory& memory = DeviceMemory::current(call);
    // A graph can be replayed on any stream, beside other work on this one.
    KeptWorkspace* kept = call.isCapturing() ? nullptr : memory.workspaceOfStream(call);
    if (kept == nullptr) {
        data_ = temporary_.emplace(call, kZeroBytes + kBytes).data();
        clearStart(call, data_);
        return;
    }
    lock_ = std::unique_lock(kept->inUse);
    if (kept->data == nullptr) {
        void* data = allocateFrom(*memory.lasting, call, kZeroBytes + kBytes);
        clearStart(call, data);
        kept->data = data;
    }
    data_ = static_cast<uint8_t*>(kept->data);
}

} // namespace detail

size_t getScratchBytes()
{
    const detail::Call call("warpcv::getScratchBytes", cudaStreamPerThread);
    return detail::DeviceMemory::current(call).scratch->heldBytes(call);
}

size_t getCachedBytes()
{
    return detail::cachedBytes(detail::Caller("warpcv::getCachedBytes"));
}

void releaseScratch()
{
    const detail::Call call("warpcv::releaseScratch", cudaStreamPerThread);
    call.check(cudaDeviceSynchronize());
    detail::DeviceMemory::current(call).scratch->trim(call);
    detail::emptyMemoryCache(call);
}

} // namespace cv::warpcv
