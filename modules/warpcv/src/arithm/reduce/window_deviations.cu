// SPDX-License-Identifier: Apache-2.0
// rectStdDev: the standard deviation of a window at each position, from two integral images.
#include "arithm/reduce/reductions_launch.hpp"
#include "device/core/dependent_launch.cuh"
#include "device/core/memory.cuh"
#include "device/core/threads.cuh"
#include "runtime/launch.cuh"

#include <cmath>

namespace cv::warpcv::detail {
namespace {

using namespace device;

constexpr int kThreads = 256;

/// The window's two edges along one axis, clamped to an integral image of that length.
struct Edges {
    int first, second;

    __device__ Edges(int position, int offset, int extent, int length)
        : first(cut(int64_t{position} + offset, length)),
          second(cut(int64_t{position} + offset + extent, length))
    {
    }

private:
    __device__ static int cut(int64_t edge, int length)
    {
        return edge < 0 ? 0 : edge >= length ? length - 1 : static_cast<int>(edge);
    }
};

template <class T>
__device__ T windowSum(const Plane& integral, Edges across, Edges down)
{
    const auto inRow = [&](int y) {
        return load<T>(integral.row(y) + across.second * sizeof(T)) -
               load<T>(integral.row(y) + across.first * sizeof(T));
    };
    return inRow(down.second) - inRow(down.first);
}

__global__ void __launch_bounds__(kThreads) windowKernel(const __grid_constant__ WindowLaunch job)
{
    const int x = static_cast<int>(blockIdx.x) * blockWidth() + threadX();
    const int y = static_cast<int>(tileY()) * blockHeight() + threadY();
    const Edges across(x, job.left, job.width, job.sums.cols);
    const Edges down(y, job.top, job.height, job.sums.rows);
    waitForPreviousKernel();
    if (x >= job.sums.cols || y >= job.sums.rows)
        return;
    const double area =
        static_cast<double>(across.second - across.first) * (down.second - down.first);
    // The sum is taken modulo 2^32, so an integral that has wrapped is still usable. It is read as
    // unsigned only if the window is so large that a sum of bytes could set the sign bit.
    const auto bits = windowSum<uint32_t>(job.sums, across, down);
    const double sum =
        255 * area > INT32_MAX ? static_cast<double>(bits) : static_cast<int32_t>(bits);
    const double spread = windowSum<double>(job.squareSums, across, down) * area - sum * sum;
    const float deviation =
        spread > 0 ? sqrtf(static_cast<float>(spread)) / static_cast<float>(area) : 0.F;
    store(job.deviations.row(y) + x * sizeof(float), deviation);
}

} // namespace

cudaError_t launchWindowDeviations(const WindowLaunch& launch)
{
    return detail::launch<windowKernel>(shapeForRuns(launch.sums.cols, launch.sums.rows, kThreads),
                                        launch.stream, launch);
}

} // namespace cv::warpcv::detail
