// SPDX-License-Identifier: Apache-2.0
// Finds each pixel's cheapest disparity, in a time that does not depend on the window's size.
//
// A block moves down a strip of 256 columns. Each warp has one batch of disparities, and each
// thread eight columns. For every column and disparity it keeps the difference between the products
// of the window that ends there and of the one to its left. Moving down changes that by only the
// four corner pixels, which is two dp2a instructions. Summing along the row then gives the windows.
#include "device/collective/warp_sums.cuh"
#include "device/core/array.cuh"
#include "device/core/atomics.cuh"
#include "device/core/borders.cuh"
#include "device/core/dependent_launch.cuh"
#include "device/core/registers.cuh"
#include "runtime/device_facts.hpp"
#include "runtime/launch.cuh"
#include "stereo/blocks/blocks_args.hpp"

namespace cv::warpcv::detail {
namespace {

using namespace device;

constexpr int kRunColumns = 8;
constexpr int kStripColumns = kRunColumns * kWarpLanes;
constexpr int kBlockBatches = kStripColumns / kWarpLanes;
constexpr int kBlockDisparities = kBlockBatches * kBatchDisparities;
constexpr int kStripsPerProcessor = 2;

/// Eight words of a thread.
using Run = Array<int, kRunColumns>;

/// A row in shared memory. The first halves of all runs come before the second halves, so that
/// neither a thread for each run nor one for each word meets a bank conflict.
template <int Words>
struct SplitRow {
    using Half = Pack<int, kRunColumns / 2>;
    Half halves[2][Words / kRunColumns + 4];

    __device__ int& operator[](int i) { return halves[i / 4 % 2][i / kRunColumns].elements[i % 4]; }

    __device__ Run run(int index) const
    {
        return sameBits<Run>(Array<Half, 2>{halves[0][index], halves[1][index]});
    }

    __device__ void setRun(int index, const Run& words)
    {
        const auto both = sameBits<Array<Half, 2>>(words);
        halves[0][index] = both[0];
        halves[1][index] = both[1];
    }
};

/// What a block needs to move down by one row.
struct StagedRow {
    /// Pairs of 16-bit factors, from the left image's entering and leaving row.
    SplitRow<kStripColumns> entering, leaving;
    SplitRow<kStripColumns> winners;                      ///< Only when finding rivals.
    SplitRow<kStripColumns + kBlockDisparities> corners;  ///< Four signed bytes of the right image.
    SplitRow<kStripColumns + kBlockDisparities> energies; ///< As keys.
};

/// A key has a cost in its high bits. Its low 3 bits count back from the batch's last disparity.
struct StripMemory {
    StagedRow rows[2];
    SplitRow<kStripColumns> keys[2][kBlockBatches];
};

struct CostsJob : BlocksJob {
    int stripRows;
    unsigned stripsAcross;
};

/// Columns and rows name a window by its bottom right corner.
struct Strip {
    int left, top, bottom;
    int firstBatch;
    int reach; ///< From a window's first pixel to its last.

    __device__ explicit Strip(const CostsJob& job)
        : firstBatch(static_cast<int>(blockIdx.y) * kBlockBatches), reach(2 * job.radius)
    {
        left = job.disparities +
               static_cast<int>(blockIdx.x % job.stripsAcross) * (kStripColumns - reach);
        top = static_cast<int>(blockIdx.x / job.stripsAcross) * job.stripRows;
        bottom = min(top + job.stripRows + reach, job.rows);
    }

    __device__ bool isWhole(int y) const { return y >= top + reach; }
};

/// A thread's share of a StagedRow. It is loaded before the move to the previous row and stored
/// after it, which hides the latency.
template <bool FindsRivals>
class RowShare {
public:
    __device__ RowShare(const CostsJob& job, const Strip& strip, int y)
        : hasLeavingRow_(y > strip.top + strip.reach)
    {
        // Hoisting the column offsets out of the loop over rows would make the rivals' kernel
        // spill.
        const int x = (FindsRivals ? pinned(strip.left) : strip.left) + threadX();
        const int rightX = x - strip.firstBatch * kBatchDisparities - kBlockDisparities;
        const int centreY = max(y - job.radius, 0);
        const auto centreOf = [&](int column) {
            return Replicate()(column - job.radius, job.cols);
        };
        const auto cornersAt = [&](const Plane& image, int column) {
            const uint8_t* lower = image.row(y);
            const uint8_t* upper = image.row(max(y - strip.reach - 1, 0));
            const unsigned last = Replicate()(column, job.cols);
            const unsigned gone = Replicate()(column - strip.reach - 1, job.cols);
            return Corners{load<uint8_t>(lower + last), load<uint8_t>(lower + gone),
                           load<uint8_t>(upper + last), load<uint8_t>(upper + gone)};
        };
        left_ = cornersAt(job.images[0], x);
#pragma unroll
        for (int i = 0; i < 2; ++i) {
            if (!hasRightColumn(i))
                break;
            right_[i] = cornersAt(job.images[1], rightX + i * kStripColumns);
            energies_[i] =
                loadAt<int>(job.energies[1].row(centreY), centreOf(rightX + i * kStripColumns));
        }
        if constexpr (FindsRivals)
            winner_ = loadAt<BlockMatch>(job.winners.row(centreY), centreOf(x)).disparity();
    }

