// SPDX-License-Identifier: Apache-2.0
#include "training/jpeg/buffers.hpp"

namespace cv::warpcv::detail {
namespace {

/// Batches vary in size, and each enlargement waits for the whole GPU.
size_t withRoomToGrow(size_t bytes)
{
    return bytes + bytes / 4;
}

} // namespace

// Because this constructor delegates, the destructor runs if it throws.
JpegBuffers::JpegBuffers(const Caller& caller) : JpegBuffers(Context(caller))
{
    // The host waits for this stream, so its kernels should not queue behind a model's. CUDA clamps
    // the priority to the highest that the GPU has.
    constexpr int kHighestPriority = -100;
    // A creation that fails can leave a dead handle in its output, which must not be destroyed.
    cudaStream_t stream = nullptr;
    caller.check(cudaStreamCreateWithPriority(&stream, cudaStreamNonBlocking, kHighestPriority));
    stream_ = stream;
    for (cudaEvent_t* member : {&picturesWritten_, &picturesRead_}) {
        cudaEvent_t event = nullptr;
        caller.check(cudaEventCreateWithFlags(&event, cudaEventDisableTiming));
        *member = event;
    }
}

JpegBuffers::~JpegBuffers()
{
    context_.cleanUp([this] {
        if (stream_ != nullptr) {
            cudaStreamSynchronize(stream_);
            cudaStreamDestroy(stream_);
        }
        for (cudaEvent_t event : {picturesWritten_, picturesRead_}) {
            if (event != nullptr)
                cudaEventDestroy(event);
        }
        if (pageLocked_ != nullptr)
            cudaFreeHost(pageLocked_);
    });
}

uint8_t* JpegBuffers::pageLockedMemory(const Caller& caller, size_t bytes)
{
    caller.check(cudaStreamSynchronize(stream_));
    if (bytes > pageLockedBytes_) {
        pageLockedBytes_ = 0;
        if (pageLocked_ != nullptr)
            caller.check(cudaFreeHost(std::exchange(pageLocked_, nullptr)));
        caller.check(cudaHostAlloc(&pageLocked_, withRoomToGrow(bytes), cudaHostAllocDefault));
        pageLockedBytes_ = withRoomToGrow(bytes);
    }
    return static_cast<uint8_t*>(pageLocked_);
}

uint8_t* JpegBuffers::memoryForScans(const Caller& caller, size_t bytes)
{
    return reserve(caller, scans_, bytes);
}

uint8_t* JpegBuffers::memoryForPictures(const Caller& caller, size_t bytes)
{
    // nvJPEG's hardware decoder ignores the order of its stream, so it is the host that must wait.
    caller.check(cudaEventSynchronize(picturesRead_));
    return reserve(caller, pictures_, bytes);
}

void JpegBuffers::handOverPictures(const Call& call, const std::function<void()>& queue)
{
    call.check(cudaEventRecord(picturesWritten_, stream_));
    call.check(cudaStreamWaitEvent(call.stream(), picturesWritten_));
    queue();
    call.check(cudaEventRecord(picturesRead_, call.stream()));
}

uint8_t* JpegBuffers::reserve(const Caller& caller, DeviceBuffer& buffer, size_t bytes)
{
    caller.check(cudaStreamSynchronize(stream_));
    if (!buffer.memory || bytes > buffer.bytes) {
        buffer.memory.emplace(caller, withRoomToGrow(bytes));
        buffer.bytes = withRoomToGrow(bytes);
    }
    return buffer.memory->data();
}

} // namespace cv::warpcv::detail
