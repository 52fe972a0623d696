// SPDX-License-Identifier: Apache-2.0
// The state of one public call: its name for error messages, and its stream.
#pragma once

#include "runtime/capture.hpp"
#include "runtime/fusion/call_recorder.hpp"

#include <opencv2/core.hpp>

#include <cuda_runtime_api.h>

#include <optional>
#include <string>

namespace cv::warpcv::detail {

/// Reports errors under the name of the public function that the user called.
class Caller {
public:
    explicit Caller(const char* name) : name_(name) {}

    const char* name() const { return name_; }

    [[noreturn]] void fail(int code, const std::string& message,
                           const char* file = __builtin_FILE(), int line = __builtin_LINE()) const;

    void check(cudaError_t status, const char* file = __builtin_FILE(),
               int line = __builtin_LINE()) const;

    /// Runs an OpenCV allocation, and reports its failure as this call's. OpenCV's own error would
    /// name neither the call nor a missing GPU, and the CUDA error would recur at the next check.
    template <class Allocation>
    void allocate(Allocation allocation) const
    {
        try {
            allocation();
        } catch (const Exception& error) {
            if (error.code == Error::GpuApiCallError)
                check(cudaGetLastError());
            fail(error.code, error.err);
        }
    }

private:
    const char* name_;
};

/// A public call that queues GPU work: its NVTX range, its stream and its errors.
class Call : public Caller {
public:
    /// Throws if there is no GPU, or if the stream is another GPU's.
    Call(const char* name, cudaStream_t stream, Recordable recordable = Recordable::No);
    ~Call();
    Call(const Call&) = delete;
    Call& operator=(const Call&) = delete;

    cudaStream_t stream() const { return stream_; }

    /// Whether the stream is being captured in a graph.
    bool isCapturing() const { return !outsideCapture_; }

    CallRecorder& recorder() const { return recorder_; }

    /// Makes finish() wait. It is for host arrays.
    void requireWait()
    {
        mustWait_ = true;
        recorder_.noteHostMemory();
    }

    /// Makes finish() wait for the sake of a GpuMat that is about to be released.
    void requireWaitBeforeRelease() { mustWait_ = true; }

    /// Waits for the stream if that was required, or if it is the default one, as cv::cuda does.
    void finish() const;

    /// Whether finish() has waited.
    bool hasWaited() const { return hasWaited_; }

private:
    cudaStream_t stream_;
    mutable bool mustWait_;
    mutable bool hasWaited_ = false;
    std::optional<OutsideCapture> outsideCapture_; ///< Empty if the call itself is being captured.
    mutable CallRecorder recorder_;
};

using DirectWork = CallRecorder::DirectWork;

} // namespace cv::warpcv::detail
