// SPDX-License-Identifier: Apache-2.0
// Schedules a block's threads on fibres. A fibre runs one thread after another until one has to
// wait, and then another fibre takes over. So a kernel without barriers is a plain loop, and one
// with barriers gets a fibre for each thread.
#include "emulator/grid.hpp"

#include "emulator/emulator.hpp"
#include "emulator/memory.hpp"

#include <ucontext.h>

#include <algorithm>
#include <array>
#include <climits>
#include <cstdio>
#include <cstring>
#include <deque>
#include <map>
#include <memory>
#include <utility>
#include <vector>

uint3 threadIdx;
uint3 blockIdx;
dim3 blockDim;
dim3 gridDim;

namespace {

constexpr size_t kMaxSharedBytes = size_t{48} << 10;
constexpr size_t kSharedGuardBytes = 1024;

} // namespace

namespace cv::warpcv::device {
thread_local uint4 dynamicSharedMemory[(kMaxSharedBytes + kSharedGuardBytes) / sizeof(uint4)];
}

namespace emulator {
namespace {

constexpr unsigned kMaxBlockThreads = 1024;
constexpr unsigned kMaxBlockDepth = 64;
constexpr unsigned kMaxGridSide = 65535;

std::atomic<bool> reverseOrder{false};

size_t volume(dim3 size)
{
    return size_t{size.x} * size.y * size.z;
}

uint3 coordinates(size_t index, dim3 size)
{
    return {static_cast<unsigned>(index % size.x), static_cast<unsigned>(index / size.x % size.y),
            static_cast<unsigned>(index / size.x / size.y)};
}

size_t inRunOrder(size_t position, size_t count)
{
    return reverseOrder ? count - 1 - position : position;
}

/// The buffer of __builtin_setjmp and __builtin_longjmp. Unlike swapcontext they make no system
/// call, and unlike longjmp they may change stacks under _FORTIFY_SOURCE and AddressSanitizer.
using Landing = void* [5];

/// Not inlined, since __builtin_longjmp may not be in the same function as its __builtin_setjmp.
[[noreturn, gnu::noinline]] void jumpTo(Landing& landing)
{
    __builtin_longjmp(landing, 1);
}

struct Fibre {
    ucontext_t start{};
    Landing resumption{};
    bool started = false;
    unsigned thread = 0;
    bool hasWaited = false; ///< Whether the thread has waited for the previous kernel.
    std::array<char, size_t{64} << 10> stack{};
};

/// A barrier, and the threads that are waiting at it.
struct Meeting {
    std::vector<Fibre*> waiting;
    int site = 0;
    int votes = 0;
    int result = 0;
    unsigned held = 0;
};

struct WarpOffers {
    unsigned lanes;
    std::array<uint64_t, kWarpLanes> values;
};

/// The values of a warp shuffle or vote. They are double-buffered, since a lane can start the next
/// exchange before the others have read this one.
struct Exchange {
    Meeting meeting;
    std::array<WarpOffers, 2> rounds{};
};

class Scheduler {
public:
    cudaError_t runBlock(const std::function<void()>& kernel)
    {
        kernel_ = &kernel;
        threads_ = volume(blockDim);
        started_ = finished_ = 0;
        status_ = cudaSuccess;
        while (status_ == cudaSuccess && (!ready_.empty() || started_ < threads_))
            enter(nextFibre());
        if (status_ == cudaSuccess && finished_ < threads_)
            report(cudaErrorLaunchFailure, "a barrier that some threads never reach");
        if (status_ != cudaSuccess)
            abandonFibres();
        return status_;
    }

    int blockBarrier(int site, bool vote)
    {
        if (!barrier_.waiting.empty() && barrier_.site != site)
            fault(cudaErrorLaunchFailure, "threads of one block at different barriers");
        barrier_.site = site;
        return meet(barrier_, threads_, vote);
    }

