// SPDX-License-Identifier: Apache-2.0
// Medians of large windows, from a sorted list of the source's positions.
//
// The windows of a tile share most of their pixels, so their medians are close together in the
// list. A block skips ahead while no window can have reached its median, and only tallies those
// pixels. It then goes on with RankMasks, for about as many pixels as the windows do not share.
#include "device/access/selection.cuh"
#include "device/collective/block_sums.cuh"
#include "device/core/dependent_launch.cuh"
#include "device/core/depths.cuh"
#include "filters/median/piece.cuh"
#include "filters/median/rank_masks.cuh"
#include "runtime/launch.cuh"

namespace cv::warpcv::detail {
namespace {

using namespace device;

constexpr int kSide = MedianLists::kTileSide;
constexpr int kListThreads = RankMasks::kRanks;
constexpr int kResultsPerThread = kSide * kSide / kListThreads;
constexpr int kEntriesPerThread = 8;

struct ListedShared {
    /// The differences, along both axes, between the windows' counts of the skipped pixels.
    int tally[kSide][kSide + 1];
    uint32_t pending[RankMasks::padded(RankMasks::kRanks)];
    uint32_t onEdge[RankMasks::kWords]; ///< A bit for each pending pixel that the border repeats.
    uint32_t ofWarps[kListThreads / kWarpLanes];
};

class ListedTile {
    using Entries = Array<uint32_t, kEntriesPerThread>;

public:
    __device__ explicit ListedTile(const MedianLists& lists)
        : lists_(lists), around_(lists.around), piece_(lists),
          tile_(Window{piece_.results.left + static_cast<int>(blockIdx.x) * kSide,
                       piece_.results.top + static_cast<int>(blockIdx.y) * kSide, kSide, kSide}
                    .clippedTo(around_.src)),
          masks_(sizeof(ListedShared), tile_.cols, tile_.rows, around_.cols),
          shared_(*sharedArray<ListedShared>())
    {
    }

    __device__ __forceinline__ void run()
    {
        waitForPreviousKernel();
        if (tile_.cols <= 0 || tile_.rows <= 0)
            return;
        uint32_t skippable = around_.cols * around_.rows / 2;
#pragma unroll
        for (int i = 0; i < kResultsPerThread; ++i) {
            const bool isInside = ownColumn() < tile_.cols && ownRow(i) < tile_.rows;
            before_[i] = isInside ? static_cast<int>(skippable) : kFound;
            shared_.tally[ownRow(i)][ownColumn()] = 0;
        }
        constexpr unsigned kStride = kListThreads * kEntriesPerThread;
        bool skipping = true;
        int sharedByAll = 0;
#pragma unroll 1
        for (unsigned first = 0; first < piece_.length(); first += kStride) {
            Entries entries{};
            uint32_t wanted = read(first + threadIdx.x * kEntriesPerThread, entries);
            if (skipping) {
                const uint32_t copies =
                    sumInBlock(copiesOf(entries, wanted), shared_.ofWarps).total;
                skipping = copies <= skippable;
                skippable -= copies;
                if (skipping)
                    wanted = tally(entries, wanted, sharedByAll);
                else
                    subtractTally(sharedByAll);
            }
            if (append(entries, wanted, piece_.length() - first <= kStride))
                return;
        }
    }

private:
    static constexpr int kFound = -1;

    /// A pixel on the image's edge counts once for each of its copies in the window.
    struct EdgeWeights {
        const ListedTile& tile;
        int x, y;

        __device__ int weightOf(int rank) const
        {
            const uint32_t entry = tile.shared_.pending[RankMasks::padded(rank)];
            const auto within = [side = tile.around_.cols](Reach reach, int window) {
                return min(reach.last, window + side - 1) - max(reach.first, window) + 1;
            };
            return within(tile.across(entry), x) * within(tile.down(entry), y);
        }

        __device__ int of(int word, uint32_t bits) const
        {
            int count = __popc(bits);
            forEachBit(bits & tile.shared_.onEdge[word],
                       [&](int bit) { count += weightOf(32 * word + bit) - 1; });
            return count;
        }

        __device__ int select(int word, uint32_t bits, int before) const
        {
            if ((bits & tile.shared_.onEdge[word]) == 0)
                return UnitWeights::select(word, bits, before);
            int found = 0;
            forEachBit(bits, [&](int bit) {
                found = before >= 0 ? bit : found;
                before -= weightOf(32 * word + bit);
            });
            return found;
        }
    };

