// SPDX-License-Identifier: Apache-2.0
// Sorts the lists of large medians: a radix sort from the lowest byte up, in which a warp handles a
// unit of entries. Only the positions move, and each pass looks up its digits in the image.
#include "device/collective/block_sums.cuh"
#include "device/core/dependent_launch.cuh"
#include "filters/median/keys.cuh"
#include "filters/median/piece.cuh"
#include "runtime/launch.cuh"
#include "runtime/visit_sizes.hpp"

namespace cv::warpcv::detail {
namespace {

using namespace device;

constexpr int kDigits = MedianLists::kDigits;
constexpr int kSortThreads = kDigits;
constexpr int kSortWarps = kSortThreads / kWarpLanes;

/// The loads that a thread has in flight.
constexpr int kSortBatch = 8;

struct SortPass {
    MedianLists lists; ///< The pass goes from `spareEntries` to `entries`.
    int byte;

    __device__ uint8_t* offsetsOf(unsigned unit) const
    {
        return lists.offsets + (size_t{blockIdx.z} * (lists.units + 1) + unit) * kDigits * 4;
    }
};

class SortUnit {
public:
    __device__ explicit SortUnit(const SortPass& pass)
        : piece(pass.lists), index(blockIdx.x * kSortWarps + threadIdx.x / kWarpLanes),
          lane(threadX() % kWarpLanes), counts(sharedArray<uint32_t>() + (threadX() - lane) * 8),
          pass_(pass)
    {
    }

    __device__ bool isEmpty() const
    {
        return index >= (piece.length() - 1) / MedianLists::kUnit + 1;
    }

    /// Calls `use(index, isInList, entry, digit)` on each lane for 32 entries at a time, in order.
    template <class DigitOf, class Use>
    __device__ __forceinline__ void forEachEntry(DigitOf digitOf, Use use) const
    {
#pragma unroll 1
        for (int done = 0; done < MedianLists::kUnit; done += kSortBatch * kWarpLanes) {
            const unsigned first = index * MedianLists::kUnit + done + lane;
            uint32_t entries[kSortBatch];
            uint32_t digits[kSortBatch];
#pragma unroll
            for (int i = 0; i < kSortBatch; ++i) {
                const unsigned at = min(first + i * kWarpLanes, piece.length() - 1);
                entries[i] = entryAt(at);
                digits[i] = digitOf(MedianPiece::start(pass_.lists) + at, entries[i]);
            }
#pragma unroll
            for (int i = 0; i < kSortBatch; ++i) {
                const unsigned at = first + i * kWarpLanes;
                use(MedianPiece::start(pass_.lists) + at, at < piece.length(), entries[i],
                    digits[i]);
            }
        }
    }

    const MedianPiece piece;
    const unsigned index;
    const int lane;
    uint32_t* const counts; ///< The warp's own, in shared memory.

private:
    __device__ uint32_t entryAt(unsigned at) const
    {
        if (pass_.byte == 0)
            return at % piece.source.cols | at / piece.source.cols << 16;
        return loadAt<uint32_t>(pass_.lists.spareEntries, MedianPiece::start(pass_.lists) + at);
    }

