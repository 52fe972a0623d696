// SPDX-License-Identifier: Apache-2.0
// The blob kernel: the resampling skeleton over a batch that travels in the kernel's argument.
#pragma once

#include "blob/kernels.hpp"
#include "device/resample.cuh"
#include "runtime/launch.cuh"

#include <algorithm>

namespace cv::warpcv::detail {

template <int Capacity>
struct BlobBatch {
    device::ResampleJob job;
    device::ResampleSource sources[Capacity];
};

template <class Tile, int Capacity>
__global__ void __launch_bounds__(device::kMaxResampleThreads, Tile::minBlocks())
    blobKernel(const __grid_constant__ BlobBatch<Capacity> batch)
{
    const unsigned image = Capacity == 1 ? 0 : blockIdx.z;
    Tile(batch.job, batch.sources[image]).run(image);
}

template <class Tile, int Capacity>
cudaError_t launchBatch(const BlobLaunch& request)
{
    BlobBatch<Capacity> batch{request.job, {}};
    std::copy_n(request.sources, request.count, batch.sources);
    return detail::launch<blobKernel<Tile, Capacity>>(request.shape, request.stream, batch);
}

/// The driver copies the whole argument at each launch, so a single image gets a small one.
template <class Tile>
cudaError_t launchTiles(const BlobLaunch& request)
{
    return request.count == 1 ? launchBatch<Tile, 1>(request)
                              : launchBatch<Tile, kImagesPerLaunch>(request);
}

template <class Sampler, int OutputDepth>
cudaError_t launchBlob(const BlobLaunch& request)
{
    return request.staged ? launchTiles<device::ResampleTile<Sampler, OutputDepth, true>>(request)
                          : launchTiles<device::ResampleTile<Sampler, OutputDepth, false>>(request);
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
