// SPDX-License-Identifier: Apache-2.0
// A stream's BufferPool is a stack in one block of device memory. Releasing a buffer does not wait,
// because only later work on the same stream can reuse its place.
#include "core/without_cuda/buffer_pool.hpp"
#include "core/caching_allocator.hpp"
#include "runtime/context.hpp"
#include "runtime/memory_span.hpp"

#include <atomic>
#include <list>
#include <map>
#include <mutex>

namespace cv {

namespace warpcv::detail {
namespace {

struct PoolSettings {
    size_t stackBytes = size_t{10} << 20;
    int maxStacks = 5;
    int stacks = 0; ///< How many exist.
};

/// One mutex guards the settings and all the stacks.
struct Pools {
    std::mutex mutex;
    std::map<int, PoolSettings> ofDevice;
};

std::atomic<bool> poolsAreOn = false;

/// It is never destroyed, because static streams may outlive it.
Pools& pools()
{
    static auto* const instance = new Pools;
    return *instance;
}

class Stack {
public:
    Stack(const Caller& caller, PoolSettings& settings)
        : context(caller), settings_(settings), bytes_(settings.stackBytes), memory_(caller, bytes_)
    {
        ++settings_.stacks;
    }

    ~Stack() { --settings_.stacks; }
    Stack(const Stack&) = delete;
    Stack& operator=(const Stack&) = delete;

    /// Returns null if there is no room.
    uint8_t* push(size_t bytes)
    {
        constexpr int kAlignment = 512;
        const size_t top = buffers_.empty() ? 0 : alignSize(buffers_.rbegin()->second, kAlignment);
        if (top > bytes_ || bytes > bytes_ - top)
            return nullptr;
        buffers_[memory_.data() + top] = top + bytes;
        return memory_.data() + top;
    }

    /// Buffers may go in any order. The room of one is reused once those above it have gone too.
    void remove(const uint8_t* buffer) { buffers_.erase(buffer); }

    bool isOutdated() const
    {
        return buffers_.empty() && (bytes_ != settings_.stackBytes || !context.exists());
    }

    const Context context;

private:
    PoolSettings& settings_;
    size_t bytes_;
    CachedMemory memory_;
    std::map<const uint8_t*, size_t> buffers_; ///< The offset at which each ends.
};

class BufferPoolAllocator : public cuda::GpuMat::Allocator {
public:
    ~BufferPoolAllocator() override
    {
        // Most streams never have a stack, and need not take the lock.
        if (stacks_.empty())
            return;
        const std::lock_guard lock(pools().mutex);
        stacks_.clear();
    }

    /// Declining makes GpuMat::create use the default allocator.
    bool allocate(cuda::GpuMat* mat, int rows, int cols, size_t elemSize) override
    {
        if (!poolsAreOn)
            return false;
        const Caller caller("cuda::BufferPool::getBuffer");
        const size_t step = stepFor(caller, rows, cols, elemSize);
        const std::lock_guard lock(pools().mutex);
        Stack* stack = currentStack(caller);
        mat->data =
            stack != nullptr ? stack->push(checkedSize(step, rows).value_or(SIZE_MAX)) : nullptr;
        if (mat->data == nullptr)
            return false;
        mat->step = step;
        mat->refcount = &(new Buffer{0, stack})->count;
        return true;
    }

    void free(cuda::GpuMat* mat) override
    {
        const std::unique_ptr<Buffer> buffer(reinterpret_cast<Buffer*>(mat->refcount));
        const std::lock_guard lock(pools().mutex);
        buffer->stack->remove(mat->datastart);
    }

private:
    struct Buffer {
        int count;
        Stack* stack;
    };

    /// The default stream is one object for every GPU, and so may have several stacks.
    Stack* currentStack(const Caller& caller)
    {
        makeContextCurrent(caller);
        stacks_.remove_if([](const Stack& stack) { return stack.isOutdated(); });
        for (Stack& stack : stacks_) {
            if (stack.context.isCurrent(caller))
                return &stack;
        }
        PoolSettings& settings = pools().ofDevice[currentDevice(caller)];
        const bool isAllowed = settings.stacks < settings.maxStacks && settings.stackBytes != 0;
        return isAllowed ? &stacks_.emplace_back(caller, settings) : nullptr;
    }

    std::list<Stack> stacks_;
};

} // namespace

Ptr<cuda::GpuMat::Allocator> makeBufferPoolAllocator()
{
    return makePtr<BufferPoolAllocator>();
}

} // namespace warpcv::detail

void cuda::setBufferPoolUsage(bool on)
{
    warpcv::detail::poolsAreOn = on;
}

void cuda::setBufferPoolConfig(int deviceId, size_t stackSize, int stackCount)
{
    const int devices = getCudaEnabledDeviceCount();
    if (deviceId >= devices)
        warpcv::detail::Caller("cuda::setBufferPoolConfig").check(cudaErrorInvalidDevice);
    warpcv::detail::Pools& pools = warpcv::detail::pools();
    const std::lock_guard lock(pools.mutex);
    for (int device = 0; device < devices; ++device) {
        if (deviceId < 0 || device == deviceId) {
            pools.ofDevice[device].stackBytes = stackSize;
            pools.ofDevice[device].maxStacks = stackCount;
        }
    }
}

cuda::GpuMat cuda::BufferPool::getBuffer(int rows, int cols, int type)
{
    GpuMat buffer(allocator_.get());
    buffer.create(rows, cols, type);
    return buffer;
}

} // namespace cv
