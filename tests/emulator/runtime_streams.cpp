// SPDX-License-Identifier: Apache-2.0
// The CUDA runtime's streams and events. Work is never pending, so waits are only counted.
#include "emulator/emulator.hpp"

#include <cuda_runtime_api.h>

#include <chrono>

using emulator::counters;

struct CUstream_st {
    static inline std::atomic<unsigned long long> created{0};
    unsigned long long id = ++created;
};

struct CUevent_st {
    std::chrono::steady_clock::time_point recorded;
};

cudaError_t cudaStreamCreateWithFlags(cudaStream_t* pStream, unsigned /*flags*/)
{
    *pStream = new CUstream_st;
    return cudaSuccess;
}

cudaError_t cudaStreamCreate(cudaStream_t* pStream)
{
    return cudaStreamCreateWithFlags(pStream, cudaStreamDefault);
}

cudaError_t cudaStreamDestroy(cudaStream_t stream)
{
    delete stream;
    return cudaSuccess;
}

cudaError_t cudaStreamGetId(cudaStream_t hStream, unsigned long long* streamId)
{
    const bool isBuiltIn =
        hStream == nullptr || hStream == cudaStreamLegacy || hStream == cudaStreamPerThread;
    *streamId = isBuiltIn ? 0 : hStream->id;
    return cudaSuccess;
}

cudaError_t cudaStreamIsCapturing(cudaStream_t /*stream*/, cudaStreamCaptureStatus* pCaptureStatus)
{
    *pCaptureStatus = cudaStreamCaptureStatusNone;
    return cudaSuccess;
}

cudaError_t cudaThreadExchangeStreamCaptureMode(cudaStreamCaptureMode* /*mode*/)
{
    return cudaSuccess;
}

cudaError_t cudaStreamQuery(cudaStream_t /*stream*/)
{
    return cudaSuccess;
}

cudaError_t cudaStreamSynchronize(cudaStream_t /*stream*/)
{
    ++counters().streamWaits;
    return cudaSuccess;
}

cudaError_t cudaStreamWaitEvent(cudaStream_t /*stream*/, cudaEvent_t /*event*/, unsigned /*flags*/)
{
    return cudaSuccess;
}

cudaError_t cudaDeviceSynchronize()
{
    ++counters().deviceWaits;
    return cudaSuccess;
}

cudaError_t cudaEventCreateWithFlags(cudaEvent_t* event, unsigned /*flags*/)
{
    *event = new CUevent_st;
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
    event->recorded = std::chrono::steady_clock::now();
    return cudaSuccess;
}

cudaError_t cudaEventSynchronize(cudaEvent_t /*event*/)
{
    ++counters().streamWaits;
    return cudaSuccess;
}

cudaError_t cudaEventElapsedTime(float* ms, cudaEvent_t start, cudaEvent_t end)
{
    *ms = std::chrono::duration<float, std::milli>(end->recorded - start->recorded).count();
    return cudaSuccess;
}
