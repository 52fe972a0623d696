// SPDX-License-Identifier: Apache-2.0
// Keys: unsigned integers that sort as the elements of an image do, with NaNs at the ends.
#pragma once

#include "device/core/image.hpp"

namespace cv::warpcv::device {

/// Bits is the unsigned integer of an element's size.
template <class Bits>
class KeyCodec {
public:
    using Key = std::conditional_t<sizeof(Bits) == 8, uint64_t, uint32_t>;

    __device__ explicit KeyCodec(int depth)
        : signFlip_(depth == DEPTH_8U || depth == DEPTH_16U ? 0 : kTopBit),
          negativeFlip_(depth == DEPTH_16F || depth == DEPTH_32F || depth == kDepth64F ? kTopBit - 1
                                                                                       : 0)
    {
    }

    __device__ Key keyOf(Bits bits) const { return unsignNegative(bits) ^ signFlip_; }

    __device__ Bits bitsOf(Key key) const
    {
        return static_cast<Bits>(unsignNegative(key ^ signFlip_));
    }

private:
    static constexpr Key kTopBit = Key{1} << (8 * sizeof(Bits) - 1);

    /// Inverts a negative float's magnitude bits, which sort backwards. This is its own inverse.
    __device__ Key unsignNegative(Key bits) const
    {
        return sizeof(Bits) > 1 && (bits & kTopBit) != 0 ? bits ^ negativeFlip_ : bits;
    }

    Key signFlip_, negativeFlip_;
};

struct KeyOrder {
    template <class Key>
    __device__ static Key minimum(Key a, Key b)
    {
        return a < b ? a : b;
    }

    template <class Key>
    __device__ static Key maximum(Key a, Key b)
    {
        return a < b ? b : a;
    }
};

} // namespace cv::warpcv::device
