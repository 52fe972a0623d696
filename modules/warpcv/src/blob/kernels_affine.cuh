// SPDX-License-Identifier: Apache-2.0
// The kernel for a batch of images with a matrix each.
#pragma once

#include "blob/kernels_general.cuh"
#include "device/affine_tile.cuh"

namespace cv::warpcv::device {

template <class Step>
struct AffineBatch {
    AffineJob job;
    Step step;
};

template <class Step>
__global__ void __launch_bounds__(kGeneralThreads, blocksUnlessStep<Step>(2))
    affineKernel(const __grid_constant__ AffineBatch<Step> batch)
{
    __shared__ AffineAxis axes[2];
    const AffineJob& job = batch.job;
    const TileCorner corner(job.resample.output, kGeneralTileSide, kGeneralTileSide);
    if (const int axis = threadInBlock(); axis < 2)
        axes[axis] = AffineAxis::of(job.images[blockIdx.z].toImage + 3 * axis, corner,
                                    job.resample.format.nearest);
    __syncthreads();
    const AffineSampler sample(job, axes);
    waitForPreviousKernel();
    writeGeneralTile(job.resample.output, batch.step, corner, sample);
}

} // namespace cv::warpcv::device

namespace cv::warpcv::detail {

template <class Step>
cudaError_t launchAffine(const AffineLaunch& request, const Step& step)
{
    return detail::launch<device::affineKernel<Step>>(request.shape, request.stream,
                                                      device::AffineBatch<Step>{request.job, step});
}

} // namespace cv::warpcv::detail
