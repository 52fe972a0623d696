// SPDX-License-Identifier: Apache-2.0
// Finds local maxima. A thread compares kPeakRows cells of a column in registers, and reads the
// neighbouring columns only for the cells that are vertical maxima.
#include "device/collective/list.cuh"
#include "device/core/dependent_launch.cuh"
#include "ranking/ranking_launch.hpp"
#include "runtime/launch.cuh"

namespace cv::warpcv::detail {
namespace {

using namespace device;

constexpr int kPeakRows = 16;
constexpr int kPeakThreads = 128;

struct PeakJob {
    PeakSearch search;
    List found;
};

/// Floats are compared by their bits as ints, which is valid if at least one of the two is
/// positive.
template <PeakRule Rule>
__device__ __forceinline__ bool beats(int value, int neighbour, bool neighbourIsEarlier)
{
    const bool strictly =
        Rule == PeakRule::Strict || (Rule == PeakRule::Cross && neighbourIsEarlier);
    return strictly ? value > neighbour : value >= neighbour;
}

__device__ __forceinline__ int cellAt(const Image& cells, int x, int y)
{
    return within(x, cells.cols) && within(y, cells.rows) ? loadAt<int>(cells.row(y), x) : 0;
}

template <PeakRule Rule>
__device__ __forceinline__ bool beatsBothSides(const PeakSearch& search, int x, int y)
{
    const Image& cells = search.cells;
    const int value = cellAt(cells, x, y);
    constexpr int kRadius = Rule == PeakRule::Cross ? 0 : 1;
    int left = INT_MIN;
    int right = INT_MIN;
#pragma unroll
    for (int dy = -kRadius; dy <= kRadius; ++dy) {
        left = max(left, cellAt(cells, x - 1, y + dy));
        right = max(right, cellAt(cells, x + 1, y + dy));
    }
    if (!beats<Rule>(value, left, true) || !beats<Rule>(value, right, false))
        return false;
    return Rule != PeakRule::Corner ||
           (value <= __float_as_int(INFINITY) && min(x, y) > 0 && x < cells.cols - 1 &&
            y < cells.rows - 1 &&
            (search.mask.data == nullptr || loadAt<uint8_t>(search.mask.row(y), x) != 0));
}

template <PeakRule Rule>
__global__ void __launch_bounds__(kPeakThreads) peakKernel(const __grid_constant__ PeakJob job)
{
    const PeakSearch& search = job.search;
    const int x = static_cast<int>(blockIdx.x) * kPeakThreads + threadX();
    const int top = static_cast<int>(tileY()) * kPeakRows;
    waitForPreviousKernel();
    Array<int, kPeakRows + 2> column;
#pragma unroll
    for (int i = 0; i < kPeakRows + 2; ++i)
        column[i] = cellAt(search.cells, x, top + i - 1);
    int threshold = search.threshold;
    if (Rule == PeakRule::Corner)
        threshold =
            __float_as_int(static_cast<float>(load<float>(search.strongest) * search.share));
    threshold = max(threshold, 0);

    uint32_t peaks = 0;
#pragma unroll
    for (int i = 0; i < kPeakRows; ++i) {
        const int value = column[i + 1];
        if (value > threshold && beats<Rule>(value, column[i], true) &&
            beats<Rule>(value, column[i + 2], false))
            peaks |= 1U << i;
    }
    forEachBit(peaks, [&](int i) {
        if (!beatsBothSides<Rule>(search, x, top + i))
            peaks &= ~(1U << i);
    });
    appendEach(job.found, peaks, [&](int i) {
        const unsigned cell = static_cast<unsigned>(top + i) * search.cells.cols + x;
        return keyOf(cellAt(search.cells, x, top + i), Rule == PeakRule::Corner ? cell : ~cell);
    });
}

} // namespace

cudaError_t launchFindPeaks(const PeakSearch& search, const List& found, cudaStream_t stream)
{
    const LaunchShape shape{
        gridOf(divideUp(search.cells.cols, kPeakThreads), divideUp(search.cells.rows, kPeakRows)),
        dim3(kPeakThreads), 0};
    const PeakJob job{search, found};
    switch (search.rule) {
    case PeakRule::Cross:
        return launch<peakKernel<PeakRule::Cross>>(shape, stream, job);
    case PeakRule::Strict:
        return launch<peakKernel<PeakRule::Strict>>(shape, stream, job);
    default:
        return launch<peakKernel<PeakRule::Corner>>(shape, stream, job);
    }
}

} // namespace cv::warpcv::detail
