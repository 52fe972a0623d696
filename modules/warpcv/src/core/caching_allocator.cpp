// SPDX-License-Identifier: Apache-2.0
#include "core/caching_allocator.hpp"
#include "runtime/memory_span.hpp"

#include <mutex>
#include <unordered_map>

namespace cv::warpcv::detail {
namespace {

struct Allocations {
    std::mutex mutex;
    std::unordered_map<const void*, std::unique_ptr<CachedMemory>> byOwner;
};

/// Like the allocator, it is never destroyed, because static GpuMats are released at exit.
Allocations& allocations()
{
    static auto* const instance = new Allocations;
    return *instance;
}

class CachingAllocator : public cuda::GpuMat::Allocator {
public:
    bool allocate(cuda::GpuMat* mat, int rows, int cols, size_t elemSize) override
    {
        // GpuMat::create has set the size already. If this throws, the GpuMat must look empty.
        const Size size(std::exchange(mat->cols, 0), std::exchange(mat->rows, 0));
        const Caller caller("cuda::GpuMat::create");
        const size_t step = stepFor(caller, rows, cols, elemSize);
        const std::optional<size_t> bytes = checkedSize(step, rows);
        if (!bytes)
            caller.check(cudaErrorMemoryAllocation);
        std::unique_ptr<int, void (*)(void*)> count(static_cast<int*>(fastMalloc(sizeof(int))),
                                                    fastFree);
        mat->data = allocateFor(count.get(), caller, bytes.value_or(0));
        mat->refcount = count.release();
        mat->step = step;
        mat->cols = size.width;
        mat->rows = size.height;
        return true;
    }

    void free(cuda::GpuMat* mat) override
    {
        // Some programs hand their own cudaMalloc memory to a GpuMat, by giving it a count.
        if (!releaseMemoryOf(mat->refcount))
            cudaFree(mat->datastart);
        fastFree(mat->refcount);
    }
};

} // namespace

cuda::GpuMat::Allocator* cachingAllocator()
{
    static auto* const instance = new CachingAllocator;
    return instance;
}

size_t stepFor(const Caller& caller, int rows, int cols, size_t elemSize)
{
    return rows > 1 && cols > 1 ? pitchFor(caller, elemSize * cols) : elemSize * cols;
}

uint8_t* allocateFor(const void* owner, const Caller& caller, size_t bytes)
{
    auto memory = std::make_unique<CachedMemory>(caller, bytes);
    const std::lock_guard lock(allocations().mutex);
    return (allocations().byOwner[owner] = std::move(memory))->data();
}

bool releaseMemoryOf(const void* owner)
{
    std::unique_lock lock(allocations().mutex);
    // The memory goes with `entry`, after the lock, because releasing it waits for the GPU.
    const auto entry = allocations().byOwner.extract(owner);
    lock.unlock();
    return !entry.empty();
}

} // namespace cv::warpcv::detail
