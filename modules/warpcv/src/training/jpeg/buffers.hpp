// SPDX-License-Identifier: Apache-2.0
#pragma once

#include "runtime/context.hpp"
#include "runtime/memory_cache.hpp"

namespace cv::warpcv::detail {

/// Gives consecutive, aligned offsets to the parts of a buffer.
class BufferLayout {
public:
    static constexpr size_t kAlignment = 64;

    size_t add(size_t bytes)
    {
        return std::exchange(bytes_, alignSize(bytes_ + bytes, kAlignment));
    }

    size_t bytes() const { return bytes_; }

private:
    size_t bytes_ = 0;
};

/// A decoder's own stream and buffers, in the context that was current at construction.
///
/// All but the last kernel run on this stream. The host can then wait for a file's check without
/// waiting for the work that is queued on the caller's stream.
class JpegBuffers {
public:
    explicit JpegBuffers(const Caller& caller);
    ~JpegBuffers();
    JpegBuffers(const JpegBuffers&) = delete;
    JpegBuffers& operator=(const JpegBuffers&) = delete;

    const Context& context() const { return context_; }
    cudaStream_t stream() const { return stream_; }

    // Each of these waits until its buffer is unused, and enlarges it if need be. The earlier
    // contents may then be lost.
    uint8_t* pageLockedMemory(const Caller& caller, size_t bytes);
    uint8_t* memoryForScans(const Caller& caller, size_t bytes);
    uint8_t* memoryForPictures(const Caller& caller, size_t bytes);

    /// Calls `queue` for work on the call's stream, which may read the memory for pictures. That
    /// work follows everything on this stream.
    void handOverPictures(const Call& call, const std::function<void()>& queue);

private:
    struct DeviceBuffer {
        std::optional<CachedMemory> memory;
        size_t bytes = 0;
    };

    explicit JpegBuffers(const Context& context) : context_(context) {}

    uint8_t* reserve(const Caller& caller, DeviceBuffer& buffer, size_t bytes);

    Context context_;
    cudaStream_t stream_ = nullptr;
    cudaEvent_t picturesWritten_ = nullptr;
    cudaEvent_t picturesRead_ = nullptr;
    void* pageLocked_ = nullptr;
    size_t pageLockedBytes_ = 0;
    DeviceBuffer scans_, pictures_;
};

} // namespace cv::warpcv::detail
