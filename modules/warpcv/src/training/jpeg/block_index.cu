// SPDX-License-Identifier: Apache-2.0
// Finds where each block of a baseline scan starts, and so checks that none is missing.
//
// A thread block takes a scan, and each thread a piece of its data. A reader that starts at a wrong
// place soon falls into step with the true codes. So each thread guesses, and then reads its piece
// again from where the previous thread left off, until no thread's starting place changes. The
// first thread's is known to be right, and therefore all are.
#include "device/collective/block_sums.cuh"
#include "device/core/dependent_launch.cuh"
#include "runtime/launch.cuh"
#include "training/jpeg/huffman_reader.cuh"
#include "training/jpeg/jpeg_launch.hpp"
#include "training/jpeg/tiled_jobs.cuh"

namespace cv::warpcv::detail {
namespace {

using namespace device;

constexpr int kMaxThreads = 1024;
constexpr uint32_t kPlannedPieceBits = 256 * 8;
constexpr uint32_t kMinPieceBits = 64 * 8;

/// The first guess reads only this much of a long piece, which is nearly always enough.
constexpr uint32_t kGuessBits = 4096 * 8;

/// Some data never falls into step. Reading it serially could take seconds, so the kernel gives up
/// once a thread has read this much, if it has also had kMinRounds.
constexpr uint32_t kMaxSerialBits = (256 << 10) * 8;
constexpr uint32_t kMinRounds = 6;

using Tables = SharedTables<kBaselineTables>;

/// All that a reader needs to go on from between two codes.
struct alignas(8) Place {
    uint32_t bit;
    uint16_t coefficient;
    uint16_t phase; ///< The block's number, modulo the period of the tables.

    __device__ bool operator==(const Place& other) const
    {
        return bit == other.bit && coefficient == other.coefficient && phase == other.phase;
    }
};

__device__ __forceinline__ int intervalOf(const IndexJob& job, uint32_t bit)
{
    int first = 0;
    for (int last = job.intervals - 1; first < last;) {
        const int middle = (first + last) / 2;
        if (loadAt<uint32_t>(job.intervalEnds, middle) <= bit)
            first = middle + 1;
        else
            last = middle;
    }
    return first;
}

/// Reads the codes of one restart interval that start before `end`. Returns whether the interval is
/// over, which it is when no further code fits.
template <class Visitor>
__device__ __forceinline__ bool readInterval(const IndexJob& job, const Tables& tables,
                                             Place& place, uint32_t end, uint32_t intervalEnd,
                                             Visitor& visitor)
{
    BitCursor cursor(job.data, place.bit);
    int k = place.coefficient;
    int phase = place.phase;
    while (cursor.position() < min(end, intervalEnd)) {
        const uint32_t table =
            k == 0 ? job.dcSlots >> phase & 1 : kBaselineSlots + (job.acSlots >> phase & 1);
        const uint32_t window = cursor.window();
        const HuffmanCode code = tables.code(table, window);
        const uint32_t bits = code.length + code.size();
        if (bits > intervalEnd - cursor.position())
            break;
        cursor.skip(bits);
        if (k == 0)
            visitor.startBlock(code, window, cursor.position());
        k = k == 0 ? 1 : (code.endsBlock() ? kCoefficients : k + code.run() + 1);
        visitor.require(code.isValid() && k <= kCoefficients);
        if (k >= kCoefficients) {
            k = 0;
            phase = phase + 1 == job.tablePeriod ? 0 : phase + 1;
            visitor.endBlock(cursor.position());
        }
    }
    place = {cursor.position(), static_cast<uint16_t>(k), static_cast<uint16_t>(phase)};
    return place.bit < end || place.bit == intervalEnd;
}

/// Reads the codes that start before `end`, and returns the place after them.
template <class Visitor>
__device__ __forceinline__ Place readPiece(const IndexJob& job, const Tables& tables, Place place,
                                           uint32_t end, Visitor& visitor)
{
    for (int interval = intervalOf(job, place.bit); place.bit < end; ++interval) {
        const auto intervalEnd = loadAt<uint32_t>(job.intervalEnds, interval);
        if (readInterval(job, tables, place, end, intervalEnd, visitor)) {
            visitor.endInterval(interval, place.coefficient == 0 && intervalEnd - place.bit < 8);
            place = {intervalEnd, 0, 0};
        }
    }
    return place;
}

struct BlockCounter {
    uint32_t blocks = 0;

    __device__ void require(bool /*condition*/) {}
    __device__ void startBlock(HuffmanCode /*dc*/, uint32_t /*window*/, uint32_t /*acBit*/) {}
    __device__ void endBlock(uint32_t /*bit*/) { ++blocks; }
    __device__ void endInterval(int /*interval*/, bool /*isAfterBlock*/) {}
};

/// Writes the entries, with DC differences in place of sums. It ignores whatever follows the
/// image's last block, which the host judges.
struct EntryWriter {
    const IndexJob& job;
    uint32_t block;
    uint32_t blocks = job.mcus * job.blocksPerMcu;
    uint32_t usedBits = 0;
    bool regular = true;

