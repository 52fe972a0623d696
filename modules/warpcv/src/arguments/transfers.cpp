// SPDX-License-Identifier: Apache-2.0
// CUDA copies pageable memory through a page-locked buffer, and the one thread that fills or
// empties that buffer is much slower than the bus. Here several threads share that work.
#include "arguments/transfers.hpp"
#include "runtime/per_context.hpp"

#include <opencv2/core/hal/intrin.hpp>

#include <array>
#include <atomic>
#include <cstring>
#include <thread>

namespace cv::warpcv::detail {
namespace {

// These were measured on an H100 with PCIe 5.

/// A larger image goes through the buffer in several parts.
constexpr size_t kBufferBytes = size_t{32} << 20;

/// A thread copies a piece at a time, and the GPU copies a band of several pieces at a time.
constexpr size_t kPieceBytes = size_t{128} << 10;
constexpr int kPiecesPerBand = 7;

/// No piece is less than half full.
constexpr size_t kMaxBands = 2 * kBufferBytes / kPieceBytes / kPiecesPerBand + 1;

/// A smaller copy is over before a second thread has woken.
constexpr size_t kMinBytes = size_t{768} << 10;

/// Beyond two threads, one with less to do than this is not worth waking.
constexpr size_t kBytesPerThread = size_t{1280} << 10;
constexpr int kMaxThreads = 8;

/// The GPU copies shorter rows too slowly for the threads to matter.
constexpr size_t kMinRowBytes = 512;

struct PinnedBuffer {
    explicit PinnedBuffer(const Caller& caller) : context(caller)
    {
        for (cudaEvent_t& event : bandCopied)
            caller.check(cudaEventCreateWithFlags(&event, cudaEventDisableTiming));
        caller.check(cudaEventCreateWithFlags(&uploaded, cudaEventDisableTiming));
        if (cudaHostAlloc(&data, kBufferBytes, cudaHostAllocDefault) != cudaSuccess) {
            cudaGetLastError();
            data = nullptr;
        }
    }

    /// Waiting for another stream's upload could take any time, or deadlock.
    bool claimFor(const Caller& caller, cudaStream_t stream)
    {
        unsigned long long id = 0;
        caller.check(cudaStreamGetId(stream, &id));
        if (data == nullptr || (id != lastStream && cudaEventQuery(uploaded) != cudaSuccess))
            return false;
        lastStream = id;
        return true;
    }

    const Context context;
    std::mutex inUse;
    void* data = nullptr;
    std::array<cudaEvent_t, kMaxBands> bandCopied{};
    cudaEvent_t uploaded = nullptr; ///< Follows the GPU's last read of the buffer.
    unsigned long long lastStream = 0;
};

/// Rows of bytes on the host, and as many on the device.
struct RowPair {
    uint8_t* host;
    size_t hostStep;
    uint8_t* device;
    size_t deviceStep;
    size_t rowBytes;
    size_t rows;

    RowPair part(size_t first, size_t count) const
    {
        return {host + first * hostStep,
                hostStep,
                device + first * deviceStep,
                deviceStep,
                rowBytes,
                std::min(count, rows - first)};
    }

    cudaError_t queueCopy(cudaMemcpyKind kind, cudaStream_t stream) const
    {
        return kind == cudaMemcpyHostToDevice
                   ? cudaMemcpy2DAsync(device, deviceStep, host, hostStep, rowBytes, rows, kind,
                                       stream)
                   : cudaMemcpy2DAsync(host, hostStep, device, deviceStep, rowBytes, rows, kind,
                                       stream);
    }
};

RowPair rowsOf(const Mat& host, const cuda::GpuMat& image)
{
    return {host.data,
            host.step,
            image.data,
            image.step,
            host.cols * host.elemSize(),
            static_cast<size_t>(host.rows)};
}

size_t stepInBuffer(size_t rowBytes)
{
    constexpr int kCacheLine = 64;
    return alignSize(rowBytes, kCacheLine);
}

/// Non-temporal stores bypass the CPU's caches, from which the GPU would read at half the speed.
/// `dst` is aligned.
void copyPastTheCache(uint8_t* dst, const uint8_t* src, size_t bytes)
{
    size_t done = 0;
#if CV_SIMD128
    for (; done + sizeof(v_uint8x16) <= bytes; done += sizeof(v_uint8x16))
        v_store_aligned_nocache(dst + done, v_load(src + done));
#endif
    std::memcpy(dst + done, src + done, bytes - done);
}

/// The transfer of rows that fit in the buffer. Every thread calls `upload` or `download`.
class Transfer {
public:
    Transfer(const Caller& caller, const RowPair& rows, PinnedBuffer& buffer, cudaStream_t stream)
        : caller_(caller), pageable_(rows), pinned_(rows), buffer_(buffer), stream_(stream),
          pieceRows_(std::max<size_t>(kPieceBytes / stepInBuffer(rows.rowBytes), 1)),
          pieces_(divUp(rows.rows, pieceRows_))
    {
        pinned_.host = static_cast<uint8_t*>(buffer.data);
        pinned_.hostStep = stepInBuffer(rows.rowBytes);
    }

