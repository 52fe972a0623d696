// SPDX-License-Identifier: Apache-2.0
// The CUDA runtime's streams and events. Work is never pending, so waits are only counted.
#include "emulator/cupti.hpp"
#include "emulator/emulator.hpp"
#include "emulator/memory.hpp"
#include "emulator/streams.hpp"

#include <cuda_runtime_api.h>

#include <chrono>

using emulator::counters;

struct CUstream_st {
    static inline std::atomic<unsigned long long> created{0};
    unsigned long long id = ++created;
    int device = emulator::deviceOf(nullptr);
};

struct CUevent_st {
    std::chrono::steady_clock::time_point recorded;
    bool timed = true;
};

namespace {

bool isBuiltIn(cudaStream_t stream)
{
    return stream == nullptr || stream == cudaStreamLegacy || stream == cudaStreamPerThread;
}

} // namespace

int emulator::deviceOf(cudaStream_t stream)
{
    int current = 0;
    cudaGetDevice(&current);
    return isBuiltIn(stream) ? current : stream->device;
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t* pStream, unsigned /*flags*/)
{
    *pStream = new CUstream_st;
    return cudaSuccess;
}

cudaError_t cudaStreamCreateWithPriority(cudaStream_t* pStream, unsigned flags, int /*priority*/)
{
    return cudaStreamCreateWithFlags(pStream, flags);
}

cudaError_t cudaStreamCreate(cudaStream_t* pStream)
{
    return cudaStreamCreateWithFlags(pStream, cudaStreamDefault);
}

cudaError_t cudaStreamDestroy(cudaStream_t stream)
{
    const emulator::ApiCall call;
    delete stream;
    return cudaSuccess;
}

cudaError_t cudaStreamGetId(cudaStream_t hStream, unsigned long long* streamId)
{
    *streamId = isBuiltIn(hStream) ? 0 : hStream->id;
    return cudaSuccess;
}

cudaError_t cudaStreamIsCapturing(cudaStream_t /*stream*/, cudaStreamCaptureStatus* pCaptureStatus)
{
    *pCaptureStatus = cudaStreamCaptureStatusNone;
    return cudaSuccess;
}

// No stream is ever being captured, so nothing calls the next three.

cudaError_t cudaStreamGetCaptureInfo(cudaStream_t /*stream*/, cudaStreamCaptureStatus* /*status*/,
                                     unsigned long long* /*id*/, cudaGraph_t* /*graph*/,
                                     const cudaGraphNode_t** /*dependencies*/,
#if CUDART_VERSION >= 13000
                                     const cudaGraphEdgeData** /*edges*/,
#endif
                                     size_t* /*count*/)
{
    return cudaErrorNotSupported;
}

cudaError_t cudaUserObjectCreate(cudaUserObject_t* /*object*/, void* /*ptr*/,
                                 cudaHostFn_t /*destroy*/, unsigned /*references*/,
                                 unsigned /*flags*/)
{
    return cudaErrorNotSupported;
}

cudaError_t cudaGraphRetainUserObject(cudaGraph_t /*graph*/, cudaUserObject_t /*object*/,
                                      unsigned /*count*/, unsigned /*flags*/)
{
    return cudaErrorNotSupported;
}

cudaError_t cudaThreadExchangeStreamCaptureMode(cudaStreamCaptureMode* /*mode*/)
{
    return cudaSuccess;
}

cudaError_t cudaStreamQuery(cudaStream_t /*stream*/)
{
    const emulator::ApiCall call;
    return cudaSuccess;
}

cudaError_t cudaStreamSynchronize(cudaStream_t /*stream*/)
{
    const emulator::ApiCall call;
    ++counters().streamWaits;
    emulator::shrinkPools();
    return cudaSuccess;
}

cudaError_t cudaStreamWaitEvent(cudaStream_t /*stream*/, cudaEvent_t /*event*/, unsigned /*flags*/)
{
    const emulator::ApiCall call;
    return cudaSuccess;
}

cudaError_t cudaStreamAddCallback(cudaStream_t stream, cudaStreamCallback_t callback,
                                  void* userData, unsigned /*flags*/)
{
    const emulator::ApiCall call;
    callback(stream, cudaSuccess, userData);
    return cudaSuccess;
}

cudaError_t cudaDeviceSynchronize()
{
    const emulator::ApiCall call;
    ++counters().deviceWaits;
    emulator::shrinkPools();
    return cudaSuccess;
}

cudaError_t cudaEventCreateWithFlags(cudaEvent_t* event, unsigned flags)
{
    *event = new CUevent_st{{}, (flags & cudaEventDisableTiming) == 0};
    return cudaSuccess;
}

cudaError_t cudaEventCreate(cudaEvent_t* event)
{
    return cudaEventCreateWithFlags(event, cudaEventDefault);
}

cudaError_t cudaEventDestroy(cudaEvent_t event)
{
    delete event;
    return cudaSuccess;
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t /*stream*/)
{
    const emulator::ApiCall call;
    event->recorded = std::chrono::steady_clock::now();
    return cudaSuccess;
}

cudaError_t cudaEventQuery(cudaEvent_t /*event*/)
{
    const emulator::ApiCall call;
    return cudaSuccess;
}

cudaError_t cudaEventSynchronize(cudaEvent_t /*event*/)
{
    ++counters().streamWaits;
    return cudaSuccess;
}

cudaError_t cudaEventElapsedTime(float* ms, cudaEvent_t start, cudaEvent_t end)
{
    if (!start->timed || !end->timed)
        return cudaErrorInvalidResourceHandle;
    *ms = std::chrono::duration<float, std::milli>(end->recorded - start->recorded).count();
    return cudaSuccess;
}
