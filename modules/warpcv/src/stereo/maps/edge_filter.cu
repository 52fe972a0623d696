// SPDX-License-Identifier: Apache-2.0
// The joint bilateral filter of Q. Yang, L. Wang and N. Ahuja, "A constant-space belief propagation
// algorithm for stereo matching", 2010.
#include "device/core/depths.cuh"
#include "runtime/launch_pixels.cuh"
#include "stereo/maps/maps_launch.hpp"

namespace cv::warpcv::detail {
namespace {

using namespace device;

/// A pixel's own disparity, and then its neighbours'.
using Options = Array<int, 5>;

/// A thread has two pixels side by side, one of which it only copies.
template <class T>
struct EdgeFilter : EdgeFilterJob {
    __device__ void operator()(int pair, int y, int /*layer*/) const
    {
        const int x = 2 * pair + (y + colour) % 2;
        const int other = x ^ 1;
        if (other < cols)
            storeAt(result.row(y), other, static_cast<T>(at(other, y)));
        if (x < cols)
            storeAt(result.row(y), x, static_cast<T>(filtered(x, y)));
    }

    __device__ int at(int x, int y) const { return loadAt<T>(source.row(y), x); }

    __device__ int filtered(int x, int y) const
    {
        if (x == 0 || y == 0 || x == cols - 1 || y == rows - 1)
            return at(x, y);
        const Options options{at(x, y), at(x, y - 1), at(x - 1, y), at(x, y + 1), at(x + 1, y)};
        int largestStep = 0;
#pragma unroll
        for (const int option : options.items)
            largestStep = max(largestStep, abs(option - options[0]));
        return largestStep < edgeStep ? options[0] : cheapest(x, y, options);
    }

    __device__ Array<int, 3> colourAt(int x, int y) const
    {
        const uint8_t* pixel = image.row(y) + size_t{1} * x * channels;
        if (channels == 1)
            return {load<uint8_t>(pixel), 0, 0};
        return {load<uint8_t>(pixel), load<uint8_t>(pixel + 1), load<uint8_t>(pixel + 2)};
    }

    __device__ int cheapest(int x, int y, const Options& options) const
    {
        const Array<int, 3> own = colourAt(x, y);
        Array<float, 5> costs{};
        for (int row = max(y - radius, 0); row <= min(y + radius, rows - 1); ++row) {
#pragma unroll 4
            for (int column = max(x - radius, 0); column <= min(x + radius, cols - 1); ++column) {
                const Array<int, 3> seen = colourAt(column, row);
                const int difference =
                    max(max(abs(seen[0] - own[0]), abs(seen[1] - own[1])), abs(seen[2] - own[2]));
                const float squared =
                    wholeToFloat((row - y) * (row - y) + (column - x) * (column - x));
                const float weight = quickExp2(fmaf(wholeToFloat(difference * difference),
                                                    perColour, sqrtf(squared) * perDistance));
                const int value = at(column, row);
#pragma unroll
                for (int i = 0; i < 5; ++i)
                    costs[i] = fmaf(wholeToFloat(min(abs(value - options[i]), mostStep)), weight,
                                    costs[i]);
            }
        }
        int best = options[0];
#pragma unroll
        for (int i = 1; i < 5; ++i) {
            best = costs[i] < costs[0] ? options[i] : best;
            costs[0] = fminf(costs[0], costs[i]);
        }
        return best;
    }
};

} // namespace

cudaError_t launchEdgeFilter(const EdgeFilterJob& job, cudaStream_t stream)
{
    return visitDepths<uint8_t, int16_t>(job.source.depth, [&](auto element) {
        return launchForPixels(EdgeFilter<decltype(element)>{job}, divideUp(job.cols, 2), job.rows,
                               1, stream);
    });
}

} // namespace cv::warpcv::detail
