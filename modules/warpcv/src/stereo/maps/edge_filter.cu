// SPDX-License-Identifier: Apache-2.0
// The joint bilateral filter of Q. Yang, L. Wang and N. Ahuja, "A constant-space belief propagation
// algorithm for stereo matching", 2010. Only the pixels at an edge of the map are filtered. They
// are few and scattered, so a block first lists those of its tile, and then shares them out.
#include "device/core/dependent_launch.cuh"
#include "device/core/depths.cuh"
#include "device/core/threads.cuh"
#include "device/core/warp_size.hpp"
#include "runtime/launch.cuh"
#include "stereo/maps/maps_launch.hpp"

namespace cv::warpcv::detail {
namespace {

using namespace device;

constexpr int kEdgeThreads = 128;
constexpr int kTileColumns = 2 * kWarpLanes;
constexpr int kTileRows = 16;

struct EdgeList {
    int count;
    uint16_t places[kTileRows * kTileColumns / 2];
};

/// A pixel's own disparity, and then its neighbours'.
using Options = Array<int, 5>;

template <class T, int ComparedChannels>
struct EdgeFilter : EdgeFilterJob {
    using Colour = Array<int, ComparedChannels>;

    unsigned tilesAcross;

    __device__ int at(int x, int y) const { return loadAt<T>(source.row(y), x); }
    __device__ void put(int x, int y, int value) const
    {
        storeAt(result.row(y), x, static_cast<T>(value));
    }

    __device__ Options optionsAt(int x, int y) const
    {
        return {at(x, y), at(x, y - 1), at(x - 1, y), at(x, y + 1), at(x + 1, y)};
    }

    __device__ bool isAtEdge(int x, int y) const
    {
        if (x == 0 || y == 0 || x >= cols - 1 || y == rows - 1)
            return false;
        const Options options = optionsAt(x, y);
        int largestStep = 0;
#pragma unroll
        for (const int option : options.items)
            largestStep = max(largestStep, abs(option - options[0]));
        return largestStep >= edgeStep;
    }

    __device__ Colour colourAt(int x, int y) const
    {
        const uint8_t* pixel =
            image.row(y) + size_t{1} * x * (ComparedChannels == 1 ? 1 : channels);
        Colour seen;
#pragma unroll
        for (int c = 0; c < ComparedChannels; ++c)
            seen[c] = load<uint8_t>(pixel + c);
        return seen;
    }

    __device__ float weightOf(const Colour& seen, const Colour& own, int dx, int dy) const
    {
        int difference = 0;
#pragma unroll
        for (int c = 0; c < ComparedChannels; ++c)
            difference = max(difference, abs(seen[c] - own[c]));
        return quickExp2(fmaf(wholeToFloat(difference * difference), perColour,
                              quickRoot(wholeToFloat(dx * dx + dy * dy)) * perDistance));
    }

    __device__ int cheapest(int x, int y) const
    {
        const Options options = optionsAt(x, y);
        const Colour own = colourAt(x, y);
        Array<float, 5> costs{};
        for (int row = max(y - radius, 0); row <= min(y + radius, rows - 1); ++row) {
#pragma unroll 4
            for (int column = max(x - radius, 0); column <= min(x + radius, cols - 1); ++column) {
                const float weight = weightOf(colourAt(column, row), own, column - x, row - y);
                const auto value = static_cast<float>(at(column, row));
#pragma unroll
                for (int i = 0; i < 5; ++i) {
                    const float step = fabsf(value - static_cast<float>(options[i]));
                    costs[i] = fmaf(fminf(step, static_cast<float>(mostStep)), weight, costs[i]);
                }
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

template <class Filter>
__global__ void __launch_bounds__(kEdgeThreads)
    edgeFilterKernel(const __grid_constant__ Filter filter)
{
    constexpr int kWarps = kEdgeThreads / kWarpLanes;
    EdgeList& edges = *sharedArray<EdgeList>();
    const int left = static_cast<int>(blockIdx.x % filter.tilesAcross) * kTileColumns;
    const int top = static_cast<int>(blockIdx.x / filter.tilesAcross) * kTileRows;
    if (threadX() == 0)
        edges.count = 0;
    __syncthreads();
    waitForPreviousKernel();

    // A thread copies two pixels side by side, one of which has this pass's colour.
#pragma unroll
    for (int turn = 0; turn < kTileRows; turn += kWarps) {
        const int y = top + turn + threadX() / kWarpLanes;
        const int x = left + threadX() % kWarpLanes * 2 + (y + filter.colour) % 2;
        if (y >= filter.rows)
            break;
        if ((x ^ 1) < filter.cols)
            filter.put(x ^ 1, y, filter.at(x ^ 1, y));
        if (filter.isAtEdge(x, y))
            edges.places[atomicAdd(&edges.count, 1)] = (y - top) * kTileColumns + x - left;
        else if (x < filter.cols)
            filter.put(x, y, filter.at(x, y));
    }
    __syncthreads();
    for (int i = threadX(); i < edges.count; i += kEdgeThreads) {
        const int x = left + edges.places[i] % kTileColumns;
        const int y = top + edges.places[i] / kTileColumns;
        filter.put(x, y, filter.cheapest(x, y));
    }
}

template <class Filter>
cudaError_t launchTiles(const EdgeFilterJob& job, cudaStream_t stream)
{
    const unsigned across = divideUp(job.cols, kTileColumns);
    return launch<edgeFilterKernel<Filter>>({dim3(tileCount(across, divideUp(job.rows, kTileRows))),
                                             dim3(kEdgeThreads), sizeof(EdgeList)},
                                            stream, Filter{job, across});
}

} // namespace

cudaError_t launchEdgeFilter(const EdgeFilterJob& job, cudaStream_t stream)
{
    return visitDepths<uint8_t, int16_t>(job.source.depth, [&](auto element) {
        using T = decltype(element);
        return job.channels == 1 ? launchTiles<EdgeFilter<T, 1>>(job, stream)
                                 : launchTiles<EdgeFilter<T, 3>>(job, stream);
    });
}

} // namespace cv::warpcv::detail