    const SortPass& pass_;
};

template <class Bits>
__global__ void __launch_bounds__(kSortThreads)
    countDigitsKernel(const __grid_constant__ SortPass pass)
{
    const SortUnit unit(pass);
    const KeyCodec<Bits> codec(pass.lists.around.depth);
    waitForPreviousKernel();
    if (unit.isEmpty())
        return;
    for (int digit = unit.lane; digit < kDigits; digit += kWarpLanes)
        unit.counts[digit] = 0;
    __syncwarp();
    unit.forEachEntry(
        [&](size_t /*at*/, uint32_t entry) {
            const auto key = codec.keyOf(unit.piece.pixelAt<Bits>(pass.lists.around, entry));
            return static_cast<uint8_t>(key >> 8 * pass.byte);
        },
        [&](size_t at, bool isInList, uint32_t /*entry*/, uint32_t digit) {
            if (isInList) {
                storeAt(pass.lists.digits, at, static_cast<uint8_t>(digit));
                atomicAdd(unit.counts + digit, 1U);
            }
        });
    __syncwarp();
    for (int digit = unit.lane; digit < kDigits; digit += kWarpLanes)
        storeAt(pass.offsetsOf(unit.index), digit, unit.counts[digit]);
}

/// Turns each digit's counts into offsets among the entries with that digit.
__global__ void __launch_bounds__(kDigits) sumCountsKernel(const __grid_constant__ SortPass pass)
{
    constexpr unsigned kBatch = 32;
    const unsigned units = (MedianPiece(pass.lists).length() - 1) / MedianLists::kUnit + 1;
    waitForPreviousKernel();
    uint32_t sum = 0;
#pragma unroll 1
    for (unsigned first = 0; first < units; first += kBatch) {
        uint32_t counts[kBatch];
#pragma unroll
        for (unsigned i = 0; i < kBatch; ++i)
            counts[i] =
                first + i < units ? loadAt<uint32_t>(pass.offsetsOf(first + i), threadX()) : 0;
#pragma unroll
        for (unsigned i = 0; i < kBatch; sum += counts[i++]) {
            if (first + i < units)
                storeAt(pass.offsetsOf(first + i), threadX(), sum);
        }
    }
    storeAt(pass.offsetsOf(pass.lists.units), threadX(),
            sumInBlock(sum, sharedArray<uint32_t>()).upToOwn - sum);
}

__global__ void __launch_bounds__(kSortThreads)
    moveEntriesKernel(const __grid_constant__ SortPass pass)
{
    const SortUnit unit(pass);
    waitForPreviousKernel();
    if (unit.isEmpty())
        return;
    for (int digit = unit.lane; digit < kDigits; digit += kWarpLanes)
        unit.counts[digit] = loadAt<uint32_t>(pass.offsetsOf(unit.index), digit) +
                             loadAt<uint32_t>(pass.offsetsOf(pass.lists.units), digit);
    unit.forEachEntry(
        [&](size_t at, uint32_t /*entry*/) { return loadAt<uint8_t>(pass.lists.digits, at); },
        [&](size_t /*at*/, bool isInList, uint32_t entry, uint32_t digit) {
            uint32_t peers = __ballot_sync(kEveryLane, isInList ? 1 : 0);
#pragma unroll
            for (int bit = 0; bit < 8; ++bit) {
                const bool isSet = (digit >> bit & 1) != 0;
                peers &= __ballot_sync(kEveryLane, isSet ? 1 : 0) ^ (isSet ? 0 : kEveryLane);
            }
            __syncwarp();
            const uint32_t place = unit.counts[digit] + __popc(peers & ((1U << unit.lane) - 1));
            __syncwarp();
            if (isInList)
                storeAt(pass.lists.entries, MedianPiece::start(pass.lists) + place, entry);
            if (peers >> unit.lane == 1)
                unit.counts[digit] = place + 1;
        });
}

} // namespace

cudaError_t launchMedianSort(const MedianLists& lists, cudaStream_t stream)
{
    const int bytes = 1 << sizeShift(lists.around.depth);
    const LaunchShape byUnits{dim3((lists.units - 1) / kSortWarps + 1, 1, lists.count),
                              dim3(kSortThreads), sizeof(uint32_t) * kSortWarps * kDigits};
    const LaunchShape byLists{dim3(1, 1, lists.count), dim3(kDigits),
                              sizeof(uint32_t) * kSortWarps};
    cudaError_t status = cudaSuccess;
    for (int byte = 0; byte < bytes && status == cudaSuccess; ++byte) {
        SortPass pass{lists, byte};
        if ((bytes - byte) % 2 == 0)
            std::swap(pass.lists.entries, pass.lists.spareEntries);
        status = visitElementSize(lists.around.depth, [&](auto bits) {
            return launch<countDigitsKernel<decltype(bits)>>(byUnits, stream, pass);
        });
        if (status == cudaSuccess)
            status = launch<sumCountsKernel>(byLists, stream, pass);
        if (status == cudaSuccess)
            status = launch<moveEntriesKernel>(byUnits, stream, pass);
    }
    return status;
}

} // namespace cv::warpcv::detail
