// SPDX-License-Identifier: Apache-2.0
#include "arrays/streams.hpp"

#include "arrays/core_objects.hpp"
#include "arrays/library.hpp"
#include "arrays/without_gil.hpp"
#include "runtime/capture.hpp"

#include <opencv2/core/cuda_stream_accessor.hpp>

#include <list>

namespace cv::warpcv::python {
namespace {

/// Without a limit, a loop that queues work faster than the GPU runs it would fill the memory.
constexpr int64_t kMaxHeldBytes = int64_t{512} << 20;

struct Held {
    cudaStream_t stream;
    cuda::Event finished;
    std::vector<Owner> owners;
    int64_t bytes;
};

/// The oldest comes first. The GIL guards these, and what is left at exit is not released.
std::list<Held>& held()
{
    static auto* const instance = new std::list<Held>;
    return *instance;
}
int64_t heldBytes = 0;

/// After an error, no work will run any more.
bool isFinished(const Held& entry)
{
    const cudaError_t status = cudaEventQuery(cuda::EventAccessor::getEvent(entry.finished));
    if (status != cudaSuccess)
        cudaGetLastError();
    return status != cudaErrorNotReady;
}

} // namespace

bool StreamArgument::read(nb::handle given)
{
    if (given.is_none())
        return true;
    if (const cuda::Stream* own = streamIn(given)) {
        handle = static_cast<cudaStream_t>(own->cudaPtr());
    } else {
        uintptr_t address = 0;
        if (!nb::try_cast(Library::helper("stream_handle")(given), address))
            return false;
        handle = streamAt(address);
    }
    object = nb::borrow(given);
    return true;
}

void check(cudaError_t status)
{
    if (status == cudaSuccess)
        return;
    cudaGetLastError();
    // If there is no driver or no GPU, this throws an error that says so.
    cuda::getDevice();
    fail(Error::GpuApiCallError, cudaGetErrorString(status));
}

cudaStream_t streamAt(uintptr_t address)
{
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    return address != 0 ? reinterpret_cast<cudaStream_t>(address) : cudaStreamLegacy;
}

bool isCapturing(cudaStream_t stream)
{
    cudaStreamCaptureStatus status = cudaStreamCaptureStatusNone;
    if (stream != cudaStreamLegacy)
        check(cudaStreamIsCapturing(stream, &status));
    return status != cudaStreamCaptureStatusNone;
}

void order(cudaStream_t earlier, cudaStream_t later)
{
    if (earlier == later || (isCapturing(later) && !isCapturing(earlier)))
        return;
    const cuda::Event event(cuda::Event::DISABLE_TIMING);
    check(cudaEventRecord(cuda::EventAccessor::getEvent(event), earlier));
    check(cudaStreamWaitEvent(later, cuda::EventAccessor::getEvent(event), 0));
}

void holdUntilFinished(cudaStream_t stream, std::vector<Owner> owners, int64_t bytes)
{
    Held entry{stream, cuda::Event(cuda::Event::DISABLE_TIMING), std::move(owners), bytes};
    check(cudaEventRecord(cuda::EventAccessor::getEvent(entry.finished), stream));
    held().push_back(std::move(entry));
    heldBytes += bytes;
    releaseFinished();
    // The latest two calls always stay queued, so that the GPU does not run out of work.
    while (heldBytes > kMaxHeldBytes && held().size() > 2) {
        {
            cuda::Event oldest = held().front().finished;
            const WithoutGil othersMayRun;
            const detail::OutsideCapture mayWait;
            oldest.waitForCompletion();
        }
        releaseFinished();
    }
}

void releaseFinished()
{
    if (held().empty())
        return;
    // A deleter may run Python code and other threads, so the list is left in order first.
    std::list<Held> finished;
    const detail::OutsideCapture mayQuery;
    std::vector<cudaStream_t> busy;
    for (auto entry = held().begin(); entry != held().end();) {
        const auto current = entry++;
        if (std::find(busy.begin(), busy.end(), current->stream) != busy.end())
            continue;
        if (isFinished(*current)) {
            heldBytes -= current->bytes;
            finished.splice(finished.end(), held(), current);
        } else {
            busy.push_back(current->stream);
        }
    }
}

} // namespace cv::warpcv::python
