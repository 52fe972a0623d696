// SPDX-License-Identifier: Apache-2.0
// The kernels for whole images: a tile's skeleton over a batch that travels in the argument.
#pragma once

#include "blob/kernels.hpp"
#include "device/resample.cuh"
#include "runtime/launch.cuh"

#include <algorithm>

namespace cv::warpcv::detail {

template <class Source, int Capacity, class Step>
struct BlobBatch {
    device::ResampleJob job;
    Source sources[Capacity];
    Step step;
};

template <class Tile, int Capacity, class Step>
__global__ void __launch_bounds__(device::kMaxResampleThreads, Tile::minBlocks())
    blobKernel(const __grid_constant__ BlobBatch<typename Tile::Source, Capacity, Step> batch)
{
    const unsigned image = Capacity == 1 ? 0 : blockIdx.z;
    Tile(batch.job, batch.sources[image], batch.step).run(image);
}

template <class Source, class Step>
constexpr int batchCapacity()
{
    if (!std::is_same_v<Step, device::NoStep>)
        return kImagesPerLaunchWithStep;
    return std::is_same_v<Source, device::PlanarSource> ? kPlanarImagesPerLaunch : kImagesPerLaunch;
}

template <class Tile, class Step = device::NoStep,
          int Capacity = batchCapacity<typename Tile::Source, Step>()>
cudaError_t launchBatch(const BlobLaunch& request, const Step& step = {})
{
    BlobBatch<typename Tile::Source, Capacity, Step> batch{request.job, {}, step};
    std::copy_n(request.sources, request.count, batch.sources);
    return detail::launch<blobKernel<Tile, Capacity, Step>>(request.shape, request.stream, batch);
}

/// The driver copies the whole argument at each launch, so a single image gets a small one.
template <class Sampler, int OutputDepth, bool Staged>
cudaError_t launchTiles(const BlobLaunch& request)
{
    using Tile = device::ResampleTile<Sampler, OutputDepth, Staged, device::NoStep>;
    return request.count == 1 ? launchBatch<Tile, device::NoStep, 1>(request)
                              : launchBatch<Tile>(request);
}

template <class Sampler, int OutputDepth>
cudaError_t launchBlob(const BlobLaunch& request)
{
    if constexpr (std::is_same_v<typename Sampler::Source, device::ResampleSource>) {
        if (request.staged)
            return launchTiles<Sampler, OutputDepth, true>(request);
    }
    return launchTiles<Sampler, OutputDepth, false>(request);
}

/// Gives the element types that most networks take a kernel of their own.
template <class Sampler>
cudaError_t launchForOutputDepth(const BlobLaunch& request)
{
    switch (request.job.output.depth) {
    case DEPTH_32F:
        return launchBlob<Sampler, DEPTH_32F>(request);
    case DEPTH_16F:
        return launchBlob<Sampler, DEPTH_16F>(request);
    default:
        return launchBlob<Sampler, device::kAnyDepth>(request);
    }
}

} // namespace cv::warpcv::detail
