// SPDX-License-Identifier: Apache-2.0
// One call's part in fusion: it is recorded, or it makes way for itself and runs at once.
#pragma once

#include "runtime/fusion/program.hpp"
#include "runtime/fusion/watcher.hpp"

namespace cv::warpcv::detail {

class Caller;
class Session;

/// A call may be Recordable if it notes every image that it touches before it does so, and makes
/// any CUDA call other than launch() under a DirectWork.
enum class Recordable : bool { No, Yes };

class CallRecorder final : LaunchRecorder {
public:
    CallRecorder() = default;
    ~CallRecorder();
    CallRecorder(const CallRecorder&) = delete;
    CallRecorder& operator=(const CallRecorder&) = delete;

    /// It does nothing in a program that opens no scope. A captured call is never recordable.
    void start(const Caller& caller, cudaStream_t stream, Recordable recordable);

    bool isRecording() const { return session_ != nullptr; }

    void note(const ImageUse& use);

    /// Scratch memory does not outlive its call, so a launch that may use it cannot be put off.
    void noteScratch()
    {
        if (isRecording())
            canWait_ = false;
    }

    /// Notes that the host can see the call's effects, or change its inputs.
    void noteHostMemory() { isVisibleToHost_ = true; }

    /// Returns false if the call must itself wait for its stream.
    bool postponeWait();

    /// Notes that the call has waited for its stream.
    void noteWait();

    /// While one exists, the call may queue work on its stream that touches its images.
    class DirectWork {
    public:
        explicit DirectWork(CallRecorder& recorder);
        ~DirectWork();
        DirectWork(const DirectWork&) = delete;
        DirectWork& operator=(const DirectWork&) = delete;

    private:
        CallRecorder& recorder_;
        OwnWork own_;
    };

private:
    void offer(const Stage& stage) override;
    cudaError_t submit(const Launch& launch) override;
    cudaError_t record(const Launch& launch, bool canWait);
    void stopRecording();

    const Caller* caller_ = nullptr; ///< Null if the call needs no attention.
    cudaStream_t stream_ = nullptr;
    Session* session_ = nullptr;
    LaunchRecorder* outerRecorder_ = nullptr;
    std::optional<OwnWork> unrecorded_;

    ImageUses uses_;
    int usesWithWayMade_ = 0;
    bool hasRecorded_ = false;
    bool canWait_ = true;
    bool isVisibleToHost_ = false;
    bool hasWaited_ = false;

    std::optional<Stage> stage_;
    alignas(device::kStageAlignment) std::array<uint8_t, kMaxStageBytes> state_;
};

} // namespace cv::warpcv::detail
