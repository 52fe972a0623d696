// SPDX-License-Identifier: Apache-2.0
// Included ahead of each kernel file, so that the host compiler accepts it.
#pragma once

// CUDA's headers leave these alone if they are already defined.
#define __host__
#define __device__
#define __global__
#define __shared__ thread_local
#define __grid_constant__
#define __launch_bounds__(...)

#include "emulator/cupti.hpp"
#include "emulator/grid.hpp"
#include "emulator/intrinsics.hpp"

#include <cuda_runtime.h>

#define WARPCV_GLOBAL_ACCESS(address, bytes) ::emulator::checkGlobalAccess(address, bytes)
#define WARPCV_AFTER_WAIT() ::emulator::noteWaitForPreviousKernel()
#define cudaLaunchKernelEx ::emulator::launchKernel

namespace emulator {

template <class... Parameters, class... Arguments>
cudaError_t launchKernel(const cudaLaunchConfig_t* config, void (*kernel)(Parameters...),
                         const Arguments&... arguments)
{
    const ApiCall call("cudaLaunchKernelExC");
    return runGrid(*config, [&] { kernel(arguments...); });
}

} // namespace emulator
