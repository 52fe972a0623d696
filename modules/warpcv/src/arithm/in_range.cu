// SPDX-License-Identifier: Apache-2.0
// inRange on the elements' bits, so that a kernel serves every depth of its size.
#include "arithm/kernels.hpp"
#include "runtime/launch_map.cuh"
#include "runtime/visit_sizes.hpp"

namespace cv::warpcv::detail {
namespace {

using device::Array;

template <class Bits, int Channels>
class InRange {
public:
    InRange(bool floats, const void* lower, const void* upper, bool empty)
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
    /// Counts up with the value, modulo its size. Both zeros have one rank, and NaNs lie beyond the
    /// infinities.
    __host__ __device__ Bits rank(Bits bits) const
    {
        const bool negativeFloat = sizeof(Bits) > 1 && magnitudeBits_ != 0 && bits > magnitudeBits_;
        return negativeFloat ? Bits{} - (bits & magnitudeBits_) : bits;
    }

    Array<Bits, Channels> lowest_{}, span_{};
    Bits magnitudeBits_;
    uint8_t inside_;
};

} // namespace

cudaError_t launchInRange(const PixelLaunch& launch, const void* lower, const void* upper,
                          bool empty)
{
    const device::Plane planes[] = {launch.src, launch.dst};
    return visitPixelLayout(launch.depth, launch.channels, [&](auto bits, auto channels) {
        const InRange<decltype(bits), channels()> operation(launch.depth >= DEPTH_32F, lower, upper,
                                                            empty);
        return launchMap(operation, planes, launch.src.cols, launch.src.rows, launch.stream);
    });
}

} // namespace cv::warpcv::detail
