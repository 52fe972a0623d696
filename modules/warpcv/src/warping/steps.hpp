// SPDX-License-Identifier: Apache-2.0
// This module's functions in the form that other modules call. Each takes checked images on the
// device, queues its work on the call's stream, creates no output and does not wait.
//
// The types are those that the public functions take, and `dst` overlaps no other image.
#pragma once

#include "device/sampling/gather_args.hpp"
#include "runtime/call.hpp"

#include <opencv2/core/cuda.hpp>

namespace cv::warpcv::detail {

/// Resizes `src` to the size of `dst`. `interpolation` is as for warpcv::resize.
void queueResize(const Call& call, const cuda::GpuMat& src, const cuda::GpuMat& dst,
                 int interpolation);

/// `dst` has half the size, rounded up.
void queuePyrDown(const Call& call, const cuda::GpuMat& src, const cuda::GpuMat& dst);

/// `dst` has twice the size.
void queuePyrUp(const Call& call, const cuda::GpuMat& src, const cuda::GpuMat& dst);

/// How a warp reads its source.
struct WarpSampling {
    int interpolation; ///< From INTER_NEAREST to INTER_AREA.
    device::Border border;
    Scalar borderValue;
};

/// Throws unless the maps are a pair that remap takes. `ymap` may be empty.
void checkMaps(const Caller& caller, const cuda::GpuMat& xmap, const cuda::GpuMat& ymap);

device::Positions positionsInMaps(const cuda::GpuMat& xmap, const cuda::GpuMat& ymap);

/// The maps have the size of `dst`. If `xmap` is CV_32FC2, `ymap` is not read. With `relative` they
/// hold offsets from each output pixel, as a flow field does.
void queueRemap(const Call& call, const cuda::GpuMat& src, const cuda::GpuMat& dst,
                const cuda::GpuMat& xmap, const cuda::GpuMat& ymap, const WarpSampling& sampling,
                bool relative);

} // namespace cv::warpcv::detail