    __device__ void storeIn(StagedRow& row, const Strip& strip) const
    {
        // In the strip's first columns and rows the window is still filling, so no pixel leaves it.
        const auto factors = [&](int last, int gone, int scale) {
            return static_cast<int>(__byte_perm(
                (last - 128) * scale, threadX() > strip.reach ? (128 - gone) * scale : 0, 0x5410));
        };
        constexpr int kScale = 2 * kBatchDisparities;
        row.entering[threadX()] = factors(left_[0], left_[1], -kScale);
        row.leaving[threadX()] = factors(left_[2], left_[3], hasLeavingRow_ ? kScale : 0);
#pragma unroll
        for (int i = 0; i < 2; ++i) {
            if (!hasRightColumn(i))
                break;
            const uint32_t bytes = __byte_perm(right_[i][0] + (right_[i][1] << 8),
                                               right_[i][2] + (right_[i][3] << 8), 0x5410);
            row.corners[threadX() + i * kStripColumns] = static_cast<int>(bytes ^ 0x80808080);
            row.energies[threadX() + i * kStripColumns] = energies_[i] * kBatchDisparities;
        }
        if constexpr (FindsRivals)
            row.winners[threadX()] = winner_;
    }

private:
    using Corners = Array<int, 4>;

    __device__ static bool hasRightColumn(int i)
    {
        return i == 0 || threadX() < kBlockDisparities;
    }

    bool hasLeavingRow_;
    Corners left_{};
    Corners right_[2]{};
    int energies_[2]{};
    int winner_ = 0;
};

/// The running differences of a thread's columns and disparities.
class BatchSums {
public:
    __device__ void moveDown(const StagedRow& row)
    {
        const Shifted corners = shiftedOf(row.corners);
        const Run entering = row.entering.run(lane());
        const Run leaving = row.leaving.run(lane());
#pragma unroll
        for (int d = 0; d < kBatchDisparities; ++d) {
#pragma unroll
            for (int i = 0; i < kRunColumns; ++i) {
                const int right = corners[kRunColumns + i - d];
                steps_[d][i] =
                    __dp2a_hi(leaving[i], right, __dp2a_lo(entering[i], right, steps_[d][i]));
            }
        }
    }

    /// The least key of each column. The whole warp must call it.
    template <bool FindsRivals>
    __device__ Run bestKeys(const StagedRow& row, int firstDisparity) const
    {
        const Shifted energies = shiftedOf(row.energies);
        const uint64_t leftOut =
            FindsRivals ? nearWinners(row.winners.run(lane()), firstDisparity) : 0;
        Run best;
#pragma unroll
        for (int d = 0; d < kBatchDisparities; ++d) {
            int total = 0;
#pragma unroll
            for (const int step : steps_[d].items)
                total += step;
            int product = sumOfEarlierLanes(total) + (kBatchDisparities - 1 - d);
#pragma unroll
            for (int i = 0; i < kRunColumns; ++i) {
                product += steps_[d][i];
                const bool isLeftOut = (leftOut >> (8 * i + d) & 1) != 0;
                const int key = isLeftOut ? INT_MAX : product + energies[kRunColumns + i - d];
                best[i] = d == 0 ? key : min(best[i], key);
            }
        }
        return best;
    }

    __device__ static int lane()
    {
        return threadX() % kWarpLanes;
    }
    __device__ static int batch()
    {
        return threadX() / kWarpLanes;
    }

private:
    /// A byte for each column, with a bit for each disparity of the batch that is within 1 of its
    /// winner.
    __device__ static uint64_t nearWinners(const Run& winners, int firstDisparity)
    {
        uint64_t bytes = 0;
#pragma unroll
        for (int i = 0; i < kRunColumns; ++i) {
            const unsigned shift = min(static_cast<unsigned>(winners[i] + 1 - firstDisparity), 16U);
            bytes |= uint64_t{7U << shift >> 2 & 0xFF} << 8 * i;
        }
        return bytes;
    }

