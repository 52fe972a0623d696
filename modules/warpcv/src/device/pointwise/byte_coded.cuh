// SPDX-License-Identifier: Apache-2.0
// The 8-bit form of a conversion that is defined on floats.
#pragma once

#include "device/pointwise/color.cuh"

namespace cv::warpcv::device {

/// A channel's value is its byte times `scale`, plus `lowest`.
struct ByteCoding {
    float scale[3];
    float lowest[3];
};

constexpr ByteCoding kUnitRange{{1 / 255.F, 1 / 255.F, 1 / 255.F}, {}};

template <class Conversion>
class ByteCoded {
public:
    __host__ __device__ ByteCoded(const Conversion& conversion, const ByteCoding& in,
                                  const ByteCoding& out)
        : conversion_(conversion), in_(in)
    {
        for (int c = 0; c < 3; ++c) {
            levels_[c] = 1 / out.scale[c];
            zero_[c] = -out.lowest[c] / out.scale[c];
        }
    }

    __device__ Triple<uint8_t> convert(const Triple<uint8_t>& bytes) const
    {
        const auto decode = [&](int c) {
            return fmaf(wholeToFloat(bytes[c]), in_.scale[c], in_.lowest[c]);
        };
        const Triple<float> result = conversion_.convert({decode(0), decode(1), decode(2)});
        const auto encode = [&](int c) {
            return roundTo<uint8_t>(fmaf(result[c], levels_[c], zero_[c]));
        };
        return {encode(0), encode(1), encode(2)};
    }

private:
    Conversion conversion_;
    ByteCoding in_;
    float levels_[3]{};
    float zero_[3]{};
};

} // namespace cv::warpcv::device