    const WarpOffers& offerToWarp(unsigned mask, uint64_t value)
    {
        const unsigned lane = running_->thread % kWarpLanes;
        const unsigned firstLane = running_->thread - lane;
        const auto lanes = std::min<size_t>(kWarpLanes, threads_ - firstLane);
        mask &= UINT_MAX >> (kWarpLanes - lanes);
        if ((mask >> lane & 1U) == 0)
            fault(cudaErrorLaunchFailure, "a lane that is missing from its own mask");
        Exchange& exchange =
            mask == UINT_MAX ? wholeWarps_[firstLane / kWarpLanes] : partWarps_[{firstLane, mask}];
        WarpOffers& offers = exchange.rounds[exchange.meeting.held % 2];
        offers.lanes = mask;
        offers.values[lane] = value;
        meet(exchange.meeting, __builtin_popcount(mask), false);
        return offers;
    }

    Fibre& running() const { return *running_; }

    /// Never returns to the calling thread.
    void fault(cudaError_t status, const char* what)
    {
        report(status, what);
        suspend();
    }

    cudaError_t report(cudaError_t status, const char* what)
    {
        std::fprintf(stderr, "emulator: %s, in block (%u,%u,%u) at thread (%u,%u,%u)\n", what,
                     blockIdx.x, blockIdx.y, blockIdx.z, threadIdx.x, threadIdx.y, threadIdx.z);
        return status_ = status;
    }

    /// Never destroyed, since a static object may launch a kernel as the program ends.
    static Scheduler& instance()
    {
        static auto* const scheduler = new Scheduler;
        return *scheduler;
    }

private:
    static void runThreads()
    {
        Scheduler& self = instance();
        for (;;) {
            while (self.started_ < self.threads_) {
                self.running_->thread = inRunOrder(self.started_++, self.threads_);
                self.running_->hasWaited = false;
                threadIdx = coordinates(self.running_->thread, blockDim);
                (*self.kernel_)();
                ++self.finished_;
            }
            self.idle_.push_back(self.running_);
            self.suspend();
        }
    }

    Fibre& nextFibre()
    {
        if (!ready_.empty()) {
            running_ = ready_.front();
            ready_.pop_front();
            threadIdx = coordinates(running_->thread, blockDim);
            return *running_;
        }
        if (idle_.empty())
            addFibre();
        running_ = idle_.back();
        idle_.pop_back();
        return *running_;
    }

    void addFibre()
    {
        Fibre& fibre = *fibres_.emplace_back(std::make_unique<Fibre>());
        idle_.push_back(&fibre);
        getcontext(&fibre.start);
        fibre.start.uc_stack.ss_sp = fibre.stack.data();
        fibre.start.uc_stack.ss_size = fibre.stack.size();
        makecontext(&fibre.start, runThreads, 0);
    }

    void enter(Fibre& fibre)
    {
        if (__builtin_setjmp(home_) != 0)
            return;
        if (std::exchange(fibre.started, true))
            jumpTo(fibre.resumption);
        setcontext(&fibre.start);
    }

    void suspend()
    {
        if (__builtin_setjmp(running_->resumption) == 0)
            jumpTo(home_);
    }

    int meet(Meeting& meeting, size_t expected, bool vote)
    {
        meeting.waiting.push_back(running_);
        meeting.votes += vote ? 1 : 0;
        if (meeting.waiting.size() == expected) {
            ready_.insert(ready_.end(), meeting.waiting.begin(), meeting.waiting.end());
            meeting.waiting.clear();
            ++meeting.held;
            meeting.result = std::exchange(meeting.votes, 0);
        }
        suspend();
        return meeting.result;
    }

    /// Kernels own nothing, so their stacks can simply be dropped.
    void abandonFibres()
    {
        ready_.clear();
        idle_.clear();
        fibres_.clear();
        wholeWarps_ = {};
        partWarps_.clear();
        barrier_ = {};
    }

    const std::function<void()>* kernel_ = nullptr;
    size_t threads_ = 0;
    size_t started_ = 0;
    size_t finished_ = 0;
    cudaError_t status_ = cudaSuccess;

    Landing home_{};
    std::vector<std::unique_ptr<Fibre>> fibres_;
    std::vector<Fibre*> idle_;
    std::deque<Fibre*> ready_;
    Fibre* running_ = nullptr;

