// SPDX-License-Identifier: Apache-2.0
// The kernel for whole images, and its launchers. It runs a Tile class over a batch whose images
// are described in the kernel's argument.
#pragma once

#include "inference/blob/blob_launch.hpp"
#include "inference/blob/kernels/two_tap_resize.cuh"
#include "runtime/launch.cuh"

#include <algorithm>

namespace cv::warpcv::detail {

template <class Source, int Capacity, class LastStepOp>
struct BlobBatch {
    device::ResampleJob job;
    Source sources[Capacity];
    LastStepOp lastStep;
};

template <class Tile, int Capacity, class LastStepOp>
__global__ void __launch_bounds__(device::kMaxResampleThreads, Tile::minBlocks())
    blobKernel(const __grid_constant__ BlobBatch<typename Tile::Source, Capacity, LastStepOp> batch)
{
    const unsigned image = Capacity == 1 ? 0 : blockIdx.z;
    Tile(batch.job, batch.sources[image], batch.lastStep).run(image);
}

template <class Source, class LastStepOp>
constexpr int batchCapacity()
{
    if (!std::is_same_v<LastStepOp, device::NoLastStep>)
        return kImagesPerLaunchWithLastStep;
    return std::is_same_v<Source, device::PlanarSource> ? kPlanarImagesPerLaunch : kImagesPerLaunch;
}

template <class Tile, class LastStepOp = device::NoLastStep,
          int Capacity = batchCapacity<typename Tile::Source, LastStepOp>()>
cudaError_t launchBatch(const BlobLaunch& request, const LastStepOp& lastStep = {})
{
    BlobBatch<typename Tile::Source, Capacity, LastStepOp> batch{request.job, {}, lastStep};
    std::copy_n(request.sources, request.count, batch.sources);
    return detail::launch<blobKernel<Tile, Capacity, LastStepOp>>(request.shape, request.stream,
                                                                  batch);
}

/// The driver copies the whole argument at each launch, so a single image gets a small one.
template <class Sampler, int OutputDepth, bool Staged>
cudaError_t launchTiles(const BlobLaunch& request)
{
    using Tile = device::ResampleTile<Sampler, OutputDepth, Staged, device::NoLastStep>;
    return request.count == 1 ? launchBatch<Tile, device::NoLastStep, 1>(request)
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

/// Uses a specialised kernel for 32F and 16F outputs, which most networks take.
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
