// SPDX-License-Identifier: Apache-2.0
// Median filters that read global memory directly, by a sorting network, a sliding histogram or
// radix selection. Each thread computes consecutive rows of one column of elements.
#include "device/core/borders.cuh"
#include "device/core/dependent_launch.cuh"
#include "device/core/threads.cuh"
#include "filters/filters_launch.hpp"
#include "filters/median_network.cuh"
#include "filters/tuning.hpp"
#include "runtime/launch.cuh"
#include "runtime/visit_sizes.hpp"

namespace cv::warpcv::detail {
namespace {

using namespace device;

struct MedianJob {
    Neighbourhood around;
    int rowsPerThread;
};

/// A thread's column, read and written as keys: unsigned integers that sort as the elements do,
/// with NaNs at the ends.
template <class Bits>
class KeyColumn {
public:
    using Key = std::conditional_t<sizeof(Bits) == 8, uint64_t, uint32_t>;
    static constexpr Key kTopBit = Key{1} << (8 * sizeof(Bits) - 1);

    __device__ explicit KeyColumn(const MedianJob& job)
        : around_(job.around), index_(static_cast<int>(blockIdx.x) * blockWidth() + threadX()),
          top_(static_cast<int>(tileY()) * job.rowsPerThread),
          end_(index_ < around_.rowElements() ? min(top_ + job.rowsPerThread, around_.src.rows)
                                              : 0),
          channel_(index_ % around_.channels)
    {
        const int depth = around_.depth;
        const bool isFloat = depth == DEPTH_16F || depth == DEPTH_32F || depth == kDepth64F;
        signFlip_ = depth == DEPTH_8U || depth == DEPTH_16U ? 0 : kTopBit;
        negativeFlip_ = isFloat ? kTopBit - 1 : 0;
    }

    __device__ int top() const { return top_; }
    __device__ int end() const { return end_; }

    /// Row `y` of the image, for at().
    __device__ const uint8_t* row(int y) const
    {
        return around_.src.row(Replicate()(y, around_.src.rows));
    }

    /// The key `dx` pixels to the right of the thread's column, with a replicated border.
    __device__ Key at(const uint8_t* row, int dx) const
    {
        const int last = around_.rowElements() - around_.channels + channel_;
        const int index = min(max(index_ + dx * around_.channels, channel_), last);
        return unsignNegative(load<Bits>(row + index * sizeof(Bits))) ^ signFlip_;
    }

    __device__ void write(int y, Key key) const
    {
        store(around_.dst.row(y) + index_ * sizeof(Bits),
              static_cast<Bits>(unsignNegative(key ^ signFlip_)));
    }

private:
    /// Inverts a negative float's magnitude bits, which sort backwards. This is its own inverse.
    __device__ Key unsignNegative(Key bits) const
    {
        return sizeof(Bits) > 1 && (bits & kTopBit) != 0 ? bits ^ negativeFlip_ : bits;
    }

    const Neighbourhood& around_;
    int index_, top_, end_;
    int channel_;
    Key signFlip_, negativeFlip_;
};

struct KeyOrder {
    __device__ static uint32_t minimum(uint32_t a, uint32_t b) { return min(a, b); }
    __device__ static uint32_t maximum(uint32_t a, uint32_t b) { return max(a, b); }
};

template <class Bits, int Side>
__global__ void sortingMedianKernel(const __grid_constant__ MedianJob job)
{
    const KeyColumn<Bits> column(job);
    waitForPreviousKernel();
    if (column.top() >= column.end())
        return;
    const auto sortedRow = [&](int y) {
        Array<uint32_t, Side> keys;
#pragma unroll
        for (int i = 0; i < Side; ++i)
            keys[i] = column.at(column.row(y), i - Side / 2);
        return sorted<KeyOrder>(keys);
    };
    Array<Array<uint32_t, Side>, Side> rows;
#pragma unroll
    for (int i = 0; i < Side - 1; ++i)
        rows[i] = sortedRow(column.top() + i - Side / 2);
#pragma unroll 1
    for (int first = column.top();; first += Side) {
#pragma unroll
        for (int i = 0; i < Side; ++i) {
            rows[(i + Side - 1) % Side] = sortedRow(first + i + Side / 2);
            column.write(first + i, medianOfSortedRows<KeyOrder>(rows));
            if (first + i + 1 == column.end())
                return;
        }
    }
}

constexpr int kCountingThreads = 64;

/// A thread's histogram of bytes, with two counts in each word. All its words are in one bank of
/// shared memory, which avoids bank conflicts.
class SlidingHistogram {
public:
    static constexpr int kWords = 128;

    __device__ SlidingHistogram() : words_(reinterpret_cast<unsigned*>(sharedBytes()) + threadX())
    {
        for (int i = 0; i < kWords; ++i)
            words_[i * kCountingThreads] = 0;
    }

    /// No other thread uses the word. The atomic only saves waiting for its old value.
    __device__ void add(uint32_t key, int change)
    {
        atomicAdd(words_ + key / 2 * kCountingThreads, static_cast<unsigned>(change)
                                                           << key % 2 * 16);
        below_ += key < found_ ? change : 0;
    }

