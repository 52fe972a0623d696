// SPDX-License-Identifier: Apache-2.0
// The kernels that take any format: for whole images, for boxes and for matrices.
#pragma once

#include "inference/blob/kernels/byte_box.cuh"
#include "inference/blob/kernels/byte_warp.cuh"
#include "inference/blob/kernels/general_resize.cuh"
#include "inference/blob/kernels/launch_two_tap.cuh"
#include "inference/blob/kernels/region_warp.cuh"

namespace cv::warpcv::device {

/// The minimum blocks per SM for __launch_bounds__. A user's last step may need any number of
/// registers, so it gets no limit.
template <class LastStepOp>
constexpr int blocksUnlessLastStep(int blocks)
{
    return std::is_same_v<LastStepOp, NoLastStep> ? blocks : 1;
}

template <bool TwoByteTaps, class LastStepOp>
constexpr int kBlocksForCuts = blocksUnlessLastStep<LastStepOp>(TwoByteTaps
                                                                    ? kByteBoxBlocksPerProcessor
                                                                    : kGeneralBlocksPerProcessor);

/// Resizes the block's tile of a cut. One thread calls `makeCut`.
template <bool TwoByteTaps, class LastStepOp, class MakeCut>
__device__ __forceinline__ void resizeCut(const ResampleJob& job, const PlanarSource& source,
                                          const Outside& outside, const LastStepOp& lastStep,
                                          MakeCut makeCut)
{
    if constexpr (TwoByteTaps) {
        __shared__ ByteBoxTables tables;
        if (threadX() == 0)
            tables.cut = makeCut();
        __syncthreads();
        ByteBox<LastStepOp>(job, source, outside, lastStep, tables).run();
    } else {
        __shared__ GeneralTables tables;
        if (threadX() == 0)
            tables.plan.set(job, source, makeCut());
        __syncthreads();
        GeneralResize<LastStepOp>(job, source, outside, lastStep, tables).run();
    }
}

/// Adapts resizeCut to the Tile interface of blobKernel.
template <bool TwoByteTaps, class LastStepOp>
class WholeImageTile {
public:
    using Source = PlanarSource;

    static constexpr int minBlocks() { return kBlocksForCuts<TwoByteTaps, LastStepOp>; }

    __device__ WholeImageTile(const ResampleJob& job, const Source& source,
                              const LastStepOp& lastStep)
        : job_(job), source_(source), lastStep_(lastStep)
    {
    }

    __device__ void run(unsigned /*image*/) const
    {
        resizeCut<TwoByteTaps>(job_, source_, {Border::Replicate, {}}, lastStep_,
                               [&image = source_] {
                                   const Placement place{image.left,   image.top,    image.width,
                                                         image.height, image.scaleX, image.scaleY};
                                   return Cut{0, 0, {image.cols, image.rows}, place};
                               });
    }

private:
    const ResampleJob& job_;
    const Source& source_;
    const LastStepOp& lastStep_;
};

/// The block's region, from the launch's argument or from device memory.
class RegionSlot {
public:
    __device__ explicit RegionSlot(const RegionJob& job)
        : job_(job), slot_(job.firstSlot + static_cast<int>(blockIdx.z))
    {
    }

