// SPDX-License-Identifier: Apache-2.0
// Scratch memory for union-find, which connected components and Canny share.
#pragma once

#include "device/skeletons/bit_plane.hpp"
#include "runtime/launch_shape.hpp"
#include "runtime/scratch.hpp"

namespace cv::warpcv::detail {

/// The memory of a RunForest, and of further bit planes of its size.
class ScratchForest {
public:
    /// Throws unless every possible bit run can have a 32-bit index.
    static void checkSize(const Caller& caller, Size size)
    {
        if (planeFor(size).count() >= UINT32_MAX / device::RunForest::kRunsPerWord)
            caller.fail(Error::StsOutOfRange, cv::format("the image is %dx%d, too large to trace",
                                                         size.width, size.height));
    }

    ScratchForest(const Call& call, Size size, int planes)
        : shape_(planeFor(size)), planes_(planes),
          memory_(call, (shape_.count() + 1) * (planes + device::RunForest::kRunsPerWord) *
                            sizeof(uint32_t))
    {
    }

    device::BitPlane plane(int index) const
    {
        return {memory_.data() + index * shape_.count() * sizeof(uint32_t), shape_.words,
                shape_.rows};
    }

    /// The forest over the bit runs of plane 0. `diagonals` selects 8-connectivity.
    device::RunForest forest(bool diagonals) const
    {
        return {plane(0), plane(planes_).data, diagonals};
    }

private:
    static device::BitPlane planeFor(Size size)
    {
        return {nullptr, divideUp(size.width, device::kWordBits), size.height};
    }

    device::BitPlane shape_;
    int planes_;
    Scratch memory_;
};

} // namespace cv::warpcv::detail
