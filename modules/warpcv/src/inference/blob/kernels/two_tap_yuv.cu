// SPDX-License-Identifier: Apache-2.0
#include "inference/blob/kernels/launch_two_tap.cuh"
#include "inference/blob/kernels/p010_sampler.cuh"
#include "inference/blob/kernels/yuv_sampler.cuh"

#include <algorithm>
#include <cmath>

namespace cv::warpcv::detail {
namespace {

bool hasAlignedPairs(const device::PlanarSource& source)
{
    const device::ChromaPlanes& chroma = source.chroma;
    return (reinterpret_cast<uintptr_t>(chroma.first()) | chroma.step) % 2 == 0;
}

/// Whether every output column has a single tap, as at an odd integer ratio such as 1920 to 640.
bool hasLoneTaps(const BlobLaunch& launch)
{
    return launch.job.format.nearest || std::all_of(launch.sources, launch.sources + launch.count,
                                                    [](const device::PlanarSource& source) {
                                                        return std::fmod(source.scaleX, 2) == 1;
                                                    });
}

} // namespace

cudaError_t launchYuvBlob(const BlobLaunch& launch)
{
    using device::kAnyDepth;
    using device::YuvSampler;
    const device::YuvFormat& yuv = launch.job.format.yuv;
    if (yuv.chromaBytes == 2 &&
        std::all_of(launch.sources, launch.sources + launch.count, hasAlignedPairs))
        return hasLoneTaps(launch) ? launchForOutputDepth<YuvSampler<true, 1>>(launch)
                                   : launchForOutputDepth<YuvSampler<true>>(launch);
    return launchBlob<YuvSampler<false>, kAnyDepth>(launch);
}

cudaError_t launchP010Blob(const BlobLaunch& launch)
{
    return launchBlob<device::P010Sampler, device::kAnyDepth>(launch);
}

} // namespace cv::warpcv::detail
