// SPDX-License-Identifier: Apache-2.0
// A thread's open scopes. It keeps that thread's recording in order with all other work.
#pragma once

#include "runtime/fusion/forecast.hpp"
#include "runtime/fusion/recording.hpp"

#include <atomic>
#include <memory>

namespace cv::warpcv::detail {

/// Only its own thread records, but any thread may finish the recording.
class Session {
public:
    static std::shared_ptr<Session> ofThisThread();

    /// The calling thread's session, if its calls are being recorded.
    static Session* recording();

    /// Whether any scope has been opened. Until then, nothing else here need be called.
    static bool anyWasOpened() { return opened.load(std::memory_order_relaxed); }

    /// Whether the calling thread has recorded on the stream, and nothing can have begun to capture
    /// it since. Asking CUDA would take much of the time of a recorded call.
    static bool isStillUncaptured(cudaStream_t stream);

    /// Makes way for work on unknown memory. Work on `stream`, if that is given, follows what the
    /// calling thread has recorded there without a wait.
    static void makeWayFor(const char* call, std::optional<cudaStream_t> stream = std::nullopt);

    /// Makes way for the host's wait for a stream.
    static void makeWayForWait(const char* call, cudaStream_t stream);

    /// Notes that the calling thread has waited for a stream.
    static void noteWait(cudaStream_t stream);

    /// Returns false if the caller must release the block as usual.
    static bool takeOver(MemoryBlock& block);

    void open(const void* scope, int flags);
    void close(const Caller& caller, const void* scope);
    void flush(const Caller& caller);
    std::string report();

    bool canRecordOn(cudaStream_t stream) const;

    struct Outcome {
        cudaError_t status; ///< Of this launch, or of an earlier one.
        bool isPending;
        bool isVisibleToHost; ///< Whether any image is managed or mapped, or can go unseen.
    };

    /// Records the launch, or makes it at once if it must or it cannot wait.
    Outcome record(const char* call, cudaStream_t stream, const ImageUses& uses,
                   const Launch& launch, const Stage* stage, bool canWait);

    /// Notes a launch or a copy that record() has made way for.
    void noteDirectWork();

    /// Stands in for a wait for the stream of the last record().
    cudaError_t postponeWait();

    /// Call this when a call or a release has ended.
    void anticipateForeignWork(const void* event);

private:
    class Lock;

    struct Scope {
        const void* identity;
        int flags;
        const char* problem; ///< Why nothing is recorded.
    };

    static bool isAnythingPending();
    static void finishAll(const Cut& cut, const Session* spared = nullptr);

    void applyInnermostScope();
    void enterCurrentContext(const char* call);
    void orderOthersBefore(const char* call, const ImageUses& uses,
                           std::optional<cudaStream_t> stream);
    cudaError_t waitForOtherWork();
    bool isVisibleToHost(const ImageUse& use) const;

    static inline std::atomic<bool> opened = false;

    Recording recording_;
    std::vector<Scope> scopes_;
    std::atomic<bool> records_ = false;
    std::atomic<bool> isWatched_ = false;
    std::atomic<bool> isActive_ = false, owesWait_ = false; ///< Copies that need no lock.
    const char* problem_ = nullptr;

    // Only the session's own thread uses these.
    Forecast forecast_;
    uint64_t streamIdleAt_ = 0, deviceIdleAt_ = 0; ///< The workEpoch at the last wait.
    uint64_t recordedAt_ = 0;
};

} // namespace cv::warpcv::detail
