// SPDX-License-Identifier: Apache-2.0
// The kernel for boxes, where each slot names its own frame.
#include "inference/blob/kernels/launch_general.cuh"
#include "inference/crops/crops_launch.hpp"

namespace cv::warpcv::detail {
namespace {

using namespace device;

template <bool TwoByteTaps>
__global__ void __launch_bounds__(kGeneralThreads, (kBlocksForCuts<TwoByteTaps, NoLastStep>))
    cuttingKernel(const __grid_constant__ CuttingJob job)
{
    waitForPreviousKernel();
    const auto crop = loadAt<Crop>(job.crops, blockIdx.z);
    const int frame = max(crop.image, 0) - job.firstFrame;
    if (!within(frame, job.frameCount))
        return;
    const PlanarSource& source = job.frames[frame];
    resizeCut<TwoByteTaps>(job.resample, source, job.outside, NoLastStep(), [&] {
        const double box[] = {crop.x, crop.y, crop.width, crop.height};
        const Extent size{source.cols, source.rows};
        const Cut cut = cutOf(box, size, job.fitting, job.growth);
        if (blockIdx.x == 0)
            storeAt(job.transforms, blockIdx.z, transformOf(cut, size, job.fitting.canvas));
        return cut;
    });
}

} // namespace

cudaError_t launchCutting(const CuttingJob& job, const LaunchShape& shape, cudaStream_t stream)
{
    return needsOnlyTwoByteTaps(job.resample) ? launch<cuttingKernel<true>>(shape, stream, job)
                                              : launch<cuttingKernel<false>>(shape, stream, job);
}

} // namespace cv::warpcv::detail
