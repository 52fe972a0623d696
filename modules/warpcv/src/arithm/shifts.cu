// SPDX-License-Identifier: Apache-2.0
#include "arithm/launch_elements.cuh"

namespace cv::warpcv::detail {
namespace {

struct ShiftLeft {
    using Number = int;

    __device__ int operator()(int a, int bits) const
    {
        return static_cast<int>(uint64_t{static_cast<uint32_t>(a)} << bits);
    }
};

struct ShiftRight {
    using Number = int;
    __device__ int operator()(int a, int bits) const { return a >> min(bits, 31); }
};

template <class T>
cudaError_t shift(const ElementLaunch& launch, bool left)
{
    // To the left, the sign makes no difference.
    using Signed = std::make_signed_t<T>;
    return left ? launchForms<kWithConstant, Signed, Signed>(launch, ShiftLeft())
                : launchForms<kWithConstant, T, T>(launch, ShiftRight());
}

} // namespace

cudaError_t launchShift(const ElementLaunch& launch, bool left)
{
    switch (launch.first.depth) {
    case DEPTH_8U:
        return shift<uint8_t>(launch, left);
    case DEPTH_8S:
        return shift<int8_t>(launch, left);
    case DEPTH_16U:
        return shift<uint16_t>(launch, left);
    case device::kDepth16S:
        return shift<int16_t>(launch, left);
    default:
        return shift<int32_t>(launch, left);
    }
}

} // namespace cv::warpcv::detail
