// SPDX-License-Identifier: Apache-2.0
// Compares every query with every train descriptor, tiled as a matrix product is. A warp has its
// own queries, and each of its lanes eight train rows. L2 sums squared differences: the quicker
// form by dot products would lose the small distances, which are the ones that matter.
#include "device/collective/list.cuh"
#include "device/core/array.cuh"
#include "device/core/dependent_launch.cuh"
#include "features/matcher/match_keys.cuh"
#include "opencv2/warpcv/element_depth.hpp"
#include "runtime/launch.cuh"

namespace cv::warpcv::detail {
namespace {

using namespace device;

constexpr int kMatchWarps = kTrainTile / kWarpLanes;
constexpr int kTrainsEach = kTrainTile / kWarpLanes;

/// Four floats, or sixteen bytes of a binary descriptor.
using Quad = Pack<uint32_t, 4>;

/// Descriptors are staged in slices of so many quads.
constexpr int kSliceQuads = 2;

/// The number of set bits in three words. A carry-save adder spares one of the slow population
/// counts.
__device__ __forceinline__ uint32_t bitsInThree(uint32_t a, uint32_t b, uint32_t c)
{
    uint32_t ones = a ^ b ^ c;
    uint32_t twos = (a & b) | (c & (a | b));
#ifdef __CUDA_ARCH__
    // Left to itself, the compiler takes four instructions for these two.
    asm("lop3.b32 %0, %1, %2, %3, 0x96;" : "=r"(ones) : "r"(a), "r"(b), "r"(c));
    asm("lop3.b32 %0, %1, %2, %3, 0xE8;" : "=r"(twos) : "r"(a), "r"(b), "r"(c));
#endif
    return __popc(ones) + 2 * __popc(twos);
}

template <Metric Kind>
__device__ __forceinline__ uint32_t addDistance(const Quad& a, const Quad& b, uint32_t sum)
{
    if constexpr (Kind >= Metric::Hamming) {
        uint32_t bits[4];
#pragma unroll
        for (int i = 0; i < 4; ++i)
            bits[i] = a.elements[i] ^ b.elements[i];
        if constexpr (Kind == Metric::Hamming2) {
            // One word holds the pairs of two.
            const auto pairsOf = [](uint32_t even, uint32_t odd) {
                return __popc(((even | even >> 1) & 0x55555555U) |
                              ((odd | odd << 1) & 0xAAAAAAAAU));
            };
            return sum + pairsOf(bits[0], bits[1]) + pairsOf(bits[2], bits[3]);
        } else {
            return sum + bitsInThree(bits[0], bits[1], bits[2]) + __popc(bits[3]);
        }
    } else {
        float total = __uint_as_float(sum);
#pragma unroll
        for (int i = 0; i < 4; ++i) {
            const float difference =
                __uint_as_float(a.elements[i]) - __uint_as_float(b.elements[i]);
            total = Kind == Metric::L2 ? fmaf(difference, difference, total)
                                       : total + fabsf(difference);
        }
        return __float_as_uint(total);
    }
}

__device__ float elementAsFloat(const uint8_t* row, int index, int depth)
{
    if (depth == DEPTH_32F)
        return loadAt<float>(row, index);
    if (depth == kDepth32S)
        return static_cast<float>(loadAt<int>(row, index));
    if (depth == DEPTH_16U || depth == kDepth16S)
        return depth == DEPTH_16U ? static_cast<float>(loadAt<uint16_t>(row, index))
                                  : static_cast<float>(loadAt<int16_t>(row, index));
    return depth == DEPTH_8U ? static_cast<float>(loadAt<uint8_t>(row, index))
                             : static_cast<float>(loadAt<int8_t>(row, index));
}

/// Beyond the descriptor's end, the elements are 0.
template <bool IsBinary>
__device__ __forceinline__ Quad loadQuad(const DistanceJob& job, const uint8_t* start, int quad)
{
    constexpr int kElements = IsBinary ? 16 : 4;

    const int count = job.length - quad * kElements;
    if (count >= kElements && (IsBinary || job.depth == DEPTH_32F) &&
        misalignment(start, sizeof(Quad)) == 0)
        return loadAt<Quad>(start, quad);
    Quad words{};
#pragma unroll 1
    for (int i = 0; i < 4; ++i) {
        uint32_t word = 0;
        if constexpr (IsBinary) {
#pragma unroll
            for (int k = 0; k < 4; ++k)
                word |= 4 * i + k < count
                            ? uint32_t{load<uint8_t>(start + quad * kElements + 4 * i + k)} << 8 * k
                            : 0;
        } else if (i < count) {
            word = __float_as_uint(elementAsFloat(start, quad * kElements + i, job.depth));
        }
        words = {{words.elements[1], words.elements[2], words.elements[3], word}};
    }
    return words;
}

__device__ int rowsInUse(const DescriptorRows& rows, int first = 0)
{
    return rows.used != nullptr ? min(max(load<int>(rows.used), first) - first, rows.count)
                                : rows.count;
}

/// The best two of the train rows that one thread has seen, in their order, for one query.
struct BestTwo {
    uint32_t distances[2] = {kNoDistance, kNoDistance};
    int rows[2] = {};

