// SPDX-License-Identifier: Apache-2.0
// Stream, Event and their accessors.
#include "core/without_cuda/buffer_pool.hpp"
#include "opencv2/warpcv/core.hpp"
#include "runtime/call.hpp"

#include <opencv2/core/cuda_stream_accessor.hpp>

namespace cv::cuda {

using warpcv::detail::Caller;
using warpcv::detail::makeBufferPoolAllocator;

class Stream::Impl {
public:
    /// Wraps a stream that belongs to the caller.
    explicit Impl(cudaStream_t foreign) : stream(foreign), allocator(makeBufferPoolAllocator()) {}

    Impl(unsigned flags, const Ptr<GpuMat::Allocator>& ofPools) : allocator(ofPools), owned_(true)
    {
        Caller("cuda::Stream").check(cudaStreamCreateWithFlags(&stream, flags));
    }

    ~Impl()
    {
        if (owned_)
            cudaStreamDestroy(stream);
    }

    Impl(const Impl&) = delete;
    Impl& operator=(const Impl&) = delete;

    cudaStream_t stream = nullptr;
    Ptr<GpuMat::Allocator> allocator;

private:
    bool owned_ = false;
};

class Event::Impl {
public:
    /// Wraps an event that belongs to the caller.
    explicit Impl(cudaEvent_t foreign) : event(foreign) {}

    explicit Impl(unsigned flags) : owned_(true)
    {
        Caller("cuda::Event").check(cudaEventCreateWithFlags(&event, flags));
    }

    ~Impl()
    {
        if (owned_)
            cudaEventDestroy(event);
    }

    Impl(const Impl&) = delete;
    Impl& operator=(const Impl&) = delete;

    cudaEvent_t event = nullptr;

private:
    bool owned_ = false;
};

namespace {

bool isComplete(const Caller& caller, cudaError_t status)
{
    if (status != cudaErrorNotReady)
        caller.check(status);
    return status == cudaSuccess;
}

} // namespace

Stream::Stream() : Stream(makeBufferPoolAllocator()) {}

Stream::Stream(const Ptr<GpuMat::Allocator>& allocator)
    : impl_(std::make_shared<Impl>(cudaStreamDefault, allocator))
{
}

Stream::Stream(const size_t cudaFlags)
    : impl_(std::make_shared<Impl>(static_cast<unsigned>(cudaFlags), makeBufferPoolAllocator()))
{
}

Stream& Stream::Null()
{
    // It is never destroyed, because static objects may still make calls.
    static auto* const instance = new Stream(StreamAccessor::wrapStream(nullptr));
    return *instance;
}

bool Stream::queryIfComplete() const
{
    return isComplete(Caller("cuda::Stream::queryIfComplete"), cudaStreamQuery(impl_->stream));
}

void Stream::waitEvent(const Event& event)
{
    Caller("cuda::Stream::waitEvent")
        .check(cudaStreamWaitEvent(impl_->stream, EventAccessor::getEvent(event), 0));
}

void Stream::enqueueHostCallback(StreamCallback callback, void* userData)
{
    using Pending = std::pair<StreamCallback, void*>;
    const auto run = [](cudaStream_t /*stream*/, cudaError_t status, void* data) {
        const std::unique_ptr<Pending> pending(static_cast<Pending*>(data));
        pending->first(status, pending->second);
    };
    auto* pending = new Pending(callback, userData);
    const cudaError_t status = cudaStreamAddCallback(impl_->stream, run, pending, 0);
    if (status != cudaSuccess)
        delete pending;
    Caller("cuda::Stream::enqueueHostCallback").check(status);
}

void* Stream::cudaPtr() const
{
    return impl_->stream;
}

Stream::operator bool_type() const
{
    return impl_->stream != nullptr ? &Stream::this_type_does_not_support_comparisons : nullptr;
}

cudaStream_t StreamAccessor::getStream(const Stream& stream)
{
    return stream.impl_->stream;
}

Stream StreamAccessor::wrapStream(cudaStream_t stream)
{
    return {Ptr<Stream::Impl>(std::make_shared<Stream::Impl>(stream))};
}

Stream wrapStream(size_t cudaStreamMemoryAddress)
{
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    return StreamAccessor::wrapStream(reinterpret_cast<cudaStream_t>(cudaStreamMemoryAddress));
}

BufferPool::BufferPool(Stream& stream) : allocator_(stream.impl_->allocator) {}

Event::Event(CreateFlags flags) : impl_(std::make_shared<Impl>(static_cast<unsigned>(flags))) {}

void Event::record(Stream& stream)
{
    Caller("cuda::Event::record")
        .check(cudaEventRecord(impl_->event, StreamAccessor::getStream(stream)));
}

bool Event::queryIfComplete() const
{
    return isComplete(Caller("cuda::Event::queryIfComplete"), cudaEventQuery(impl_->event));
}

void Event::waitForCompletion()
{
    Caller("cuda::Event::waitForCompletion").check(cudaEventSynchronize(impl_->event));
}

float Event::elapsedTime(const Event& start, const Event& end)
{
    float milliseconds = 0;
    Caller("cuda::Event::elapsedTime")
        .check(cudaEventElapsedTime(&milliseconds, start.impl_->event, end.impl_->event));
    return milliseconds;
}

cudaEvent_t EventAccessor::getEvent(const Event& event)
{
    return event.impl_->event;
}

Event EventAccessor::wrapEvent(cudaEvent_t event)
{
    return {Ptr<Event::Impl>(std::make_shared<Event::Impl>(event))};
}

} // namespace cv::cuda
