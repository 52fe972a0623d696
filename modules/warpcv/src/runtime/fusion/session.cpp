// SPDX-License-Identifier: Apache-2.0
#include "runtime/fusion/session.hpp"

#include "opencv2/warpcv/fusion.hpp"
#include "runtime/fusion/watcher.hpp"

#include <pthread.h>

#include <mutex>

namespace cv::warpcv::detail {
namespace {

constexpr const char* kRelease = "cuda::GpuMat::release";
constexpr Cut kForeignWork{"another CUDA call came next, such as a launch, a copy or an event"};

/// A forked process has no watcher thread to wait for, and cannot use CUDA anyway.
bool isForked = false;

struct OpenSessions {
    std::mutex mutex;
    std::vector<Session*> all;
};

/// It is never destroyed, because static objects may still make calls.
OpenSessions& openSessions()
{
    static auto* const instance = [] {
        pthread_atfork([] { openSessions().mutex.lock(); }, [] { openSessions().mutex.unlock(); },
                       [] {
                           openSessions().mutex.unlock();
                           isForked = true;
                       });
        return new OpenSessions;
    }();
    return *instance;
}

std::atomic<bool> anyIsActive = false;

/// This has no destructor, so a GpuMat that is released as its thread ends can still read it.
thread_local Session* sessionOfThread = nullptr;

cudaStream_t canonical(cudaStream_t stream)
{
    return stream == cudaStreamLegacy ? nullptr : stream;
}

} // namespace

/// Guards every session, and publishes whether they have work pending.
class Session::Lock {
public:
    Lock() = default;
    Lock(const Lock&) = delete;
    Lock& operator=(const Lock&) = delete;

