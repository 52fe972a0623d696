// SPDX-License-Identifier: Apache-2.0
// A StreamAllocator that caches blocks from cudaMalloc. A released block can be reused at once on
// the same stream, and on any other once an event shows that the work before its release is done.
#include "runtime/stream_allocator.hpp"

#include <algorithm>
#include <atomic>
#include <list>
#include <mutex>

namespace cv::warpcv::detail {
namespace {

class BlockCache : public StreamAllocator {
public:
    explicit BlockCache(size_t keptBytes) : keptBytes_(keptBytes) {}

    void* allocate(const Call& call, size_t bytes) override
    {
        const OutsideCapture mayAllocate;
        // A graph can be replayed on any stream, so it cannot rely on the capturing stream's order.
        std::optional<unsigned long long> stream;
        if (!call.isCapturing())
            call.check(cudaStreamGetId(call.stream(), &stream.emplace()));
        const std::lock_guard lock(mutex_);
        auto block = std::find_if(idle_.begin(), idle_.end(), [&](const Block& idle) {
            return idle.bytes >= bytes && idle.bytes / 2 <= bytes &&
                   ((stream && idle.stream == stream) ||
                    cudaEventQuery(idle.released) == cudaSuccess);
        });
        if (block == idle_.end())
            block = addIdleBlock(call, bytes);
        block->stream = stream;
        if (call.isCapturing())
            giveToGraph(call, *block);
        taken_.splice(taken_.begin(), idle_, block);
        return block->data;
    }

    void release(const Call& call, void* data) noexcept override
    {
        if (call.isCapturing())
            return;
        const std::lock_guard lock(mutex_);
        const auto block = std::find_if(taken_.begin(), taken_.end(),
                                        [&](const Block& taken) { return taken.data == data; });
        cudaEventRecord(block->released, call.stream());
        idle_.splice(idle_.begin(), taken_, block);
        shrinkTo(keptBytes_);
    }

    size_t heldBytes(const Caller& /*caller*/) override
    {
        const std::lock_guard lock(mutex_);
        return bytesOf(idle_) + bytesOf(taken_);
    }

    void trim(const Caller& /*caller*/) override
    {
        const std::lock_guard lock(mutex_);
        shrinkTo(0);
    }

    void changeLimit(ptrdiff_t bytes) noexcept override
    {
        const std::lock_guard lock(mutex_);
        keptBytes_ += bytes;
    }

    void shrinkToLimit() noexcept override
    {
        const std::lock_guard lock(mutex_);
        shrinkTo(keptBytes_);
    }

private:
    struct Block {
        void* data = nullptr;
        size_t bytes = 0;
        cudaEvent_t released = nullptr;
        std::optional<unsigned long long> stream; ///< The last stream to use it. None for a graph.
        std::atomic<bool> graphIsGone = false;    ///< Set by one of CUDA's threads.
    };

    using Blocks = std::list<Block>;

    static size_t bytesOf(const Blocks& blocks)
    {
        size_t bytes = 0;
        for (const Block& block : blocks)
            bytes += block.bytes;
        return bytes;
    }

    /// The block stays taken until the graph, its copies and their replays have all ended.
    static void giveToGraph(const Call& call, Block& block)
    {
        cudaStreamCaptureStatus status = cudaStreamCaptureStatusNone;
        cudaGraph_t graph = nullptr;
        call.check(cudaStreamGetCaptureInfo(call.stream(), &status, nullptr, &graph));
        cudaUserObject_t owner = nullptr;
        call.check(cudaUserObjectCreate(
            &owner, &block, [](void* owned) { static_cast<Block*>(owned)->graphIsGone = true; }, 1,
            cudaUserObjectNoDestructorSync));
        call.check(cudaGraphRetainUserObject(graph, owner, 1, cudaGraphUserObjectMove));
    }

    Blocks::iterator addIdleBlock(const Call& call, size_t bytes)
    {
        // Sizes are rounded up so that similar requests can share blocks.
        constexpr size_t kGranule = size_t{1} << 12;
        Blocks added(1);
        Block& block = added.front();
        block.bytes = (bytes + kGranule - 1) / kGranule * kGranule;
        shrinkTo(keptBytes_);
        if (cudaMalloc(&block.data, block.bytes) != cudaSuccess) {
            cudaGetLastError();
            shrinkTo(0);
            call.check(cudaMalloc(&block.data, block.bytes));
        }
        const cudaError_t status =
            cudaEventCreateWithFlags(&block.released, cudaEventDisableTiming);
        if (status != cudaSuccess)
            cudaFree(block.data);
        call.check(status);
        idle_.splice(idle_.begin(), added);
        return idle_.begin();
    }

    /// Frees idle blocks, oldest first, until at most `bytes` remain. cudaFree waits for any work
    /// that still uses a block.
    void shrinkTo(size_t bytes)
    {
        for (auto next = taken_.begin(); next != taken_.end();) {
            if (const auto block = next++; block->graphIsGone.exchange(false))
                idle_.splice(idle_.begin(), taken_, block);
        }
        for (size_t kept = bytesOf(idle_); kept > bytes; idle_.pop_back()) {
            kept -= idle_.back().bytes;
            cudaFree(idle_.back().data);
            cudaEventDestroy(idle_.back().released);
        }
    }

    size_t keptBytes_;
    std::mutex mutex_;
    Blocks idle_; ///< The most recently released block comes first.
    Blocks taken_;
};

} // namespace

std::unique_ptr<StreamAllocator> makeBlockCache(size_t keptBytes)
{
    return std::make_unique<BlockCache>(keptBytes);
}

} // namespace cv::warpcv::detail
