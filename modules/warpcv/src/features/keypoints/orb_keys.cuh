// SPDX-License-Identifier: Apache-2.0
// The keys by which one sort ranks the corners of every level. The levels stay in order.
#pragma once

#include "device/collective/list.hpp"
#include "features/keypoints/orb_args.hpp"

namespace cv::warpcv::device {

class OrbKey {
    static constexpr int kPlaceBits = 27;
    static constexpr uint32_t kSignBit = 0x80000000U;

public:
    __device__ explicit OrbKey(Key bits) : bits_(bits) {}

    /// An unused place has a response of minus infinity.
    __device__ OrbKey(int level, float response, int place)
    {
        const uint32_t raw = __float_as_uint(response);
        const uint32_t rank = raw < kSignBit ? raw | kSignBit : ~raw;
        bits_ = Key{1} * (detail::kMaxCornerLevels - 1 - level) << (32 + kPlaceBits) |
                Key{rank} << kPlaceBits | ((1U << kPlaceBits) - 1 - place);
    }

    __device__ Key bits() const { return bits_; }
    __device__ int place() const { return static_cast<int>(~lowHalf(bits_) % (1U << kPlaceBits)); }

    __device__ float response() const
    {
        const uint32_t rank = lowHalf(bits_ >> kPlaceBits);
        return __uint_as_float(rank < kSignBit ? ~rank : rank & ~kSignBit);
    }

private:
    Key bits_;
};

} // namespace cv::warpcv::device