    __device__ __forceinline__ void offer(uint32_t distance, int row)
    {
        const bool isBest = distance < distances[0];
        const bool isSecond = distance < distances[1];
        rows[1] = isBest ? rows[0] : (isSecond ? row : rows[1]);
        rows[0] = isBest ? row : rows[0];
        distances[1] = min(distances[1], max(distances[0], distance));
        distances[0] = min(distances[0], distance);
    }
};

template <Metric Kind, int Queries, bool WantsBestTwo>
class DistanceTile {
    static constexpr int kQueriesEach = Queries / kMatchWarps;
    static constexpr bool kIsBinary = Kind >= Metric::Hamming;

public:
    /// Two slices, so that one is filled while the other is read.
    struct Memory {
        Quad trains[2][kSliceQuads][kTrainTile];
        Quad queries[2][kSliceQuads][Queries];
    };

    __device__ DistanceTile(const DistanceJob& job, Memory& memory)
        : job_(job), train_(job.trains[blockIdx.z]), memory_(memory),
          slices_((job.length - 1) / (kSliceQuads * (kIsBinary ? 16 : 4)) + 1),
          isPlain_((kIsBinary || job.depth == DEPTH_32F) &&
                   job.length % (kSliceQuads * (kIsBinary ? 16 : 4)) == 0 &&
                   train_.rows.alignment() % sizeof(Quad) == 0 &&
                   job.queries.rows.alignment() % sizeof(Quad) == 0)
    {
    }

    __device__ __forceinline__ void run()
    {
        const int first = static_cast<int>(blockIdx.y) * job_.rowsPerBlock;
        if (first >= train_.count)
            return;
        usedQueries_ = rowsInUse(job_.queries, job_.firstQuery);
        usedTrains_ = rowsInUse(train_);
        const int end =
            first + min(job_.rowsPerBlock, (WantsBestTwo ? usedTrains_ : train_.count) - first);
        int buffer = 0;
        const int query = min(static_cast<int>(blockIdx.x) * Queries + threadX() / kSliceQuads,
                              job_.queries.count - 1);
        queryRow_ = job_.queries.rows.row(query);
        if (first < end)
            fetch(first, 0);
#pragma unroll 1
        for (int tile = first; tile < end; tile += kTrainTile) {
            uint32_t sums[kQueriesEach][kTrainsEach] = {};
#pragma unroll 1
            for (int slice = 0; slice < slices_; ++slice, buffer ^= 1) {
                publish(buffer);
                __syncthreads();
                const bool isLast = slice + 1 == slices_;
                if (!isLast || tile + kTrainTile < end)
                    fetch(isLast ? tile + kTrainTile : tile, isLast ? 0 : slice + 1);
                accumulate(buffer, sums);
            }
            take(tile, sums);
        }
        if constexpr (WantsBestTwo)
            finish();
    }

private:
    using Sums = uint32_t[kQueriesEach][kTrainsEach];