    /// The region's numbers. For a slot beyond the list's count they are NaN, which makes the
    /// region invalid.
    template <int MaxCount>
    __device__ Array<double, MaxCount> numbers() const
    {
        const RegionList& list = job_.list;
        const bool used = list.count == nullptr || slot_ < load<int>(list.count);
        Array<double, MaxCount> numbers{};
#pragma unroll
        for (int i = 0; i < MaxCount; ++i) {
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

    /// Stores the region's transform, if the caller asked for it. One thread of each block calls
    /// this.
    template <class Region>
    __device__ void report(const Region& region) const
    {
        if (job_.list.transforms != nullptr && blockIdx.x == 0)
            storeAligned<BlobTransform, sizeof(float)>(
                job_.list.transforms + slot_ * sizeof(BlobTransform),
                transformOf(region, image(), job_.fitting.canvas));
    }

private:
    const RegionJob& job_;
    int slot_;
};

template <class LastStepOp>
struct RegionBatch {
    RegionJob job;
    LastStepOp lastStep;
};

template <bool TwoByteTaps, class LastStepOp>
__global__ void __launch_bounds__(kGeneralThreads, (kBlocksForCuts<TwoByteTaps, LastStepOp>))
    boxKernel(const __grid_constant__ RegionBatch<LastStepOp> batch)
{
    const RegionJob& job = batch.job;
    waitForPreviousKernel();
    resizeCut<TwoByteTaps>(job.resample, job.source, job.outside, batch.lastStep, [&] {
        const RegionSlot slot(job);
        const Cut cut = cutOf(slot.numbers<4>().items, slot.image(), job.fitting);
        slot.report(cut);
        return cut;
    });
}

template <class LastStepOp>
__global__ void __launch_bounds__(kGeneralThreads, blocksUnlessLastStep<LastStepOp>(3))
    matrixKernel(const __grid_constant__ RegionBatch<LastStepOp> batch)
{
    __shared__ WarpPositions positions;
    const RegionJob& job = batch.job;
    const TileCorner corner(job.resample.output, kMatrixTileSide, kMatrixTileSide);
    waitForPreviousKernel();
    const bool affine = job.numbersPerRegion == 6;
    bool valid = true;
    if (threadY() == 0) {
        const RegionSlot slot(job);
        const Warp warp = warpOf(slot.numbers<9>().items, job.numbersPerRegion, job.mapsToImage);
        valid = warp.isValid();
        if (affine)
            positions.tabulateAffine(warp.toImage, corner);
        else
            positions.tabulateProjected(warp.toImage, corner, slot.image(), job.fitting.canvas);
        if (threadX() == 0)
            slot.report(warp);
    }
    valid = __syncthreads_and(valid ? 1 : 0) != 0;
    const bool nearest = job.resample.interpolation == Interpolation::Nearest;
    const auto positionOf = [&](int axis, int row) {
        return positions.at(axis, row, affine, nearest);
    };
    ByteWarpColumn column(job.resample, job.source);
    if (valid && column.sample(corner, positionOf))
        return writeMatrixTile(job.resample.output, batch.lastStep, corner,
                               [&](int /*row*/) { return column.next(); });
    const WarpSampler sample(job.resample, job.source, job.outside);
    writeMatrixTile(job.resample.output, batch.lastStep, corner, [&](int row) {
        if (!valid)
            return Resized{{}, true};
        return sample(positionOf(0, row), positionOf(1, row));
    });
}

} // namespace cv::warpcv::device

namespace cv::warpcv::detail {

template <class LastStepOp>
cudaError_t launchWholeImages(const BlobLaunch& request, const LastStepOp& lastStep)
{
    return device::needsOnlyTwoByteTaps(request.job)
               ? launchBatch<device::WholeImageTile<true, LastStepOp>>(request, lastStep)
               : launchBatch<device::WholeImageTile<false, LastStepOp>>(request, lastStep);
}

template <class LastStepOp>
cudaError_t launchRegions(const RegionLaunch& request, const LastStepOp& lastStep)
{
    const device::RegionBatch<LastStepOp> batch{request.job, lastStep};
    if (request.job.numbersPerRegion != 4)
        return detail::launch<device::matrixKernel<LastStepOp>>(request.shape, request.stream,
                                                                batch);
    if (device::needsOnlyTwoByteTaps(request.job.resample))
        return detail::launch<device::boxKernel<true, LastStepOp>>(request.shape, request.stream,
                                                                   batch);
    return detail::launch<device::boxKernel<false, LastStepOp>>(request.shape, request.stream,
                                                                batch);
}

} // namespace cv::warpcv::detail
