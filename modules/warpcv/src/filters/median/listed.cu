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
#include "device/skeletons/stencil_source.cuh"
#include "filters/median/piece.cuh"
#include "filters/median/rank_masks.cuh"
#include "filters/tuning.hpp"
#include "runtime/launch.cuh"

namespace cv::warpcv::detail {
namespace {

using namespace device;

constexpr int kResultsPerThread = 4;
constexpr int kEntriesPerThread = 8;

template <int Side>
constexpr int kListThreads = Side* Side / kResultsPerThread;

template <int Side>
struct ListedShared {
    /// The differences, along both axes, between the windows' counts of the skipped pixels.
    int tally[Side][Side + 1];
    uint32_t pending[RankMasks::padded(RankMasks::kRanks)];
    uint32_t onEdge[RankMasks::kWords]; ///< A bit for each pending pixel that the border repeats.
    uint32_t ofWarps[kWarpLanes];
};

/// A rectangle of a piece's source, in the form in which entries are quickest to test.
struct EntryRange {
    uint32_t left, cols, top, rows;

    __device__ EntryRange(const Window& window, const Window& source)
        : left(window.left - source.left), cols(max(window.cols, 0)),
          top(static_cast<uint32_t>(window.top - source.top) << 16),
          rows(static_cast<uint32_t>(max(window.rows, 0)) << 16)
    {
    }

