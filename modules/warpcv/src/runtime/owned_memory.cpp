// SPDX-License-Identifier: Apache-2.0
#include "runtime/owned_memory.hpp"

#include "runtime/memory_cache.hpp"

namespace cv::warpcv::detail {
namespace {

/// It has its own stream, because the call's may be blocked or being captured.
cudaError_t fillNow(void* data, size_t bytes, const void* contents)
{
    cudaStream_t stream = nullptr;
    cudaError_t status = cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
    if (status != cudaSuccess)
        return status;
    status = contents == nullptr
                 ? cudaMemsetAsync(data, 0, bytes, stream)
                 : cudaMemcpyAsync(data, contents, bytes, cudaMemcpyHostToDevice, stream);
    if (status == cudaSuccess)
        status = cudaStreamSynchronize(stream);
    cudaStreamDestroy(stream);
    return status;
}

} // namespace

OwnedMemory::OwnedMemory(const Call& call, size_t bytes, const void* contents) : context_(call)
{
    const OutsideCapture mayAllocate;
    allocateOrEmptyCache(call, [&] { call.check(cudaMalloc(&data_, bytes)); });
    const cudaError_t status = contents == nullptr && !call.isCapturing()
                                   ? cudaMemsetAsync(data_, 0, bytes, call.stream())
                                   : fillNow(data_, bytes, contents);
    if (status != cudaSuccess)
        cudaFree(data_);
    call.check(status);
}

OwnedMemory::~OwnedMemory()
{
    // A recorded call may still read the memory.
    const Caller caller("warpcv::Algorithm::~Algorithm");
    CallRecorder recorder;
    recorder.start(caller, cudaStreamPerThread, Recordable::No);
    context_.cleanUp([this] { cudaFree(data_); });
}

} // namespace cv::warpcv::detail