    __device__ static int lane()
    {
        return threadX() % kWarpLanes;
    }
    __device__ static int firstOfWarp()
    {
        return threadX() / kWarpLanes * kQueriesEach;
    }
    __device__ static int queryOf(int i)
    {
        return static_cast<int>(blockIdx.x) * Queries + firstOfWarp() + i;
    }

    __device__ __forceinline__ void fetch(int tile, int slice)
    {
        const uint8_t* trainRow = train_.rows.row(min(tile + threadX(), train_.count - 1));
        const auto fetchBy = [&](auto read) {
#pragma unroll
            for (int i = 0; i < kSliceQuads; ++i)
                nextTrain_[i] = read(trainRow, slice * kSliceQuads + i);
            if (threadX() < kSliceQuads * Queries)
                nextQuery_ = read(queryRow_, slice * kSliceQuads + threadIdx.x % kSliceQuads);
        };
        if (isPlain_)
            fetchBy([](const uint8_t* row, unsigned quad) { return loadAt<Quad>(row, quad); });
        else
            fetchBy(
                [&](const uint8_t* row, int quad) { return loadQuad<kIsBinary>(job_, row, quad); });
    }

    __device__ __forceinline__ void publish(int buffer) const
    {
#pragma unroll
        for (int i = 0; i < kSliceQuads; ++i)
            memory_.trains[buffer][i][threadX()] = nextTrain_[i];
        if (threadX() < kSliceQuads * Queries)
            memory_.queries[buffer][threadX() % kSliceQuads][threadX() / kSliceQuads] = nextQuery_;
    }

    __device__ __forceinline__ void accumulate(int buffer, Sums& sums) const
    {
#pragma unroll(kIsBinary ? 1 : kSliceQuads)
        for (int quad = 0; quad < kSliceQuads; ++quad) {
            Quad queries[kQueriesEach];
#pragma unroll
            for (int i = 0; i < kQueriesEach; ++i)
                queries[i] = memory_.queries[buffer][quad][firstOfWarp() + i];
#pragma unroll
            for (int j = 0; j < kTrainsEach; ++j) {
                const Quad train = memory_.trains[buffer][quad][j * kWarpLanes + lane()];
#pragma unroll
                for (int i = 0; i < kQueriesEach; ++i)
                    sums[i][j] = addDistance<Kind>(queries[i], train, sums[i][j]);
            }
        }
    }

    __device__ bool isAllowed(int query, int row) const
    {
        return query < usedQueries_ && row < usedTrains_ &&
               (train_.mask == nullptr ||
                load<uint8_t>(train_.mask + (job_.firstQuery + query) * train_.maskQueryStep +
                              row * train_.maskTrainStep) != 0);
    }

    __device__ __forceinline__ void take(int tile, Sums& sums)
    {
        const bool allowsAll = train_.mask == nullptr && tile + kTrainTile <= usedTrains_ &&
                               queryOf(kQueriesEach) <= usedQueries_;
        const auto forEach = [&](auto visit) {
#pragma unroll
            for (int i = 0; i < kQueriesEach; ++i) {
#pragma unroll
                for (int j = 0; j < kTrainsEach; ++j)
                    visit(i, tile + j * kWarpLanes + lane(), sums[i][j]);
            }
        };
        if (!allowsAll)
            forEach([&](int i, int row, uint32_t& sum) {
                sum = isAllowed(queryOf(i), row) ? sum : kNoDistance;
            });
        forEach([&](int i, int row, uint32_t sum) {
            if constexpr (WantsBestTwo)
                best_[i].offer(sum, row);
            else
                record(queryOf(i), row, sum);
        });
    }