    /// The right image's words for the thread's columns, after the eight before them.
    using Shifted = Array<int, 2 * kRunColumns>;

    __device__ static Shifted shiftedOf(const SplitRow<kStripColumns + kBlockDisparities>& row)
    {
        const int first = lane() + kBlockBatches - 1 - batch();
        return sameBits<Shifted>(Array<Run, 2>{row.run(first), row.run(first + 1)});
    }

    Run steps_[kBatchDisparities]{};
};

/// Offers the best of the block's batches for the thread's own column.
__device__ __forceinline__ void offerBest(SplitRow<kStripColumns>* keys, int batches,
                                          int firstBatch, uint8_t* match)
{
    constexpr int kPlaceBits = kBatchDisparities - 1;
    int best = keys[0][threadX()];
    int bestBatch = 0;
#pragma unroll
    for (int batch = 1; batch < kBlockBatches; ++batch) {
        const int key = batch < batches ? keys[batch][threadX()] : INT_MAX;
        if ((key | kPlaceBits) < best) {
            best = key;
            bestBatch = batch;
        }
    }
    atomicMin(contended<unsigned long long>(match),
              BlockMatch::of(best >> 3, firstBatch + bestBatch, best & kPlaceBits).bits);
}

template <bool FindsRivals>
__global__ void __launch_bounds__(kStripColumns, kStripsPerProcessor)
    blockCostsKernel(const __grid_constant__ CostsJob job)
{
    StripMemory& memory = *sharedArray<StripMemory>();
    const Strip strip(job);
    const int batches = min(job.disparities / kBatchDisparities - strip.firstBatch, kBlockBatches);
    // The shuffle tells the compiler that this value, and so each branch on it, is warp-uniform.
    const int batch = valueOfLane(BatchSums::batch(), 0);
    const int x = strip.left + threadX();
    const bool hasAnswers = threadX() >= strip.reach && x < job.cols;
    const Plane& matches = FindsRivals ? job.rivals : job.winners;
    waitForPreviousKernel();

    RowShare<FindsRivals>(job, strip, strip.top).storeIn(memory.rows[0], strip);
    __syncthreads();
    BatchSums sums;
    for (int y = strip.top, turn = 0; y < strip.bottom; ++y, turn ^= 1) {
        const RowShare<FindsRivals> next(job, strip, min(y + 1, job.rows - 1));
        if (batch < batches)
            sums.moveDown(memory.rows[turn]);
        next.storeIn(memory.rows[turn ^ 1], strip);
        if (batch < batches && strip.isWhole(y))
            memory.keys[turn][batch].setRun(
                BatchSums::lane(),
                sums.bestKeys<FindsRivals>(memory.rows[turn],
                                           (strip.firstBatch + batch) * kBatchDisparities));
        __syncthreads();
        if (hasAnswers && strip.isWhole(y))
            offerBest(memory.keys[turn], batches, strip.firstBatch,
                      matches.row(y - job.radius) + (x - job.radius) * sizeof(BlockMatch));
    }
}

} // namespace

cudaError_t launchBlockCosts(const BlocksJob& job, cudaStream_t stream)
{
    // A strip first has to fill its windows, so strips are as tall as they can be and still fill
    // the GPU once. Very tall ones would leave it half idle at the end.
    constexpr int kShortest = 8;
    constexpr int kTallest = 160;
    const int reach = 2 * job.radius;
    const int across = divideUp(job.cols - job.disparities - reach, kStripColumns - reach);
    const int layers = divideUp(job.disparities, kBlockDisparities);
    const int down =
        std::max(deviceFacts().processors * kStripsPerProcessor / (across * layers), 1);
    const int stripRows = std::clamp(divideUp(job.rows - reach, down), kShortest, kTallest);

    const CostsJob costs{job, stripRows, static_cast<unsigned>(across)};
    const LaunchShape shape =
        withoutOverlap({dim3(tileCount(across, divideUp(job.rows - reach, stripRows)), layers),
                        dim3(kStripColumns), sizeof(StripMemory)});
    const cudaError_t status = launch<blockCostsKernel<false>>(shape, stream, costs);
    return status == cudaSuccess && job.rivals.data != nullptr
               ? launch<blockCostsKernel<true>>(shape, stream, costs)
               : status;
}

} // namespace cv::warpcv::detail