    __device__ static int ownColumn()
    {
        return threadX() % kSide;
    }
    __device__ static int ownRow(int i)
    {
        return threadX() / kSide * kResultsPerThread + i;
    }

    /// The copies of a pixel in the tile's source. There are none if `last` is less than `first`.
    __device__ Reach reachOf(int at, int length, int origin, int windows) const
    {
        const int end = windows + around_.cols - 2;
        const int own = at - origin + around_.anchorX;
        return {at == 0 ? 0 : max(own, 0), at == length - 1 ? end : min(own, end)};
    }

    __device__ Reach across(uint32_t entry) const
    {
        return reachOf(piece_.xOf(entry), around_.src.cols, tile_.left, tile_.cols);
    }

    __device__ Reach down(uint32_t entry) const
    {
        return reachOf(piece_.yOf(entry), around_.src.rows, tile_.top, tile_.rows);
    }

    __device__ static uint32_t copiesOf(Reach across, Reach down)
    {
        return (across.last - across.first + 1) * (down.last - down.first + 1);
    }

    __device__ uint32_t copiesOf(const Entries& entries, uint32_t wanted) const
    {
        if (!reachesEdge())
            return __popc(wanted);
        uint32_t copies = 0;
        forEachSelected<kEntriesPerThread>(
            wanted, [&](int i) { copies += copiesOf(across(entries[i]), down(entries[i])); });
        return copies;
    }

    __device__ bool reachesEdge() const
    {
        const int radius = around_.anchorX;
        return min(tile_.left, tile_.top) < radius ||
               tile_.left + tile_.cols + radius > around_.src.cols ||
               tile_.top + tile_.rows + radius > around_.src.rows;
    }

    /// Returns a bit for each entry that some window holds.
    __device__ __forceinline__ uint32_t read(unsigned first, Entries& entries) const
    {
        if (first >= piece_.length())
            return 0;
        const uint8_t* address = lists_.entries + (MedianPiece::start(lists_) + first) * 4;
        const unsigned count = min(piece_.length() - first, unsigned{kEntriesPerThread});
        if (count == kEntriesPerThread)
            entries = loadAligned<Entries>(address);
        else
            forEachSelected<kEntriesPerThread>(
                (1U << count) - 1, [&](int i) { entries[i] = loadAt<uint32_t>(address, i); });
        uint32_t wanted = 0;
#pragma unroll
        for (int i = 0; i < kEntriesPerThread; ++i) {
            const bool isHeld =
                device::within(piece_.xOf(entries[i]) - tile_.left + around_.anchorX,
                               tile_.cols + around_.cols - 1) &&
                device::within(piece_.yOf(entries[i]) - tile_.top + around_.anchorY,
                               tile_.rows + around_.rows - 1);
            wanted |= isHeld ? 1U << i : 0;
        }
        return wanted & ((1U << count) - 1);
    }

    /// Returns the entries on the image's edge, which it leaves for the masks.
    __device__ __forceinline__ uint32_t tally(const Entries& entries, uint32_t wanted,
                                              int& sharedByAll) const
    {
        uint32_t left = 0;
        forEachSelected<kEntriesPerThread>(wanted, [&](int i) {
            const Reach x = across(entries[i]);
            const Reach y = down(entries[i]);
            const int first = max(x.first - around_.cols + 1, 0);
            const int top = max(y.first - around_.rows + 1, 0);
            const auto add = [&](int row, int column, int change) {
                if (row < tile_.rows && column < tile_.cols)
                    atomicAdd(&shared_.tally[row][column], change);
            };
            if (x.first != x.last || y.first != y.last) {
                left |= 1U << i;
                return;
            }
            if (first == 0 && top == 0)
                ++sharedByAll;
            else
                add(top, first, 1);
            add(top, x.last + 1, -1);
            add(y.last + 1, first, -1);
            add(y.last + 1, x.last + 1, 1);
        });
        return left;
    }

