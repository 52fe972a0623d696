// SPDX-License-Identifier: Apache-2.0
#pragma once

#include <cuda_runtime.h>

namespace cv::warpcv::device {

/// Every kernel must call this before it touches global memory.
///
/// From sm_90, detail::launch may let a kernel start while the stream's previous one is finishing,
/// which hides the launch gap and whatever set-up precedes this call. The next kernel is released
/// only after the wait: any earlier, a queue of waiting grids takes the SMs from the running one.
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