    /// Searches from the previous answer, which is usually close.
    __device__ uint32_t keyOfRank(int rank)
    {
        while (below_ > rank)
            below_ -= countOf(--found_);
        while (below_ + countOf(found_) <= rank)
            below_ += countOf(found_++);
        return found_;
    }

private:
    __device__ int countOf(uint32_t key) const
    {
        return static_cast<int>(words_[key / 2 * kCountingThreads] >> key % 2 * 16 & 0xFFFF);
    }

    unsigned* words_;
    uint32_t found_ = 128;
    int below_ = 0;
};

__global__ void countingMedianKernel(const __grid_constant__ MedianJob job)
{
    const KeyColumn<uint8_t> column(job);
    SlidingHistogram histogram;
    waitForPreviousKernel();
    if (column.top() >= column.end())
        return;
    const int radius = job.around.anchorX;
    const auto addRow = [&](int y, int change) {
        const uint8_t* row = column.row(y);
#pragma unroll 8
        for (int dx = -radius; dx <= radius; ++dx)
            histogram.add(column.at(row, dx), change);
    };
    for (int y = column.top() - 2 * radius; y < column.end(); ++y) {
        addRow(y + radius, 1);
        if (y < column.top())
            continue;
        column.write(y, histogram.keyOfRank(job.around.cols * job.around.rows / 2));
        addRow(y - radius, -1);
    }
}

constexpr int kSelectingThreads = 128;
constexpr int kDigitBits = 4;
constexpr int kDigits = 1 << kDigitBits;

/// Radix selection: finds the median's key one digit at a time, by counting the keys that match the
/// digits found so far.
template <class Bits>
__global__ void selectingMedianKernel(const __grid_constant__ MedianJob job)
{
    using Key = typename KeyColumn<Bits>::Key;
    const KeyColumn<Bits> column(job);
    const int radius = job.around.anchorX;
    auto* counts = reinterpret_cast<int*>(sharedBytes()) + threadX();
    waitForPreviousKernel();
    if (column.top() >= column.end())
        return;
    Key found = 0;
    int rank = job.around.cols * job.around.rows / 2;
#pragma unroll 1
    for (int shift = 8 * sizeof(Bits) - kDigitBits; shift >= 0; shift -= kDigitBits) {
        found <<= kDigitBits;
        for (int digit = 0; digit < kDigits; ++digit)
            counts[digit * kSelectingThreads] = 0;
        for (int y = column.top() - radius; y <= column.top() + radius; ++y) {
            const uint8_t* row = column.row(y);
#pragma unroll 4
            for (int dx = -radius; dx <= radius; ++dx) {
                const Key digit = (column.at(row, dx) >> shift) - found;
                if (digit < kDigits)
                    atomicAdd(counts + static_cast<int>(digit) * kSelectingThreads, 1);
            }
        }
        for (const int* count = counts; rank >= *count; count += kSelectingThreads, ++found)
            rank -= *count;
    }
    column.write(column.top(), found);
}

template <auto Kernel>
cudaError_t launchColumns(const Neighbourhood& around, int threads, int rowsPerThread,
                          cudaStream_t stream, size_t sharedBytes = 0)
{
    const dim3 grid =
        gridOf(divideUp(around.rowElements(), threads), divideUp(around.src.rows, rowsPerThread));
    return launch<Kernel>({grid, dim3(threads), sharedBytes}, stream,
                          MedianJob{around, rowsPerThread});
}

} // namespace

cudaError_t launchSortingMedian(const Neighbourhood& around, cudaStream_t stream)
{
    return visitConstant<1, 2, 4>(1 << sizeShift(around.depth), [&](auto bytes) {
        constexpr int kBytes = decltype(bytes)::value;
        using Bits = std::conditional_t<kBytes == 4, uint32_t, Word<kBytes>>;
        return around.cols == 3
                   ? launchColumns<sortingMedianKernel<Bits, 3>>(around, 128, 15, stream)
                   : launchColumns<sortingMedianKernel<Bits, 5>>(around, 128, 15, stream);
    });
}

cudaError_t launchCountingMedian(const Neighbourhood& around, cudaStream_t stream)
{
    const double elements = static_cast<double>(around.rowElements()) * around.src.rows;
    const int rows = tuning::countingMedianRows(elements, around.rows, deviceFacts());
    return launchColumns<countingMedianKernel>(around, kCountingThreads, rows, stream,
                                               sizeof(uint32_t) * SlidingHistogram::kWords *
                                                   kCountingThreads);
}

cudaError_t launchSelectingMedian(const Neighbourhood& around, cudaStream_t stream)
{
    return visitElementSize(around.depth, [&](auto bits) {
        return launchColumns<selectingMedianKernel<decltype(bits)>>(
            around, kSelectingThreads, 1, stream, sizeof(int) * kDigits * kSelectingThreads);
    });
}

} // namespace cv::warpcv::detail
