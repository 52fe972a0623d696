// SPDX-License-Identifier: Apache-2.0
// inRange on the elements' bit patterns, so that one kernel serves all depths of the same size.
#pragma once

#include "device/core/array.cuh"

namespace cv::warpcv::device {

template <class Bits, int Channels>
class InRange {
public:
    __host__ __device__ InRange(bool floats, const void* lower, const void* upper, bool empty)
        : magnitudeBits_(floats ? static_cast<Bits>(~Bits{}) >> 1 : 0), inside_(empty ? 0 : 255)
    {
        memcpy(&lowest_, lower, sizeof lowest_);
        memcpy(&span_, upper, sizeof span_);
        for (int c = 0; c < Channels; ++c) {
            lowest_[c] = rank(lowest_[c]);
            span_[c] = rank(span_[c]) - lowest_[c];
        }
    }

    __device__ void operator()(const Array<Bits, Channels>& in, Array<uint8_t, 1>& out) const
    {
        bool inside = true;
#pragma unroll
        for (int c = 0; c < Channels; ++c)
            inside &= static_cast<Bits>(rank(in[c]) - lowest_[c]) <= span_[c];
        out[0] = inside ? inside_ : 0;
    }

private:
    /// Maps an element to an integer that increases with its value, modulo the range of Bits. Both
    /// zeros have the same rank, and NaNs lie beyond the infinities.
    __host__ __device__ Bits rank(Bits bits) const
    {
        const bool negativeFloat = sizeof(Bits) > 1 && magnitudeBits_ != 0 && bits > magnitudeBits_;
        return negativeFloat ? Bits{} - (bits & magnitudeBits_) : bits;
    }

    Array<Bits, Channels> lowest_{}, span_{};
    Bits magnitudeBits_;
    uint8_t inside_;
};

} // namespace cv::warpcv::device
