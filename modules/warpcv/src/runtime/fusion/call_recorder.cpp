// SPDX-License-Identifier: Apache-2.0
#include "runtime/fusion/call_recorder.hpp"

#include "runtime/fusion/session.hpp"

#include <cstring>

namespace cv::warpcv::detail {

void CallRecorder::start(const Caller& caller, cudaStream_t stream, Recordable recordable)
{
    if (!Session::anyWasOpened())
        return;
    caller_ = &caller;
    stream_ = stream;
    outerRecorder_ = std::exchange(activeRecorder, nullptr);
    Session* session = Session::recording();
    if (recordable == Recordable::No || session == nullptr || !session->canRecordOn(stream) ||
        outerRecorder_ != nullptr || OwnWork::isUnderWay())
        return stopRecording();
    session_ = session;
    activeRecorder = this;
}

void CallRecorder::stopRecording()
{
    session_ = nullptr;
    activeRecorder = nullptr;
    isVisibleToHost_ = true;
    Session::makeWayFor(caller_->name(), stream_);
    unrecorded_.emplace();
}

// NOLINTNEXTLINE(bugprone-exception-escape): a recording keeps CUDA's errors, and throws none.
CallRecorder::~CallRecorder()
{
    if (caller_ == nullptr)
        return;
    activeRecorder = outerRecorder_;
    if (isVisibleToHost_ && !hasWaited_)
        ++workEpoch;
    if (session_ != nullptr)
        session_->anticipateForeignWork(caller_->name());
}

void CallRecorder::note(const ImageUse& use)
{
    if (uses_.count == ImageUses::kMaxImages)
        return stopRecording();
    uses_.images[uses_.count++] = use;
}

void CallRecorder::offer(const Stage& stage)
{
    stage_.emplace(stage).state = std::memcpy(state_.data(), stage.state, stage.stateBytes);
}

cudaError_t CallRecorder::record(const Launch& launch, bool canWait)
{
    const Stage* stage = launch.run != nullptr && stage_ ? &*stage_ : nullptr;
    const Session::Outcome outcome =
        session_->record(caller_->name(), stream_, uses_, launch, stage, canWait);
    hasRecorded_ = true;
    isVisibleToHost_ |= outcome.isVisibleToHost;
    usesWithWayMade_ = outcome.isPending ? 0 : uses_.count;
    return outcome.status;
}

cudaError_t CallRecorder::submit(const Launch& launch)
{
    hasWaited_ = false;
    if (!hasRecorded_)
        return record(launch, canWait_ && !isVisibleToHost_);
    const DirectWork direct(*this);
    return launch.run(launch.shape, stream_, launch.arguments);
}

bool CallRecorder::postponeWait()
{
    if (session_ == nullptr || !hasRecorded_ || isVisibleToHost_)
        return false;
    caller_->check(session_->postponeWait());
    return true;
}

void CallRecorder::noteWait()
{
    hasWaited_ = true;
    if (caller_ != nullptr)
        Session::noteWait(stream_);
}

CallRecorder::DirectWork::DirectWork(CallRecorder& recorder) : recorder_(recorder)
{
    if (!recorder.isRecording())
        return;
    recorder.hasWaited_ = false;
    if (!recorder.hasRecorded_ || recorder.usesWithWayMade_ != recorder.uses_.count)
        recorder.caller_->check(recorder.record({}, false));
}

CallRecorder::DirectWork::~DirectWork()
{
    if (recorder_.isRecording())
        recorder_.session_->noteDirectWork();
}

} // namespace cv::warpcv::detail