    __device__ void require(bool condition) { regular = regular && (condition || block >= blocks); }

    __device__ void startBlock(HuffmanCode dc, uint32_t window, uint32_t acBit)
    {
        require(dc.run() == 0);
        if (block < blocks)
            storeAt(job.entries, block,
                    BlockEntry{acBit, static_cast<uint32_t>(valueAfter(dc, window))});
    }

    __device__ void endBlock(uint32_t bit)
    {
        if (++block == blocks)
            usedBits = bit;
    }

    __device__ void endInterval(int interval, bool isAfterBlock)
    {
        const uint32_t expected = (interval + 1) * job.mcusPerInterval * job.blocksPerMcu;
        regular = regular && (interval == job.intervals - 1 || (isAfterBlock && block == expected));
    }
};

/// Replaces each entry's DC difference by the sum so far. The whole block must call it.
__device__ __forceinline__ void sumDifferences(const IndexJob& job, uint32_t* ofWarps)
{
    const int share = (job.mcus - 1) / blockWidth() + 1;
    const int begin = min(threadX() * share, job.mcus);
    const int end = min(begin + share, job.mcus);
    for (int first = 0, count = job.lumaBlocks; first < job.blocksPerMcu;
         first += count, count = 1) {
        const auto forEachValue = [&](auto action) {
            for (int mcu = begin; mcu < end; ++mcu) {
                for (int i = 0; i < count; ++i)
                    action(job.entries + (mcu * job.blocksPerMcu + first + i) * sizeof(BlockEntry) +
                           offsetof(BlockEntry, dcSum));
            }
        };
        uint32_t own = 0;
        forEachValue([&](const uint8_t* value) { own += load<uint32_t>(value); });
        uint32_t sum = sumInBlock(own, ofWarps).upToOwn - own;
        forEachValue([&](uint8_t* value) { store(value, sum += load<uint32_t>(value)); });
    }
}

struct IndexArguments {
    const uint8_t* jobs;
    uint8_t* usedBits;
};

__global__ void __launch_bounds__(kMaxThreads) blockIndexKernel(const IndexArguments arguments)
{
    __shared__ Tables tables;
    __shared__ Place exits[kMaxThreads];
    __shared__ uint32_t ofWarps[kMaxThreads / kWarpLanes];

    waitForPreviousKernel();
    const auto job = jobAt<IndexJob>(arguments.jobs, blockIdx.x);
    const int own = threadX();
    if (own == 0)
        storeAt(arguments.usedBits, blockIdx.x, 0U);
    tables.load(job.tables);

    const uint32_t pieceBits = max(job.bits / blockDim.x + 1, kMinPieceBits);
    const uint32_t begin = min(own * pieceBits, job.bits);
    const uint32_t end = min(begin + pieceBits, job.bits);
    BlockCounter counter;
    exits[own] = readPiece(job, tables, {end - min(end - begin, kGuessBits), 0, 0}, end, counter);
    Place start{UINT32_MAX, 0, 0};
    for (uint32_t round = 0;; ++round) {
        __syncthreads();
        const Place found = own == 0 || begin == end ? Place{begin, 0, 0} : exits[own - 1];
        const bool settled = found == start;
        if (__syncthreads_and(settled ? 1 : 0) != 0)
            break;
        if (round == max(kMaxSerialBits / pieceBits, kMinRounds))
            return;
        if (!settled) {
            start = found;
            counter = {};
            exits[own] = readPiece(job, tables, start, end, counter);
        }
    }

    EntryWriter writer{job, sumInBlock(counter.blocks, ofWarps).upToOwn - counter.blocks};
    readPiece(job, tables, start, end, writer);
    const bool hasLastBlock = writer.usedBits != 0;
    if (__syncthreads_and(writer.regular ? 1 : 0) == 0 ||
        __syncthreads_count(hasLastBlock ? 1 : 0) == 0)
        return;
    if (hasLastBlock)
        storeAt(arguments.usedBits, blockIdx.x, writer.usedBits);
    sumDifferences(job, ofWarps);
}

} // namespace

cudaError_t launchBlockIndex(const uint8_t* jobs, int count, uint32_t maxBits, uint8_t* usedBits,
                             cudaStream_t stream)
{
    const int warps = divideUp(static_cast<int>(maxBits / kPlannedPieceBits) + 1, kWarpLanes);
    const dim3 block(std::min(warps * kWarpLanes, kMaxThreads));
    return launch<blockIndexKernel>({dim3(count), block, 0}, stream,
                                    IndexArguments{jobs, usedBits});
}

} // namespace cv::warpcv::detail
