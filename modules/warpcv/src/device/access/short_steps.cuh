// SPDX-License-Identifier: Apache-2.0
#pragma once

#include "device/core/image.hpp"

namespace cv::warpcv::device {

/// The address `rows` rows further down an image that hasShortStep(). It is one instruction on the
/// multiplier's pipe, where the compiler would choose two or three additions.
template <class Byte>
__device__ __forceinline__ Byte* rowsBelow(Byte* address, const Plane& image, uint32_t rows)
{
#ifdef __CUDA_ARCH__
    asm("mad.wide.u32 %0, %1, %2, %0;"
        : "+l"(address)
        : "r"(static_cast<uint32_t>(image.step)), "r"(rows));
    return address;
#else
    return address + image.offsetByShortStep(rows);
#endif
}

} // namespace cv::warpcv::device
