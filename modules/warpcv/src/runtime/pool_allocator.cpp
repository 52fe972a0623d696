// SPDX-License-Identifier: Apache-2.0
// A StreamAllocator that uses a private CUDA memory pool.
#include "runtime/stream_allocator.hpp"

#include <atomic>
#include <mutex>

namespace cv::warpcv::detail {
namespace {

class PoolAllocator : public StreamAllocator {
public:
    PoolAllocator(const Caller& caller, int device, uint64_t keptBytes) : keptBytes_(keptBytes)
    {
        const OutsideCapture mayAllocate;
        cudaMemPoolProps properties{};
        properties.allocType = cudaMemAllocationTypePinned;
        properties.location = {cudaMemLocationTypeDevice, device};
        caller.check(cudaMemPoolCreate(&pool_, &properties));
        caller.check(cudaMemPoolSetAttribute(pool_, cudaMemPoolAttrReleaseThreshold, &keptBytes));
    }

    void* allocate(const Call& call, size_t bytes) override
    {
        void* data = nullptr;
        call.check(call.isCapturing()
                       ? cudaMallocAsync(&data, bytes, call.stream())
                       : cudaMallocFromPoolAsync(&data, bytes, pool_, call.stream()));
        return data;
    }

    void release(const Call& call, void* data) noexcept override
    {
        cudaFreeAsync(data, call.stream());
        // A pool shrinks only when the host synchronises, which it may never do after this call.
        uint64_t held = 0;
        if (call.hasWaited() && getHeldBytes(held) == cudaSuccess && held > keptBytes_)
            cudaStreamSynchronize(call.stream());
    }

    size_t heldBytes(const Caller& caller) override
    {
        uint64_t held = 0;
        caller.check(getHeldBytes(held));
        return held;
    }

    void trim(const Caller& caller) override { caller.check(cudaMemPoolTrimTo(pool_, 0)); }

    void changeLimit(ptrdiff_t bytes) noexcept override
    {
        const OutsideCapture mayChangePool;
        const std::lock_guard lock(changingLimit_);
        uint64_t limit = keptBytes_ += bytes;
        cudaMemPoolSetAttribute(pool_, cudaMemPoolAttrReleaseThreshold, &limit);
    }

    void shrinkToLimit() noexcept override { cudaMemPoolTrimTo(pool_, keptBytes_); }

private:
    cudaError_t getHeldBytes(uint64_t& held) const
    {
        return cudaMemPoolGetAttribute(pool_, cudaMemPoolAttrReservedMemCurrent, &held);
    }

    cudaMemPool_t pool_ = nullptr;
    std::mutex changingLimit_;
    std::atomic<uint64_t> keptBytes_;
};

} // namespace

std::unique_ptr<StreamAllocator> makePoolAllocator(const Caller& caller, int device,
                                                   size_t keptBytes)
{
    return std::make_unique<PoolAllocator>(caller, device, keptBytes);
}

} // namespace cv::warpcv::detail
