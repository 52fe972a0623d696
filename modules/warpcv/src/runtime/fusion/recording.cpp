// SPDX-License-Identifier: Apache-2.0
#include "runtime/fusion/recording.hpp"

#include "runtime/fusion/kernels.hpp"
#include "runtime/fusion/watcher.hpp"

#include <nvtx3/nvToolsExt.h>

namespace cv::warpcv::detail {
namespace {

constexpr size_t kMaxReleasedBlocks = 256;

IndexSet notPostponed(const Program& program, IndexSet nodes)
{
    return thoseOf(nodes, [&](int node) { return !program[node].postponed; });
}

} // namespace

template <class Work>
void Recording::inContext(Work work)
{
    if (!context_)
        return;
    if (context_->id() == contextIdOrNone(Caller("warpcv::Fusion"))) {
        const OutsideCapture mayWait;
        return work();
    }
    context_->cleanUp(work);
}

bool Recording::isInCurrentContext() const
{
    const Caller caller("warpcv::Fusion");
    // A device reset would have finished an active recording.
    return context_ && (isActive() ? context_->isStillCurrent(caller)
                                   : context_->id() == contextIdOrNone(caller));
}

void Recording::enterCurrentContext(const Caller& caller)
{
    cached_.emplace(caller);
    context_.emplace(caller);
    // On Jetson and under WSL, the host faults if it touches managed memory while any kernel runs.
    int concurrent = 0;
    caller.check(cudaDeviceGetAttribute(&concurrent, cudaDevAttrConcurrentManagedAccess,
                                        currentDevice(caller)));
    hostNeedsIdleGpu_ = concurrent == 0;
}

bool Recording::hasOnlyPostponedNodes() const
{
    return notPostponed(program, program.nodes()) == 0;
}

void Recording::check(cudaError_t status)
{
    if (status == cudaSuccess)
        return;
    cudaGetLastError();
    if (error_ == cudaSuccess)
        error_ = status;
}

void Recording::dropUnreadNodes()
{
    const IndexSet unread = program.unreadNodes();
    report.addDropped(program, notPostponed(program, unread));
    if (unread != 0)
        program.remove(unread);
}

/// Returns the members that are done.
IndexSet Recording::launchGroup(const Group& group, const Cut& cut)
{
    if (program[lowestOf(group.members)].launch.run == nullptr)
        return group.members;
    hasWorkInFlight_ = true;
    const char* problem = nullptr;
    if (countOf(group.members) > 1) {
        chain_.describe(program, group);
        problem = launchFused(chain_, stream_, waitsForCompiler);
    }
    report.addLaunches(program, group, problem, group.cut.reason != nullptr ? group.cut : cut);
    if (countOf(group.members) > 1 && problem == nullptr)
        return group.members & ~group.postponed;
    for (const int node : Ascending{group.members}) {
        const Launch& own = program[node].launch;
        check(own.run(own.shape, stream_, own.arguments));
    }
    return group.members;
}

void Recording::launch(IndexSet due, bool mayPostpone, const Cut& cut)
{
    nvtxRangePushA("warpcv::Fusion");
    callHasLaunched = false;
    IndexSet pending = program.nodes();
    while (due != 0) {
        const Group group = nextGroup(program, due, pending, mayPostpone);
        pending &= ~launchGroup(group, cut);
        due &= ~group.members;
        // A result that is wanted a second time is stored, and not computed yet again.
        for (const int node : Ascending{group.members & pending}) {
            program[node].postponed = true;
            program.markAsKept(program[node].writes);
        }
    }
    program.remove(~pending);
    nvtxRangePop();
}

void Recording::launchAll(const Cut& cut)
{
    dropUnreadNodes();
    if (!program.empty())
        inContext([&] { launch(program.nodes(), false, cut); });
    // The nodes are still here only if a device reset has taken their memory.
    program.remove(program.nodes());
}

void Recording::launchLast()
{
    dropUnreadNodes();
    const int last = highestOf(program.nodes());
    launch(program.withPredecessors(last), true, {"needs the results at once", program[last].name});
}

void Recording::finish(const Cut& cut)
{
    launchAll(cut);
    if (hasWorkInFlight_ && owesWait_)
        inContext([&] { check(cudaStreamSynchronize(stream_)); });
    else if (hasWorkInFlight_)
        ++workEpoch;
    noteWait();
}

void Recording::oweWait()
{
    owesWait_ = isActive();
    if (hasWorkInFlight_ && hostNeedsIdleGpu_) {
        inContext([&] { check(cudaStreamSynchronize(stream_)); });
        noteWait();
    }
}

void Recording::noteWait()
{
    hasWorkInFlight_ = false;
    owesWait_ = isActive();
    recycleUntouchedBlocks();
}

void Recording::takeOver(MemoryBlock block)
{
    const MemorySpan memory = block.span();
    oweWait();
    if (!hasWorkInFlight_ && !program.touches(memory))
        return block.recycle();
    program.abandon(memory);
    releasedBytes_ += memory.rowBytes;
    const bool isTooMuch =
        releasedBytes_ > block.cacheLimit() || released_.size() == kMaxReleasedBlocks;
    released_.push_back(std::move(block));
    if (isTooMuch)
        finish({"too much released memory was waiting"});
}

void Recording::recycleUntouchedBlocks()
{
    const auto untouched =
        std::partition(released_.begin(), released_.end(),
                       [&](const MemoryBlock& block) { return program.touches(block.span()); });
    for (auto block = untouched; block != released_.end(); ++block) {
        releasedBytes_ -= block->span().rowBytes;
        block->recycle();
    }
    released_.erase(untouched, released_.end());
}

} // namespace cv::warpcv::detail