    __device__ bool holds(uint32_t entry) const
    {
        return (entry & 0xFFFF) - left < cols && entry - top < rows;
    }
};

template <int Side>
class ListedTile {
    using Entries = Array<uint32_t, kEntriesPerThread>;

public:
    __device__ explicit ListedTile(const MedianLists& lists)
        : lists_(lists), around_(lists.around), piece_(lists),
          tile_(Window{piece_.results.left + static_cast<int>(blockIdx.x) * Side,
                       piece_.results.top + static_cast<int>(blockIdx.y) * Side, Side, Side}
                    .clippedTo(around_.src)),
          masks_(sizeof(ListedShared<Side>), tile_.cols, tile_.rows, around_.cols),
          shared_(*sharedArray<ListedShared<Side>>())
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
        constexpr unsigned kStride = kListThreads<Side> * kEntriesPerThread;
        bool skipping = true;
        int sharedByAll = 0;
        const EntryRange heldByAny(heldByAnyWindow(), piece_.source);
        const EntryRange heldByAll(heldOnceByAllWindows(), piece_.source);
#pragma unroll 1
        for (unsigned first = 0; first < piece_.length(); first += kStride) {
            const unsigned own = first + threadIdx.x * kEntriesPerThread;
            Entries entries{};
            const uint32_t listed = read(own, entries);
            uint32_t wanted = listed & among(entries, heldByAny);
            if (skipping) {
                const uint32_t shared = wanted & among(entries, heldByAll);
                const uint32_t copies =
                    sumInBlock(__popc(shared) + copiesOf(own, wanted & ~shared), shared_.ofWarps)
                        .total;
                skipping = copies <= skippable;
                skippable -= copies;
                if (skipping) {
                    sharedByAll += __popc(shared);
                    wanted = tally(own, wanted & ~shared);
                    if (__syncthreads_count(wanted != 0 ? 1 : 0) == 0)
                        continue;
                } else {
                    subtractTally(sharedByAll);
                }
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
        return threadX() % Side;
    }
    __device__ static int ownRow(int i)
    {
        return threadX() / Side * kResultsPerThread + i;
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

    __device__ uint32_t entryAt(unsigned index) const
    {
        return loadAt<uint32_t>(lists_.entries, MedianPiece::start(lists_) + index);
    }

    /// `wanted` has a bit for each entry from `first` on.
    __device__ uint32_t copiesOf(unsigned first, uint32_t wanted) const
    {
        const Window held = heldByAnyWindow();
        if (held.cols == tile_.cols + around_.cols - 1 &&
            held.rows == tile_.rows + around_.rows - 1)
            return __popc(wanted);
        uint32_t copies = 0;
        forEachBit(wanted, [&](int i) {
            copies += copiesOf(across(entryAt(first + i)), down(entryAt(first + i)));
        });
        return copies;
    }

    __device__ Window heldByAnyWindow() const
    {
        return withHalo(around_, tile_).clippedTo(around_.src);
    }

    __device__ Window heldOnceByAllWindows() const
    {
        const int left = max(tile_.left + tile_.cols - 1 - around_.anchorX, 1);
        const int top = max(tile_.top + tile_.rows - 1 - around_.anchorY, 1);
        return {left, top, min(tile_.left + around_.anchorX + 1, around_.src.cols - 1) - left,
                min(tile_.top + around_.anchorY + 1, around_.src.rows - 1) - top};
    }

    __device__ __forceinline__ static uint32_t among(const Entries& entries,
                                                     const EntryRange& range)
    {
        uint32_t held = 0;
#pragma unroll
        for (int i = 0; i < kEntriesPerThread; ++i)
            held |= range.holds(entries[i]) ? 1U << i : 0;
        return held;
    }

    /// Returns a bit for each entry that the list has.
    __device__ __forceinline__ uint32_t read(unsigned first, Entries& entries) const
    {
        if (first >= piece_.length())
            return 0;
        const unsigned count = min(piece_.length() - first, unsigned{kEntriesPerThread});
        if (count == kEntriesPerThread)
            entries =
                loadAligned<Entries>(lists_.entries + (MedianPiece::start(lists_) + first) * 4);
        else
            forEachSelected<kEntriesPerThread>((1U << count) - 1,
                                               [&](int i) { entries[i] = entryAt(first + i); });
        return (1U << count) - 1;
    }

    /// Returns the entries on the image's edge, which it leaves for the masks.
    __device__ __forceinline__ uint32_t tally(unsigned firstEntry, uint32_t wanted) const
    {
        uint32_t left = 0;
        forEachBit(wanted, [&](int i) {
            const Reach x = across(entryAt(firstEntry + i));
            const Reach y = down(entryAt(firstEntry + i));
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
        for (int i = 1; threadX() < Side && i < Side; ++i)
            shared_.tally[i][threadX()] += shared_.tally[i - 1][threadX()];
        __syncthreads();
        for (int i = 1; threadX() < Side && i < Side; ++i)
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
            __ballot_sync(kEveryLane, shared_.onEdge[threadX() % kWarpLanes] != 0 ? 1 : 0) != 0;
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
        return __syncthreads_and(finished ? 1 : 0) != 0;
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
    ListedShared<Side>& shared_;
    int before_[kResultsPerThread] = {}; ///< How many more pixels come before each median.
    int pending_ = 0;
};

template <int Side>
__global__ void __launch_bounds__(kListThreads<Side>, 1024 / kListThreads<Side>)
    listedMedianKernel(const __grid_constant__ MedianLists lists)
{
    ListedTile<Side>(lists).run();
}

template <int Side>
cudaError_t launchTiles(const MedianLists& lists, cudaStream_t stream)
{
    const Image& src = lists.around.src;
    const dim3 grid(divideUp(std::min(lists.pieceSide, src.cols), Side),
                    divideUp(std::min(lists.pieceSide, src.rows), Side), lists.count);
    return launch<listedMedianKernel<Side>>(
        {grid, dim3(kListThreads<Side>),
         sizeof(ListedShared<Side>) + RankMasks::bytesFor(Side, Side)},
        stream, lists);
}

} // namespace

cudaError_t launchListedMedian(const MedianLists& lists, cudaStream_t stream)
{
    return lists.around.cols <= tuning::kWidestMedianOfSmallTiles
               ? launchTiles<MedianLists::kLargestTile / 2>(lists, stream)
               : launchTiles<MedianLists::kLargestTile>(lists, stream);
}

} // namespace cv::warpcv::detail