    /// The thread that completes a band queues its copy.
    void upload()
    {
        for (size_t piece = nextPiece_++; piece < pieces_; piece = nextPiece_++) {
            forEachRowOf(piece, [&](uint8_t* pageable, uint8_t* pinned) {
                copyPastTheCache(pinned, pageable, pinned_.rowBytes);
            });
            std::atomic_thread_fence(std::memory_order_seq_cst);
            const size_t band = piece / kPiecesPerBand;
            if (++filledPieces_[band] ==
                std::min<size_t>(kPiecesPerBand, pieces_ - band * kPiecesPerBand))
                caller_.check(rowsOfBand(band).queueCopy(cudaMemcpyHostToDevice, stream_));
        }
    }

    /// Only the first thread calls CUDA, so that the others do not contend for the driver's lock.
    void download()
    {
        if (!hasReceiver_.exchange(true)) {
            const cudaError_t status = receiveBands();
            arrivedBands_ = kMaxBands;
            caller_.check(status);
        }
        for (size_t piece = nextPiece_++; piece < pieces_; piece = nextPiece_++) {
            while (arrivedBands_ <= piece / kPiecesPerBand)
                std::this_thread::yield();
            forEachRowOf(piece, [&](uint8_t* pageable, uint8_t* pinned) {
                std::memcpy(pageable, pinned, pinned_.rowBytes);
            });
        }
    }

private:
    cudaError_t receiveBands()
    {
        const size_t bands = divUp(pieces_, kPiecesPerBand);
        cudaError_t status = cudaSuccess;
        for (size_t band = 0; band < bands && status == cudaSuccess; ++band) {
            status = rowsOfBand(band).queueCopy(cudaMemcpyDeviceToHost, stream_);
            if (status == cudaSuccess)
                status = cudaEventRecord(buffer_.bandCopied[band], stream_);
            if (status == cudaSuccess &&
                cudaEventQuery(buffer_.bandCopied[arrivedBands_]) == cudaSuccess)
                ++arrivedBands_;
        }
        for (; arrivedBands_ < bands && status == cudaSuccess; ++arrivedBands_)
            status = cudaEventSynchronize(buffer_.bandCopied[arrivedBands_]);
        return status;
    }

    RowPair rowsOfBand(size_t band) const
    {
        return pinned_.part(band * kPiecesPerBand * pieceRows_, kPiecesPerBand * pieceRows_);
    }

    template <class Copy>
    void forEachRowOf(size_t piece, Copy copy) const
    {
        for (size_t y = piece * pieceRows_; y < std::min((piece + 1) * pieceRows_, pinned_.rows);
             ++y)
            copy(pageable_.host + y * pageable_.hostStep, pinned_.host + y * pinned_.hostStep);
    }

