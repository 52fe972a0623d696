// SPDX-License-Identifier: Apache-2.0
// Copies a blob to a list of patches, with a block for each.
#include "device/core/array.cuh"
#include "device/core/dependent_launch.cuh"
#include "device/core/threads.cuh"
#include "inference/patches/patches_launch.hpp"
#include "runtime/launch.cuh"
#include "runtime/visit_sizes.hpp"

namespace cv::warpcv::detail {
namespace {

using namespace device;

constexpr int kPatchThreads = 128;

struct UnitsJob {
    PatchesJob patches;
    unsigned unitsInPatchRow, unitsInBlobRow;
};

template <class Unit>
__global__ void __launch_bounds__(kPatchThreads)
    patchesKernel(const __grid_constant__ UnitsJob units)
{
    const PatchesJob& job = units.patches;
    const unsigned side = job.patchSize;
    const unsigned merge = job.mergeSize;
    const unsigned inFrame = job.cols / side * (job.rows / side);
    const unsigned time = blockIdx.x / inFrame;
    const unsigned square = blockIdx.x % inFrame / (merge * merge);
    const unsigned inSquare = blockIdx.x % (merge * merge);
    const unsigned squaresAcross = job.cols / side / merge;
    const unsigned left =
        (square % squaresAcross * merge + inSquare % merge) * units.unitsInPatchRow;
    const unsigned top = (square / squaresAcross * merge + inSquare / merge) * side;
    const unsigned inPlane = units.unitsInPatchRow * side;
    const unsigned inPatch = inPlane * job.temporalSize * job.channels;
    waitForPreviousKernel();
#pragma unroll 4
    for (unsigned i = threadIdx.x; i < inPatch; i += kPatchThreads) {
        const unsigned plane = i / inPlane;
        const unsigned frame =
            job.isVideo ? min(time * job.temporalSize + plane % job.temporalSize, job.frames - 1U)
                        : time;
        const size_t row = (size_t{frame} * job.channels + plane / job.temporalSize) * job.rows +
                           top + i % inPlane / units.unitsInPatchRow;
        storeAt(
            job.patches, size_t{blockIdx.x} * inPatch + i,
            loadAt<Unit>(job.blob, row * units.unitsInBlobRow + left + i % units.unitsInPatchRow));
    }
}

} // namespace

cudaError_t launchPatches(const PatchesJob& job, int elementBytes, cudaStream_t stream)
{
    const uintptr_t alignment =
        reinterpret_cast<uintptr_t>(job.blob) | reinterpret_cast<uintptr_t>(job.patches);
    const int unit = accessWidth(job.patchSize * elementBytes | static_cast<int>(alignment % 16));
    const UnitsJob units{job, static_cast<unsigned>(job.patchSize * elementBytes / unit),
                         static_cast<unsigned>(job.cols * elementBytes / unit)};
    return visitConstant<2, 4, 8, 16>(unit, [&](auto size) {
        return launch<patchesKernel<Word<size()>>>({dim3(job.count), dim3(kPatchThreads), 0},
                                                   stream, units);
    });
}

} // namespace cv::warpcv::detail