    Meeting barrier_;
    std::array<Exchange, kMaxBlockThreads / kWarpLanes> wholeWarps_;
    std::map<std::pair<unsigned, unsigned>, Exchange> partWarps_;
};

bool isWithinLaunchLimits(const cudaLaunchConfig_t& config)
{
    const dim3 grid = config.gridDim;
    const dim3 block = config.blockDim;
    return volume(grid) > 0 && grid.x <= INT_MAX && grid.y <= kMaxGridSide &&
           grid.z <= kMaxGridSide && volume(block) > 0 && volume(block) <= kMaxBlockThreads &&
           block.z <= kMaxBlockDepth && config.dynamicSmemBytes <= kMaxSharedBytes;
}

} // namespace

cudaError_t runGrid(const cudaLaunchConfig_t& config, const std::function<void()>& kernel)
{
    const std::lock_guard lock(deviceMutex());
    if (!isWithinLaunchLimits(config))
        return cudaErrorInvalidConfiguration;
    ++counters().launches;
    gridDim = config.gridDim;
    blockDim = config.blockDim;

    Scheduler& scheduler = Scheduler::instance();
    auto* shared = reinterpret_cast<unsigned char*>(cv::warpcv::device::dynamicSharedMemory);
    const unsigned char* guard = shared + config.dynamicSmemBytes;
    for (size_t block = 0; block < volume(gridDim); ++block) {
        blockIdx = coordinates(inRunOrder(block, volume(gridDim)), gridDim);
        std::memset(shared, kPoison, config.dynamicSmemBytes + kSharedGuardBytes);
        if (const cudaError_t status = scheduler.runBlock(kernel))
            return status;
        if (std::count(guard, guard + kSharedGuardBytes, kPoison) != kSharedGuardBytes)
            return scheduler.report(cudaErrorIllegalAddress, "a write beyond shared memory");
    }
    return cudaSuccess;
}

int blockBarrier(int site, bool vote)
{
    return Scheduler::instance().blockBarrier(site, vote);
}

unsigned laneIndex()
{
    return Scheduler::instance().running().thread % kWarpLanes;
}

uint64_t exchangeInWarp(unsigned mask, uint64_t value, unsigned sourceLane)
{
    const WarpOffers& offers = Scheduler::instance().offerToWarp(mask, value);
    return (offers.lanes >> sourceLane & 1U) != 0 ? offers.values[sourceLane]
                                                  : 0x0101010101010101ULL * kPoison;
}

unsigned voteInWarp(unsigned mask, bool vote)
{
    const WarpOffers& offers = Scheduler::instance().offerToWarp(mask, vote ? 1 : 0);
    unsigned bits = 0;
    for (unsigned lane = 0; lane < kWarpLanes; ++lane)
        bits |= (offers.values[lane] & 1U) << lane;
    return bits & offers.lanes;
}

void noteWaitForPreviousKernel()
{
    Scheduler::instance().running().hasWaited = true;
}

void checkWaitIfGlobal(const void* address)
{
    if (!Scheduler::instance().running().hasWaited && isInsideAllocation(address, 1))
        Scheduler::instance().fault(cudaErrorIllegalAddress,
                                    "an access before the wait for the previous kernel");
}

void checkGlobalAccess(const void* address, size_t bytes)
{
    checkWaitIfGlobal(address);
    // A struct of any other size moves a word at a time.
    const size_t alignment = (bytes & (bytes - 1)) == 0 ? bytes : sizeof(uint32_t);
    if (reinterpret_cast<uintptr_t>(address) % alignment != 0)
        Scheduler::instance().fault(cudaErrorMisalignedAddress, "a misaligned access");
    if (!isAccessibleToKernels(address, bytes))
        Scheduler::instance().fault(cudaErrorIllegalAddress, "an access outside an image's rows");
}

void setReverseOrder(bool reverse)
{
    reverseOrder = reverse;
}

Counters& counters()
{
    static Counters totals;
    return totals;
}

} // namespace emulator
