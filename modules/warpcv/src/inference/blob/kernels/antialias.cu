// SPDX-License-Identifier: Apache-2.0
#include "inference/blob/kernels/antialias.cuh"
#include "inference/blob/kernels/launch_two_tap.cuh"

namespace cv::warpcv::detail {

cudaError_t launchAntialiasedBlob(const BlobLaunch& launch)
{
    using namespace device;
    if (launch.job.format.isYuv())
        return launchBatch<AntialiasTile<PlanarSource, 3, NoLastStep>>(launch);
    return launch.job.output.channels == 3
               ? launchBatch<AntialiasTile<ResampleSource, 3, NoLastStep>>(launch)
               : launchBatch<AntialiasTile<ResampleSource, 1, NoLastStep>>(launch);
}

} // namespace cv::warpcv::detail