    __device__ __forceinline__ void subtractTally(int sharedByAll)
    {
        const uint32_t all = sumInBlock<uint32_t>(sharedByAll, shared_.ofWarps).total;
        for (int i = 1; threadX() < kSide && i < kSide; ++i)
            shared_.tally[i][threadX()] += shared_.tally[i - 1][threadX()];
        __syncthreads();
        for (int i = 1; threadX() < kSide && i < kSide; ++i)
            shared_.tally[threadX()][i] += shared_.tally[threadX()][i - 1];
        __syncthreads();
#pragma unroll
        for (int i = 0; i < kResultsPerThread; ++i) {
            if (before_[i] != kFound)
                before_[i] -= static_cast<int>(all) + shared_.tally[ownRow(i)][ownColumn()];
        }
    }

    /// Queues the entries in order, and searches whenever the masks are full. Returns whether every
    /// median has been found.
    __device__ __forceinline__ bool append(const Entries& entries, uint32_t wanted, bool areLast)
    {
        const auto sums = sumInBlock<uint32_t>(__popc(wanted), shared_.ofWarps);
        int own = pending_ + static_cast<int>(sums.upToOwn) - __popc(wanted);
#pragma unroll 1
        for (pending_ += static_cast<int>(sums.total);; pending_ -= RankMasks::kRanks) {
            int place = own;
            forEachSelected<kEntriesPerThread>(wanted, [&](int i) {
                if (device::within(place, RankMasks::kRanks))
                    shared_.pending[RankMasks::padded(place)] = entries[i];
                ++place;
            });
            if (pending_ < (areLast ? 1 : RankMasks::kRanks))
                return false;
            if (search(min(pending_, RankMasks::kRanks)))
                return true;
            own -= RankMasks::kRanks;
        }
    }

    __device__ __forceinline__ bool search(int count)
    {
        if (threadX() < RankMasks::kWords)
            shared_.onEdge[threadX()] = 0;
        masks_.build(count, [&](int rank, Reach& x, Reach& y) {
            x = across(shared_.pending[RankMasks::padded(rank)]);
            y = down(shared_.pending[RankMasks::padded(rank)]);
            if (copiesOf(x, y) > 1)
                atomicAdd(shared_.onEdge + rank / 32, 1U << rank % 32);
        });
        const bool hasEdge =
            __ballot_sync(kEveryLane, shared_.onEdge[threadX() % kWarpLanes] != 0) != 0;
        bool finished = true;
        // The counts rotate through their registers, so that the loop need not be unrolled.
#pragma unroll 1
        for (int y = ownRow(0); y < ownRow(kResultsPerThread); ++y) {
            const int x = ownColumn();
            int before = before_[0];
            if (before != kFound) {
                const int rank = hasEdge ? masks_.advance(x, y, before, EdgeWeights{*this, x, y})
                                         : masks_.advance(x, y, before, UnitWeights());
                finished &= rank >= 0;
                if (rank >= 0) {
                    before = kFound;
                    write(x, y, shared_.pending[RankMasks::padded(rank)]);
                }
            }
#pragma unroll
            for (int i = 0; i < kResultsPerThread; ++i)
                before_[i] = i + 1 < kResultsPerThread ? before_[i + 1] : before;
        }
        return __syncthreads_and(finished) != 0;
    }

    __device__ void write(int x, int y, uint32_t entry) const
    {
        visitUnit<AnyElement<double>>(around_.depth, [&](auto unit) {
            storeAt(around_.dst.row(tile_.top + y),
                    (tile_.left + x) * around_.channels + piece_.channel,
                    piece_.pixelAt<decltype(unit)>(around_, entry));
        });
    }

    const MedianLists& lists_;
    const Neighbourhood& around_;
    MedianPiece piece_;
    Window tile_;
    RankMasks masks_;
    ListedShared& shared_;
    int before_[kResultsPerThread] = {}; ///< How many more pixels come before each median.
    int pending_ = 0;
};

__global__ void __launch_bounds__(kListThreads)
    listedMedianKernel(const __grid_constant__ MedianLists lists)
{
    ListedTile(lists).run();
}

} // namespace

cudaError_t launchListedMedian(const MedianLists& lists, cudaStream_t stream)
{
    const Image& src = lists.around.src;
    const dim3 grid(divideUp(std::min(lists.pieceSide, src.cols), kSide),
                    divideUp(std::min(lists.pieceSide, src.rows), kSide), lists.count);
    return launch<listedMedianKernel>(
        {grid, dim3(kListThreads), sizeof(ListedShared) + RankMasks::bytesFor(kSide, kSide)},
        stream, lists);
}

} // namespace cv::warpcv::detail
