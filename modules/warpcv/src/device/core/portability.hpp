// SPDX-License-Identifier: Apache-2.0
// The part of the standard library that device code may use. NVRTC has no standard headers, so no
// other file in device/ includes one. Under NVRTC, libcu++ and CUDA's functions replace them.
#pragma once

#ifdef __CUDACC_RTC__
#include <cuda/std/climits>
#include <cuda/std/cstdint>
#include <cuda/std/limits>
#include <cuda/std/type_traits>
#include <cuda/std/utility>
#define FLT_EPSILON 0x1p-23F
#define NAN ::cuda::std::numeric_limits<float>::quiet_NaN()

namespace cv::warpcv::device {

namespace std {
using namespace ::cuda::std;
using ::exp, ::exp2, ::fabs, ::fma, ::isnan, ::log, ::log2, ::pow, ::signbit, ::sqrt, ::trunc;
} // namespace std

using std::int8_t, std::int16_t, std::int32_t, std::int64_t;
using std::uint8_t, std::uint16_t, std::uint32_t, std::uint64_t, std::uintptr_t;

} // namespace cv::warpcv::device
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
