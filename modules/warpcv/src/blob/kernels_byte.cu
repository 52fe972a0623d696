// SPDX-License-Identifier: Apache-2.0
#include "blob/kernels.cuh"
#include "device/byte_sampler.cuh"

#include <algorithm>
#include <cmath>

namespace cv::warpcv::detail {

bool suitsByteKernels(const BlobLaunch& launch)
{
    // Beyond these, folding in kByteUnit would overflow or lose bits.
    const auto foldable = [](float value) {
        return value == 0 || (std::abs(value) > 0x1p-100F && std::abs(value) < 0x1p100F);
    };
    const auto addressable = [](const device::ResampleSource& source) {
        return source.cols > 1 && source.step <= UINT32_MAX;
    };
    const device::TensorArgs& output = launch.job.output;
    return std::all_of(output.mean, output.mean + output.channels, foldable) &&
           std::all_of(output.scale, output.scale + output.channels, foldable) &&
           std::all_of(launch.sources, launch.sources + launch.count, addressable);
}

cudaError_t launchByteBlob(BlobLaunch launch)
{
    using device::ByteSampler;
    for (int c = 0; c < launch.job.output.channels; ++c) {
        launch.job.output.mean[c] *= device::kByteUnit;
        launch.job.output.scale[c] /= device::kByteUnit;
    }
    switch (launch.job.format.channels) {
    case 1:
        return launchForOutputDepth<ByteSampler<1, 1>>(launch);
    case 3:
        return launchForOutputDepth<ByteSampler<3, 3>>(launch);
    default:
        return launch.job.output.channels == 3 ? launchForOutputDepth<ByteSampler<4, 3>>(launch)
                                               : launchForOutputDepth<ByteSampler<4, 4>>(launch);
    }
}

} // namespace cv::warpcv::detail
