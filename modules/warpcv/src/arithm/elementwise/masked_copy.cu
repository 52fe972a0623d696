// SPDX-License-Identifier: Apache-2.0
// A masked copy in which a thread takes one unit of a pixel in a few rows. It reads and writes only
// what is selected, and has no partly selected runs to take apart.
#include "arithm/elementwise/elementwise_launch.hpp"
#include "device/core/array.cuh"
#include "device/core/dependent_launch.cuh"
#include "device/core/threads.cuh"
#include "runtime/launch.cuh"
#include "runtime/visit_sizes.hpp"

namespace cv::warpcv::detail {
namespace {

using namespace device;

constexpr int kCopyThreads = 256;
constexpr int kCopyRows = 4;

struct MaskedCopyJob {
    Image src; ///< Its width counts units.
    Plane dst, mask;
    unsigned unitsPerPixel;
};

template <class Unit>
__global__ void __launch_bounds__(kCopyThreads)
    maskedCopyKernel(const __grid_constant__ MaskedCopyJob job)
{
    const unsigned x = blockIdx.x * blockDim.x + threadIdx.x;
    const int top = (static_cast<int>(tileY()) * blockHeight() + threadY()) * kCopyRows;
    const unsigned pixel = job.unitsPerPixel == 1 ? x : x / job.unitsPerPixel;
    waitForPreviousKernel();
    if (x >= static_cast<unsigned>(job.src.cols))
        return;
    uint8_t selected[kCopyRows];
    Unit units[kCopyRows] = {};
#pragma unroll
    for (int i = 0; i < kCopyRows; ++i)
        selected[i] = top + i < job.src.rows ? load<uint8_t>(job.mask.row(top + i) + pixel) : 0;
#pragma unroll
    for (int i = 0; i < kCopyRows; ++i) {
        if (selected[i] != 0)
            units[i] = loadAt<Unit>(job.src.row(top + i), x);
    }
#pragma unroll
    for (int i = 0; i < kCopyRows; ++i) {
        if (selected[i] != 0)
            storeAt(job.dst.row(top + i), x, units[i]);
    }
}

} // namespace

int maskedCopyUnit(const ElementLaunch& bytes)
{
    return accessWidth(static_cast<int>((bytes.first.alignment() | bytes.out.alignment()) % 16) |
                       bytes.mask.group);
}

cudaError_t launchMaskedCopy(const ElementLaunch& bytes)
{
    const int unit = maskedCopyUnit(bytes);
    const MaskedCopyJob job{{bytes.first, bytes.count / unit, bytes.rows},
                            bytes.out,
                            bytes.mask,
                            static_cast<unsigned>(bytes.mask.group / unit)};
    const LaunchShape shape =
        shapeForRuns(job.src.cols, divideUp(bytes.rows, kCopyRows), kCopyThreads);
    return visitConstant<1, 2, 4, 8, 16>(unit, [&](auto size) {
        return launch<maskedCopyKernel<Word<size()>>>(shape, bytes.stream, job);
    });
}

} // namespace cv::warpcv::detail