    const Caller& caller_;
    RowPair pageable_, pinned_;
    PinnedBuffer& buffer_;
    cudaStream_t stream_;
    size_t pieceRows_, pieces_;
    std::atomic<size_t> nextPiece_ = 0;
    std::array<std::atomic<size_t>, kMaxBands> filledPieces_{};
    std::atomic<bool> hasReceiver_ = false;
    std::atomic<size_t> arrivedBands_ = 0;
};

void transferPart(const Caller& caller, const RowPair& rows, PinnedBuffer& buffer,
                  cudaMemcpyKind kind, cudaStream_t stream, int threads)
{
    const bool uploads = kind == cudaMemcpyHostToDevice;
    // Before a download, this also keeps the threads from spinning through the stream's earlier
    // work.
    caller.check(uploads ? cudaEventSynchronize(buffer.uploaded) : cudaStreamSynchronize(stream));
    Transfer transfer(caller, rows, buffer, stream);
    parallel_for_({0, threads}, [&](const Range& slots) {
        const OwnWork own;
        // OpenCV's threads are busy, and one thread is no faster than CUDA's own copy.
        if (slots.size() == threads)
            return caller.check(rows.queueCopy(kind, stream));
        const Context::Scope scope(caller, buffer.context);
        const OutsideCapture mayWait;
        uploads ? transfer.upload() : transfer.download();
    });
    if (uploads)
        caller.check(cudaEventRecord(buffer.uploaded, stream));
}

bool isFromPageableToCurrentGpu(const Caller& caller, const Mat& host, const cuda::GpuMat& image)
{
    cudaPointerAttributes ofHost{};
    cudaPointerAttributes ofImage{};
    const int device = currentDevice(caller);
    int integrated = 0;
    caller.check(cudaPointerGetAttributes(&ofHost, host.data));
    caller.check(cudaPointerGetAttributes(&ofImage, image.data));
    // An integrated GPU has no bus to keep busy.
    caller.check(cudaDeviceGetAttribute(&integrated, cudaDevAttrIntegrated, device));
    return ofHost.type == cudaMemoryTypeUnregistered && ofImage.type == cudaMemoryTypeDevice &&
           ofImage.device == device && integrated == 0;
}

bool isShareable(const Caller& caller, cudaStream_t stream)
{
    cudaStreamCaptureStatus capture = cudaStreamCaptureStatusNone;
    caller.check(cudaStreamIsCapturing(stream, &capture));
    // The per-thread handle would name another stream in each thread.
    return capture == cudaStreamCaptureStatusNone && stream != cudaStreamPerThread &&
           isOfCurrentDevice(caller, stream);
}

} // namespace

bool copyOnThreads(const Caller& caller, const Mat& host, const cuda::GpuMat& image,
                   cudaMemcpyKind kind, cudaStream_t stream)
{
    RowPair rows = rowsOf(host, image);
    const size_t bytes = rows.rowBytes * rows.rows;
    if (bytes < kMinBytes)
        return false;
    // Dense memory of any shape is cut into rows of one piece each.
    if (rows.rows == 1 || (rows.hostStep == rows.rowBytes && rows.deviceStep == rows.rowBytes))
        rows = {rows.host, kPieceBytes, rows.device, kPieceBytes, kPieceBytes, bytes / kPieceBytes};
    const int threads = std::min(
        {getNumThreads(), kMaxThreads, std::max(saturate_cast<int>(bytes / kBytesPerThread), 2)});
    if (threads < 2 || rows.rowBytes < kMinRowBytes || rows.rowBytes > kBufferBytes ||
        !isShareable(caller, stream) || !isFromPageableToCurrentGpu(caller, host, image))
        return false;
    const OutsideCapture mayWait;
    const auto buffer = stateOfCurrentContext<PinnedBuffer>(caller);
    const std::unique_lock lock(buffer->inUse, std::try_to_lock);
    if (!lock || !buffer->claimFor(caller, stream))
        return false;

    // This comes first, because CUDA's own copy waits for all that the stream holds.
    const size_t cut = rows.rowBytes * rows.rows;
    if (const size_t rest = bytes - cut; rest != 0)
        caller.check(RowPair{rows.host + cut, rest, rows.device + cut, rest, rest, 1}.queueCopy(
            kind, stream));
    const size_t rowsPerPart = kBufferBytes / stepInBuffer(rows.rowBytes);
    for (size_t first = 0; first < rows.rows; first += rowsPerPart)
        transferPart(caller, rows.part(first, rowsPerPart), *buffer, kind, stream, threads);
    return true;
}

void queueTransfer(const Caller& caller, const Mat& host, const cuda::GpuMat& image,
                   cudaMemcpyKind kind, cudaStream_t stream)
{
    if (!copyOnThreads(caller, host, image, kind, stream))
        caller.check(rowsOf(host, image).queueCopy(kind, stream));
}

} // namespace cv::warpcv::detail
