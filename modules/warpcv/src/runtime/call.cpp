// SPDX-License-Identifier: Apache-2.0
#include "runtime/call.hpp"

#include "runtime/context.hpp"
#include "runtime/fusion/session.hpp"
#include "runtime/launch_shape.hpp"
#include "runtime/memory_cache.hpp"

#include <nvtx3/nvToolsExt.h>

#include <utility>

namespace cv::warpcv::detail {

void Caller::fail(int code, const std::string& message, const char* file, int line) const
{
    cv::error(static_cast<Error::Code>(code), message, name_, file, line);
}

void Caller::check(cudaError_t status, const char* file, int line) const
{
    if (status == cudaSuccess)
        return;
    // Clear the error, so that it does not recur in the caller's next error check.
    cudaGetLastError();
    if (status == cudaErrorNoDevice)
        fail(Error::GpuNotSupported, "no CUDA GPU was found", file, line);
    // CUDA reports a missing driver as an insufficient one.
    int driver = 0;
    if ((status == cudaErrorInsufficientDriver &&
         (cudaDriverGetVersion(&driver) != cudaSuccess || driver == 0)) ||
        status == cudaErrorStubLibrary)
        fail(Error::GpuNotSupported, "no NVIDIA driver was found", file, line);
    fail(Error::GpuApiCallError, cudaGetErrorString(status), file, line);
}

Call::Call(const char* name, cudaStream_t stream, Recordable recordable)
    : Caller(name), stream_(stream), mustWait_(stream == nullptr)
{
    cudaStreamCaptureStatus status = cudaStreamCaptureStatusNone;
    if (recordable == Recordable::No || !Session::isStillUncaptured(stream))
        check(cudaStreamIsCapturing(stream, &status));
    if (status == cudaStreamCaptureStatusNone)
        outsideCapture_.emplace();
    requireStreamOfCurrentDevice(*this, stream);
    recorder_.start(*this, stream, isCapturing() ? Recordable::No : recordable);
    callHasLaunched = false;
    nvtxRangePushA(name);
}

Call::~Call()
{
    nvtxRangePop();
}

void Call::finish() const
{
    if (!std::exchange(mustWait_, false) || recorder_.postponeWait())
        return;
    {
        const DirectWork direct(recorder_);
        prepareForReleases(*this);
        check(cudaStreamSynchronize(stream_));
    }
    recorder_.noteWait();
    hasWaited_ = true;
}

} // namespace cv::warpcv::detail
