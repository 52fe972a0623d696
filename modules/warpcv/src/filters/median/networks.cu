// SPDX-License-Identifier: Apache-2.0
// 3x3 and 5x5 medians by sorting networks. Each thread computes consecutive rows of one column of
// elements, which it reads from global memory.
#include "device/core/borders.cuh"
#include "device/core/dependent_launch.cuh"
#include "device/core/threads.cuh"
#include "filters/median/keys.cuh"
#include "filters/median/median_launch.hpp"
#include "filters/median_network.cuh"
#include "filters/tuning.hpp"
#include "runtime/device_facts.hpp"
#include "runtime/launch.cuh"
#include "runtime/visit_sizes.hpp"

namespace cv::warpcv::detail {
namespace {

using namespace device;

constexpr int kNetworkThreads = 128;

struct NetworkJob {
    Neighbourhood around;
    int rowsPerThread;
};

template <class Bits, int Side>
__global__ void networkMedianKernel(const __grid_constant__ NetworkJob job)
{
    const Neighbourhood& around = job.around;
    const KeyCodec<Bits> codec(around.depth);
    const int index = static_cast<int>(blockIdx.x) * blockWidth() + threadX();
    const int top = (static_cast<int>(tileY()) * blockHeight() + threadY()) * job.rowsPerThread;
    const int end = min(top + job.rowsPerThread, around.src.rows);
    const int channel = index % around.channels;
    const int last = around.rowElements() - around.channels + channel;
    waitForPreviousKernel();
    if (index >= around.rowElements() || top >= end)
        return;
    const auto readRow = [&](int y) {
        const uint8_t* row = around.src.row(Replicate()(y, around.src.rows));
        Array<uint32_t, Side> keys;
#pragma unroll
        for (int i = 0; i < Side; ++i) {
            const int at = min(max(index + (i - Side / 2) * around.channels, channel), last);
            keys[i] = load<Bits>(row + at * sizeof(Bits));
        }
        return keys;
    };
    const auto sortedKeys = [&](Array<uint32_t, Side> keys) {
#pragma unroll
        for (int i = 0; i < Side; ++i)
            keys[i] = codec.keyOf(static_cast<Bits>(keys[i]));
        return sorted<KeyOrder>(keys);
    };
    Array<Array<uint32_t, Side>, Side> rows;
#pragma unroll
    for (int i = 0; i < Side - 1; ++i)
        rows[i] = sortedKeys(readRow(top + i - Side / 2));
    auto next = readRow(top + Side / 2);
#pragma unroll 1
    for (int first = top;; first += Side) {
#pragma unroll
        for (int i = 0; i < Side; ++i) {
            rows[(i + Side - 1) % Side] = sortedKeys(next);
            // The next row is in flight while this one's median is computed.
            next = readRow(first + i + 1 + Side / 2);
            storeAt(around.dst.row(first + i), index,
                    codec.bitsOf(medianOfSortedRows<KeyOrder>(rows)));
            if (first + i + 1 == end)
                return;
        }
    }
}

} // namespace

cudaError_t launchNetworkMedian(const Neighbourhood& around, cudaStream_t stream)
{
    const double waves = deviceFacts().waves(1.0 * around.rowElements() * around.src.rows);
    const NetworkJob job{around, nextPowerOfTwo(tuning::kNetworkMedianRowsPerWave * waves,
                                                tuning::kMostNetworkMedianRows)};
    const LaunchShape shape = shapeForRuns(
        around.rowElements(), divideUp(around.src.rows, job.rowsPerThread), kNetworkThreads);
    return visitConstant<1, 2, 4>(1 << sizeShift(around.depth), [&](auto bytes) {
        constexpr int kBytes = decltype(bytes)::value;
        using Bits = std::conditional_t<kBytes == 4, uint32_t, Word<kBytes>>;
        return around.cols == 3 ? launch<networkMedianKernel<Bits, 3>>(shape, stream, job)
                                : launch<networkMedianKernel<Bits, 5>>(shape, stream, job);
    });
}

} // namespace cv::warpcv::detail