    __device__ void record(int query, int row, uint32_t distance) const
    {
        if (job_.goal == MatchGoal::Radius) {
            if (distance < kNoDistance && distanceOf(job_.table, distance) < job_.radius)
                append(job_.pairs, NearPair{keyOf(distance, train_.firstLabel + row), query});
        } else if (query < job_.queries.count && row < train_.count) {
            storeAt(job_.matrix.row(query), train_.firstColumn + row, distance);
            if (query == 0)
                storeAt(job_.matrix.row(job_.queries.count), train_.firstColumn + row,
                        train_.firstLabel + row);
        }
    }

    __device__ __forceinline__ void finish() const
    {
#pragma unroll
        for (int i = 0; i < kQueriesEach; ++i) {
            const auto own = [&](int rank) {
                return keyOf(best_[i].distances[rank], train_.firstLabel + best_[i].rows[rank]);
            };
            const Key first = smallestOfLanes(own(0));
            const Key second = smallestOfLanes(own(0) == first ? own(1) : own(0));
            const int query = queryOf(i);
            if (query >= job_.queries.count)
                continue;
            if (job_.goal == MatchGoal::Table) {
                if (lane() < job_.table.ranks)
                    writeMatch(job_.table, query, lane(), lane() == 0 ? first : second);
            } else if (lane() == 0) {
                // Whichever key loses the first place then competes for the second.
                using Atomic = unsigned long long; // NOLINT(google-runtime-int)
                uint8_t* keys = job_.keys + 2 * sizeof(Key) * query;
                const Key former = atomicMin(contended<Atomic>(keys), Atomic{first});
                atomicMin(contended<Atomic>(keys + sizeof(Key)),
                          Atomic{smallerOf(former < first ? first : former, second)});
            }
        }
    }

    const DistanceJob& job_;
    const TrainSet& train_;
    Memory& memory_;
    int slices_;
    bool isPlain_; ///< Whether every slice is whole, aligned, and needs no conversion.
    const uint8_t* queryRow_ = nullptr;
    int usedQueries_ = 0, usedTrains_ = 0;
    Quad nextTrain_[kSliceQuads]{};
    Quad nextQuery_{};
    BestTwo best_[kQueriesEach];
};

template <Metric Kind, int Queries, bool WantsBestTwo>
__global__ void __launch_bounds__(kTrainTile, Queries == kFewQueries ? 2 : 1)
    distancesKernel(const __grid_constant__ DistanceJob job)
{
    using Tile = DistanceTile<Kind, Queries, WantsBestTwo>;
    __shared__ typename Tile::Memory memory;
    waitForPreviousKernel();
    Tile(job, memory).run();
}

template <Metric Kind>
cudaError_t launchByGoal(const DistanceJob& job, int queriesPerBlock, dim3 grid,
                         cudaStream_t stream)
{
    const LaunchShape shape{grid, dim3(kTrainTile), 0};
    if (job.goal == MatchGoal::Matrix || job.goal == MatchGoal::Radius)
        return launch<distancesKernel<Kind, kFewQueries, false>>(shape, stream, job);
    if constexpr (Kind < Metric::Hamming) {
        if (queriesPerBlock == kManyQueries)
            return launch<distancesKernel<Kind, kManyQueries, true>>(shape, stream, job);
    }
    return launch<distancesKernel<Kind, kFewQueries, true>>(shape, stream, job);
}

} // namespace

cudaError_t launchDistances(const DistanceJob& job, int queriesPerBlock, dim3 grid,
                            cudaStream_t stream)
{
    switch (job.metric) {
    case Metric::L1:
        return launchByGoal<Metric::L1>(job, queriesPerBlock, grid, stream);
    case Metric::L2:
        return launchByGoal<Metric::L2>(job, queriesPerBlock, grid, stream);
    case Metric::Hamming:
        return launchByGoal<Metric::Hamming>(job, queriesPerBlock, grid, stream);
    default:
        return launchByGoal<Metric::Hamming2>(job, queriesPerBlock, grid, stream);
    }
}

} // namespace cv::warpcv::detail
