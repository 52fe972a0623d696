// SPDX-License-Identifier: Apache-2.0
// The kernels that take any format: for whole images, for boxes and for matrices.
#pragma once

#include "blob/kernels.cuh"
#include "device/filter_tile.cuh"
#include "device/warp_tile.cuh"

namespace cv::warpcv::device {

/// A user's step may need any number of registers.
template <class Step>
constexpr int blocksUnlessStep(int blocks)
{
    return std::is_same_v<Step, NoStep> ? blocks : 1;
}

/// One thread calls `makeCut`. In shared memory the cut takes no registers.
template <bool TwoByteTaps, class Step, class MakeCut>
__device__ __forceinline__ void filterCut(const ResampleJob& job, const PlanarSource& source,
                                          const Outside& outside, const Step& step, MakeCut makeCut)
{
    __shared__ FilterTables tables;
    __shared__ Cut cut;
    if (threadInBlock() == 0)
        cut = makeCut();
    __syncthreads();
    const FilterTile<TwoByteTaps> tile(job, source, cut, outside, tables);
    tile.tabulate();
    __syncthreads();
    waitForPreviousKernel();
    tile.write(step);
}

/// FilterTile as a tile of blobKernel.
template <class Step>
class WholeImageTile {
public:
    using Source = PlanarSource;

    static constexpr int minBlocks() { return blocksUnlessStep<Step>(3); }

    __device__ WholeImageTile(const ResampleJob& job, const Source& source, const Step& step)
        : job_(job), source_(source), step_(step)
    {
    }

    __device__ void run(unsigned /*image*/) const
    {
        filterCut<false>(job_, source_, {Border::Replicate, {}}, step_, [&image = source_] {
            const Placement place{image.left,   image.top,    image.width,
                                  image.height, image.scaleX, image.scaleY};
            return Cut{0, 0, {image.cols, image.rows}, place};
        });
    }

private:
    const ResampleJob& job_;
    const Source& source_;
    const Step& step_;
};

/// The block's region, from the launch's argument or from device memory.
class RegionSlot {
public:
    __device__ explicit RegionSlot(const RegionJob& job)
        : job_(job), slot_(job.firstSlot + static_cast<int>(blockIdx.z))
    {
    }

    /// Beyond the count they are NaN, which no valid region has.
    template <int Most>
    __device__ Array<double, Most> numbers() const
    {
        const RegionList& list = job_.list;
        const bool used = list.count == nullptr || slot_ < load<int>(list.count);
        Array<double, Most> numbers{};
#pragma unroll
        for (int i = 0; i < Most; ++i) {
            if (i >= job_.numbersPerRegion)
                break;
            if (list.data == nullptr)
                numbers[i] = job_.numbers[blockIdx.z * job_.numbersPerRegion + i];
            else
                numbers[i] =
                    used ? load<float>(list.data + slot_ * list.step + i * sizeof(float)) : NAN;
        }
        return numbers;
    }

    __device__ Extent image() const
    {
        return {job_.source.cols, job_.source.rows};
    }

    /// For one thread of each block.
    template <class Region>
    __device__ void report(const Region& region) const
    {
        if (job_.list.transforms != nullptr && blockIdx.x == 0)
            storeWords<BlobTransform, sizeof(float)>(
                job_.list.transforms + slot_ * sizeof(BlobTransform),
                transformOf(region, image(), job_.fitting.canvas));
    }

private:
    const RegionJob& job_;
    int slot_;
};

template <class Step>
struct RegionBatch {
    RegionJob job;
    Step step;
};

constexpr int kGeneralThreads = kGeneralTileSide * kGeneralBlockRows;

template <bool TwoByteTaps, class Step>
__global__ void __launch_bounds__(kGeneralThreads, blocksUnlessStep<Step>(TwoByteTaps ? 4 : 2))
    boxKernel(const __grid_constant__ RegionBatch<Step> batch)
{
    const RegionJob& job = batch.job;
    waitForPreviousKernel();
    filterCut<TwoByteTaps>(job.resample, job.source, job.outside, batch.step, [&] {
        const RegionSlot slot(job);
        const Cut cut = cutOf(slot.numbers<4>().items, slot.image(), job.fitting);
        slot.report(cut);
        return cut;
    });
}

template <class Step>
__global__ void __launch_bounds__(kGeneralThreads, blocksUnlessStep<Step>(3))
    matrixKernel(const __grid_constant__ RegionBatch<Step> batch)
{
    __shared__ WarpPositions positions;
    const RegionJob& job = batch.job;
    const TileCorner corner(job.resample.output, kGeneralTileSide, kGeneralTileSide);
    waitForPreviousKernel();
    bool valid = true;
    if (threadInBlock() < WarpPositions::kThreads) {
        const RegionSlot slot(job);
        const Warp warp = warpOf(slot.numbers<9>().items, job.numbersPerRegion, job.mapsToImage);
        valid = warp.isValid();
        positions.tabulate(warp.toImage, corner, slot.image(), job.fitting.canvas);
        if (threadInBlock() == 0)
            slot.report(warp);
    }
    valid = __syncthreads_and(valid) != 0;
    const bool affine = job.numbersPerRegion == 6;
    const bool nearest = job.resample.interpolation == Interpolation::Nearest;
    const WarpSampler sample(job.resample, job.source, job.outside);
    writeGeneralTile(job.resample.output, batch.step, corner, [&](int row) {
        return valid ? sample(positions.at(0, row, affine, nearest),
                              positions.at(1, row, affine, nearest))
                     : Resized{{}, true};
    });
}

} // namespace cv::warpcv::device

namespace cv::warpcv::detail {

template <class Step>
cudaError_t launchRegions(const RegionLaunch& request, const Step& step)
{
    const device::RegionBatch<Step> batch{request.job, step};
    if (request.job.numbersPerRegion != 4)
        return detail::launch<device::matrixKernel<Step>>(request.shape, request.stream, batch);
    return device::needsOnlyTwoByteTaps(request.job.resample)
               ? detail::launch<device::boxKernel<true, Step>>(request.shape, request.stream, batch)
               : detail::launch<device::boxKernel<false, Step>>(request.shape, request.stream,
                                                                batch);
}

} // namespace cv::warpcv::detail
