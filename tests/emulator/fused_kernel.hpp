// SPDX-License-Identifier: Apache-2.0
// The precompiled header of the fused kernels that the host compiler builds. See nvrtc.cpp.
#include "emulator/cuda_on_host.hpp"

#include "device/fusion/everything.cuh"
