// SPDX-License-Identifier: Apache-2.0
// Launches a kernel over a batch, passing the images and their parameters in its argument.
#pragma once

#include "runtime/launch.cuh"
#include "training/batch/batch_launch.hpp"
#include "training/batch/batch_runs.cuh"

namespace cv::warpcv::detail {

/// A Tile defines Settings, which the whole batch shares; Params, which each image has; and
/// kBlocks, the resident blocks wanted on each SM.
template <class Tile, int Capacity>
using BatchJobOf = device::BatchJob<typename Tile::Settings, typename Tile::Params, Capacity>;

template <class Tile, int Capacity>
__global__ void __launch_bounds__(device::kBatchTileThreads,
                                  device::residentBlocks(Tile::kBlocks, device::kBatchTileThreads))
    batchKernel(const __grid_constant__ BatchJobOf<Tile, Capacity> job)
{
    Tile::run(job);
}

template <class Tile>
constexpr int kTileCapacity = sizeof(BatchJobOf<Tile, 64>) <= kMaxArgumentBytes ? 64 : 48;

struct BatchTiling {
    int elements, rows; ///< The size of a tile.
    dim3 block;
    size_t sharedBytes;
};

/// Makes one launch for every `Capacity` images.
template <class Tile, int Capacity = kTileCapacity<Tile>>
cudaError_t launchBatchTiles(const BatchLaunch& batch, const BatchTiling& tiling,
                             const typename Tile::Settings& settings,
                             const typename Tile::Params* params)
{
    const unsigned across = divideUp(batch.cols() * batch.layout.channels, tiling.elements);
    const unsigned tiles = tileCount(across, divideUp(batch.rows(), tiling.rows));
    BatchJobOf<Tile, Capacity> job{batch.layout, across, 0, settings, {}, {}};
    cudaError_t status = cudaSuccess;
    for (; job.firstImage < batch.images.size() && status == cudaSuccess;
         job.firstImage += Capacity) {
        const unsigned count = std::min<size_t>(batch.images.size() - job.firstImage, Capacity);
        std::copy_n(batch.images.data() + job.firstImage, count, job.images);
        std::copy_n(params + job.firstImage, count, job.paramsOfImages);
        status = detail::launch<batchKernel<Tile, Capacity>>(
            {dim3(tiles, batch.layout.planes, count), tiling.block, tiling.sharedBytes},
            batch.stream, job);
    }
    return status;
}

/// Launches a Tile that also defines Runs, a BatchRuns. A single image gets a smaller argument.
template <class Tile>
cudaError_t launchBatchRuns(const BatchLaunch& batch, const typename Tile::Settings& settings,
                            const typename Tile::Params* params, size_t sharedBytes = 0)
{
    using Runs = typename Tile::Runs;
    const dim3 block = shapeForRuns(divideUp(batch.cols() * batch.layout.channels, Runs::kLength),
                                    batch.rows(), device::kBatchTileThreads)
                           .block;
    const BatchTiling tiling{static_cast<int>(block.x) * Runs::kLength,
                             static_cast<int>(block.y) * Runs::kRows, block, sharedBytes};
    return batch.images.size() == 1 ? launchBatchTiles<Tile, 1>(batch, tiling, settings, params)
                                    : launchBatchTiles<Tile>(batch, tiling, settings, params);
}

} // namespace cv::warpcv::detail
