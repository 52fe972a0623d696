// SPDX-License-Identifier: Apache-2.0
// One thread's recorded work on one stream, and the waits and releases that go with it.
//
// Without a scope, a call on the default stream and a release both wait for the GPU. Here those
// waits are only owed, and are made before anything could tell the difference.
#pragma once

#include "runtime/context.hpp"
#include "runtime/fusion/chain.hpp"
#include "runtime/fusion/report.hpp"
#include "runtime/memory_cache.hpp"

namespace cv::warpcv::detail {

class Recording {
public:
    Program program;
    FusionReport report;
    bool waitsForCompiler = false;

    /// Whether work that it knows nothing of must call finish() first.
    bool isActive() const { return !program.empty() || hasWorkInFlight_; }

    bool hasWorkInFlight() const { return hasWorkInFlight_; }

    /// Whether oweWait() would change nothing.
    bool owesWaitAlready() const { return owesWait_ && !hasWorkInFlight_; }

    /// Whether every node is one that a read has passed over.
    bool hasOnlyPostponedNodes() const;

    cudaStream_t stream() const { return stream_; }
    bool isInCurrentContext() const;

    bool isInMemoryCache(const void* address) const
    {
        return cached_ && cached_->contains(address);
    }

    /// These need an inactive recording.
    void enterCurrentContext(const Caller& caller);
    void setStream(cudaStream_t stream) { stream_ = stream; }

    /// Launches every node.
    void launchAll(const Cut& cut);

    /// Launches the last node, and what it needs of the others.
    void launchLast();

    /// Launches every node, makes any wait that is owed, and so becomes inactive.
    void finish(const Cut& cut);

    /// Notes that the program would by now have waited for the work so far.
    void oweWait();

    void noteLaunch() { hasWorkInFlight_ = true; }

    /// Notes that the host has waited for the stream.
    void noteWait();

    /// Takes released memory, and gives it to the cache once no work can touch it.
    void takeOver(MemoryBlock block);

    /// Returns the first error since the last time, which may have happened on another thread.
    cudaError_t takeError() { return std::exchange(error_, cudaSuccess); }

private:
    template <class Work>
    void inContext(Work work);

    void dropUnreadNodes();
    void launch(IndexSet due, bool mayPostpone, const Cut& cut);
    IndexSet launchGroup(const Group& group, const Cut& cut);
    void check(cudaError_t status);
    void recycleUntouchedBlocks();

    std::optional<Context> context_;
    std::optional<CachedAddresses> cached_;
    cudaStream_t stream_ = nullptr;
    bool hasWorkInFlight_ = false;
    bool owesWait_ = false;
    bool hostNeedsIdleGpu_ = false;
    cudaError_t error_ = cudaSuccess;
    std::vector<MemoryBlock> released_;
    size_t releasedBytes_ = 0;
    ChainLaunch chain_;
};

} // namespace cv::warpcv::detail
