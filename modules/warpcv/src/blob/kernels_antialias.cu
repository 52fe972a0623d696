// SPDX-License-Identifier: Apache-2.0
#include "blob/kernels.cuh"
#include "device/antialias.cuh"

namespace cv::warpcv::detail {

cudaError_t launchAntialiasedBlob(const BlobLaunch& launch)
{
    using namespace device;
    if (launch.job.format.isYuv())
        return launchBatch<AntialiasTile<PlanarSource, 3, NoStep>>(launch);
    return launch.job.output.channels == 3
               ? launchBatch<AntialiasTile<ResampleSource, 3, NoStep>>(launch)
               : launchBatch<AntialiasTile<ResampleSource, 1, NoStep>>(launch);
}

} // namespace cv::warpcv::detail
