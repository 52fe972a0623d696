// SPDX-License-Identifier: Apache-2.0
// The part of the standard library that device code may use. NVRTC has no standard headers, so no
// other file in device/ includes one.
#pragma once

#ifdef __CUDACC_RTC__
#include "device/core/nvrtc_library.hpp"
#else

#include <cuda_runtime_api.h>

#include <cfloat>
#include <climits>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>
#include <utility>

#endif
