// SPDX-License-Identifier: Apache-2.0
// The kernel for a batch in which each image has its own affine matrix.
#pragma once

#include "inference/blob/kernels/launch_general.cuh"
#include "inference/blob/kernels/supersampled_warp.cuh"

namespace cv::warpcv::device {

template <class LastStepOp>
struct AffineBatch {
    AffineJob job;
    LastStepOp lastStep;
};

template <class LastStepOp>
__global__ void __launch_bounds__(kGeneralThreads, blocksUnlessLastStep<LastStepOp>(2))
    affineKernel(const __grid_constant__ AffineBatch<LastStepOp> batch)
{
    __shared__ AffineAxis axes[2];
    const AffineJob& job = batch.job;
    const TileCorner corner(job.resample.output, kMatrixTileSide, kMatrixTileSide);
    if (const int axis = threadInBlock(); axis < 2)
        axes[axis] = AffineAxis::of(job.images[blockIdx.z].toImage + 3 * axis, corner,
                                    job.resample.format.nearest);
    __syncthreads();
    const AffineSampler sample(job, axes);
    waitForPreviousKernel();
    writeMatrixTile(job.resample.output, batch.lastStep, corner, sample);
}

} // namespace cv::warpcv::device

namespace cv::warpcv::detail {

template <class LastStepOp>
cudaError_t launchAffine(const AffineLaunch& request, const LastStepOp& lastStep)
{
    return detail::launch<device::affineKernel<LastStepOp>>(
        request.shape, request.stream, device::AffineBatch<LastStepOp>{request.job, lastStep});
}

} // namespace cv::warpcv::detail
