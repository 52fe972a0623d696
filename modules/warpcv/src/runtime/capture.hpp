// SPDX-License-Identifier: Apache-2.0
#pragma once

#include <cuda_runtime_api.h>

namespace cv::warpcv::detail {

/// Sets this thread's stream capture mode for a scope.
class CaptureMode {
public:
    explicit CaptureMode(cudaStreamCaptureMode mode) : mode_(mode)
    {
        cudaThreadExchangeStreamCaptureMode(&mode_);
    }

    ~CaptureMode() { cudaThreadExchangeStreamCaptureMode(&mode_); }
    CaptureMode(const CaptureMode&) = delete;
    CaptureMode& operator=(const CaptureMode&) = delete;

private:
    cudaStreamCaptureMode mode_;
};

/// Relaxes this thread's stream capture mode for a scope, so that it may allocate and synchronise.
/// Otherwise CUDA refuses such calls during a capture, even another thread's, and invalidates it.
class OutsideCapture : CaptureMode {
public:
    OutsideCapture() : CaptureMode(cudaStreamCaptureModeRelaxed) {}
};

} // namespace cv::warpcv::detail