    ~Lock()
    {
        bool any = false;
        for (Session* session : openSessions().all) {
            session->isActive_.store(session->recording_.isActive(), std::memory_order_relaxed);
            session->owesWait_.store(session->recording_.owesWaitAlready(),
                                     std::memory_order_release);
            any = any || session->recording_.isActive();
        }
        anyIsActive.store(any, std::memory_order_release);
    }

private:
    OwnWork own_;
    std::lock_guard<std::mutex> guard_{openSessions().mutex};
};

std::shared_ptr<Session> Session::ofThisThread()
{
    static thread_local bool threadIsEnding = false;
    // A static object's destructor gets a session that is never the thread's, so records nothing.
    if (threadIsEnding)
        return std::make_shared<Session>();
    struct Owner {
        std::shared_ptr<Session> session = std::make_shared<Session>();
        Owner() { sessionOfThread = session.get(); }
        ~Owner()
        {
            sessionOfThread = nullptr;
            threadIsEnding = true;
        }
    };
    static thread_local const Owner owner;
    return owner.session;
}

Session* Session::recording()
{
    Session* session = sessionOfThread;
    return session != nullptr && session->records_ ? session : nullptr;
}

bool Session::isStillUncaptured(cudaStream_t stream)
{
    const Session* own = recording();
    return own != nullptr && own->isActive_ && own->recordedAt_ == workEpoch &&
           own->recording_.stream() == canonical(stream);
}

bool Session::isAnythingPending()
{
    if (Session* own = recording())
        own->forecast_.noteForeignWork(own->isActive_);
    return anyIsActive && !isForked;
}

void Session::finishAll(const Cut& cut, const Session* spared)
{
    for (Session* session : openSessions().all) {
        if (session != spared)
            session->recording_.finish(cut);
    }
}

void Session::makeWayFor(const char* call, std::optional<cudaStream_t> stream)
{
    Session* own = recording();
    if (!anyIsActive && own == nullptr)
        return;
    const Lock lock;
    const Cut cut{"cannot be recorded", call};
    if (own != nullptr && stream && own->recording_.stream() == canonical(*stream) &&
        own->recording_.isInCurrentContext()) {
        finishAll(cut, own);
        own->recording_.launchAll(cut);
    } else {
        finishAll(cut);
    }
    if (own != nullptr)
        own->recording_.report.addUnrecorded(call);
}

void Session::makeWayForWait(const char* call, cudaStream_t stream)
{
    if (!anyIsActive)
        return;
    const Lock lock;
    const Cut cut{"waits for the results", call};
    Session* own = recording();
    if (own == nullptr || own->recording_.stream() != canonical(stream))
        return finishAll(cut);
    finishAll(cut, own);
    if (!own->recording_.hasOnlyPostponedNodes())
        own->recording_.launchAll(cut);
}

void Session::noteWait(cudaStream_t stream)
{
    Session* own = recording();
    if (own == nullptr || !own->isActive_)
        return;
    const Lock lock;
    if (own->recording_.stream() == canonical(stream) && own->recording_.isInCurrentContext())
        own->recording_.noteWait();
    else
        own->recording_.oweWait();
}

bool Session::takeOver(MemoryBlock& block)
{
    Session* own = recording();
    if (own == nullptr || OwnWork::isUnderWay() || !block.isOfCurrentContext()) {
        if (anyIsActive) {
            const Lock lock;
            finishAll({"came from another thread or GPU", kRelease});
        }
        return false;
    }
    std::optional<Lock> lock(std::in_place);
    own->enterCurrentContext(kRelease);
    own->orderOthersBefore(kRelease, {{{{block.span(), 1, ImageUse::Role::Target, true}}}, 1},
                           std::nullopt);
    if (const uint64_t epoch = workEpoch; own->deviceIdleAt_ != epoch) {
        lock.reset();
        const bool hasWaited = block.waitForDevice();
        lock.emplace();
        if (!hasWaited) {
            own->recording_.finish({"could not wait for the GPU", kRelease});
            return false;
        }
        own->deviceIdleAt_ = own->streamIdleAt_ = epoch;
        own->recording_.noteWait();
    }
    for (Session* session : openSessions().all)
        session->recording_.oweWait();
    own->recording_.takeOver(std::move(block));
    lock.reset();
    if (activeRecorder == nullptr)
        own->anticipateForeignWork(kRelease);
    return true;
}

void Session::open(const void* scope, int flags)
{
    opened = true;
    const auto makeWay = [] {
        const Lock lock;
        finishAll(kForeignWork);
    };
    const bool needsWatcher = (flags & Fusion::NO_FOREIGN_WORK) == 0;
    const char* problem = needsWatcher ? watchForeignWork({isAnythingPending, makeWay}) : nullptr;
    const Lock lock;
    if (scopes_.empty()) {
        openSessions().all.push_back(this);
        recording_.report.clear();
        forecast_.restart();
        problem_ = nullptr;
    } else if (scopes_.back().flags != flags || problem != nullptr) {
        recording_.finish({"a scope with other flags began"});
    }
    scopes_.push_back({scope, flags, problem});
    applyInnermostScope();
    // What came before the scope may not have been seen.
    if (!needsWatcher)
        ++workEpoch;
}

void Session::close(const Caller& caller, const void* scope)
{
    cudaError_t status = cudaSuccess;
    bool reliedOnWatcher = false;
    {
        const Lock lock;
        reliedOnWatcher = records_ && isWatched_;
        recording_.finish({"the scope ended"});
        status = recording_.takeError();
        scopes_.erase(std::find_if(scopes_.begin(), scopes_.end(),
                                   [&](const Scope& open) { return open.identity == scope; }));
        applyInnermostScope();
        if (scopes_.empty()) {
            auto& all = openSessions().all;
            all.erase(std::find(all.begin(), all.end(), this));
            isActive_ = false;
        }
    }
    if (!reliedOnWatcher)
        ++workEpoch;
    caller.check(status);
    if (const char* problem = reliedOnWatcher ? watchForeignWork({}) : nullptr)
        caller.fail(Error::StsError, std::string(problem) +
                                         " during the scope, so other CUDA work in the scope may "
                                         "have run too early");
}

void Session::applyInnermostScope()
{
    records_ = !scopes_.empty() && scopes_.back().problem == nullptr;
    if (scopes_.empty())
        return;
    const Scope& innermost = scopes_.back();
    isWatched_ = (innermost.flags & Fusion::NO_FOREIGN_WORK) == 0;
    recording_.waitsForCompiler = (innermost.flags & Fusion::WAIT_FOR_COMPILER) != 0;
    if (innermost.problem != nullptr)
        problem_ = innermost.problem;
}

void Session::flush(const Caller& caller)
{
    std::optional<Lock> lock(std::in_place);
    recording_.finish({"flush() was called"});
    const cudaError_t status = recording_.takeError();
    lock.reset();
    if (!isWatched_)
        ++workEpoch;
    caller.check(status);
}

std::string Session::report()
{
    const Lock lock;
    const std::string text = recording_.report.text();
    return problem_ == nullptr ? text
                               : text + "Calls were not recorded, because " + problem_ + ".\n";
}

bool Session::canRecordOn(cudaStream_t stream) const
{
    // The per-thread handle names another stream on the watcher's thread. Without the watcher, a
    // stream could be destroyed unseen.
    return stream != cudaStreamPerThread && (isWatched_ || canonical(stream) == nullptr);
}

void Session::enterCurrentContext(const char* call)
{
    if (recording_.isInCurrentContext())
        return;
    recording_.finish({"is on another GPU", call});
    recording_.enterCurrentContext(Caller(call));
    streamIdleAt_ = deviceIdleAt_ = 0;
}

/// Keeps other threads' recordings in order with a call on `stream`, or with a release.
void Session::orderOthersBefore(const char* call, const ImageUses& uses,
                                std::optional<cudaStream_t> stream)
{
    for (Session* session : openSessions().all) {
        Recording& other = session->recording_;
        if (session == this || !other.isActive())
            continue;
        // If CUDA would order this call after the other thread's recorded calls, those must be
        // launched first. An owed wait makes that needless: it is made before any foreign work.
        const bool mayFollow =
            stream && !other.owesWaitAlready() &&
            (*stream == nullptr || other.stream() == nullptr || *stream == other.stream());
        if (mayFollow || other.hasWorkInFlight() || other.program.conflictsWith(uses))
            other.finish({"on another thread must follow", call});
    }
}

bool Session::isVisibleToHost(const ImageUse& use) const
{
    if (recording_.program.hasView(use.span) || recording_.isInMemoryCache(use.span.data))
        return false;
    // Another allocator frees its memory without telling WarpCV.
    if (use.counted && !isWatched_)
        return true;
    cudaPointerAttributes attributes{};
    if (cudaPointerGetAttributes(&attributes, use.span.data) != cudaSuccess)
        cudaGetLastError();
    return attributes.type != cudaMemoryTypeDevice;
}

Session::Outcome Session::record(const char* call, cudaStream_t stream, const ImageUses& uses,
                                 const Launch& launch, const Stage* stage, bool canWait)
{
    const Lock lock;
    enterCurrentContext(call);
    if (recording_.stream() != canonical(stream)) {
        recording_.finish({"is on another stream", call});
        recording_.setStream(canonical(stream));
        streamIdleAt_ = deviceIdleAt_;
    }
    recordedAt_ = workEpoch;
    orderOthersBefore(call, uses, canonical(stream));
    if (!recording_.program.hasRoomFor(uses))
        recording_.finish({"a scope holds at most 64 calls and 64 images at a time"});
    const bool isVisible = std::any_of(uses.begin(), uses.end(),
                                       [&](const ImageUse& use) { return isVisibleToHost(use); });
    const bool isPending = canWait && !isVisible;
    // A call that runs at once may go on to use any of its images, so they must all be stored, and
    // it is not fused. A reduction is the exception, because it then only fetches its result.
    const bool isFusible = stage != nullptr && (isPending || stage->kind == StageKind::Reduction);
    recording_.program.append(call, uses, launch, isFusible ? stage : nullptr);
    if (launch.run != nullptr)
        recording_.report.countCall();
    if (!isPending)
        recording_.launchLast();
    return {recording_.takeError(), isPending, isVisible};
}

void Session::noteDirectWork()
{
    const Lock lock;
    recording_.noteLaunch();
}

cudaError_t Session::postponeWait()
{
    // An owed wait is made under the lock, so it must have only recorded work left to wait for.
    if (const cudaError_t status = waitForOtherWork())
        return status;
    if (!owesWait_) {
        const Lock lock;
        recording_.oweWait();
    }
    // Another thread may have launched the recording in the meantime.
    return waitForOtherWork();
}

cudaError_t Session::waitForOtherWork()
{
    const uint64_t epoch = workEpoch;
    if (std::exchange(streamIdleAt_, epoch) == epoch)
        return cudaSuccess;
    const OwnWork own;
    return cudaStreamSynchronize(recording_.stream());
}

void Session::anticipateForeignWork(const void* event)
{
    if (!forecast_.expectsForeignWorkAfter(event) || !isActive_)
        return;
    const Lock lock;
    recording_.finish(kForeignWork);
}

} // namespace cv::warpcv::detail
