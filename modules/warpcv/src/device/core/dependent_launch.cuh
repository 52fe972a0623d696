// SPDX-License-Identifier: Apache-2.0
// The kernel's side of programmatic dependent launch. The host's side is in runtime/launch.cuh.
#pragma once

#include "device/core/portability.hpp"

namespace cv::warpcv::device {

/// Every kernel must call this before it touches global memory.
///
/// From sm_90, detail::launch may let a kernel start while the stream's previous one is finishing,
/// which hides the launch gap and any set-up before this call. The next kernel is released only
/// after the wait. Releasing it earlier lets a queue of waiting grids take SMs from the running
/// one.
__device__ __forceinline__ void waitForPreviousKernel()
{
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 900
    asm volatile("griddepcontrol.wait;" ::: "memory");
    asm volatile("griddepcontrol.launch_dependents;");
#elif defined(WARPCV_AFTER_WAIT)
    // The emulator faults any access that comes before this.
    WARPCV_AFTER_WAIT();
#endif
}

} // namespace cv::warpcv::device
