// SPDX-License-Identifier: Apache-2.0
#include "peaks/ranking.hpp"

#include "runtime/transfer_images.hpp"

namespace cv::warpcv::detail {
namespace {

using device::Key;
using device::List;

constexpr size_t kMostKeys = size_t{1} << 30;
constexpr size_t kHeaderKeys = List::kHeaderBytes / sizeof(Key);

/// About one cell in this many of a noisy image is a peak.
constexpr size_t kCellsPerPeak = 8;

} // namespace

Ranking::Ranking(const Call& call, size_t expected, int wanted, const Finder& find) : call_(call)
{
    const auto capacity =
        static_cast<unsigned>(std::clamp<size_t>(expected, kSortedBatch, kMostKeys));
    const unsigned count = collect(capacity, find);
    if (count > kMostKeys)
        call.fail(Error::StsOutOfRange, "there are over 2^30 candidates; raise the threshold");
    if (count > capacity)
        collect(count, find);
    size_ = std::min(static_cast<int>(count), wanted);
    if (count > kSortedBatch)
        mergeBatches(count);
}

Ranking::Ranking(const Call& call, const PeakSearch& search, int wanted)
    : Ranking(call, static_cast<size_t>(search.cells.cols) * search.cells.rows / kCellsPerPeak,
              wanted,
              [&](const List& found) { return launchFindPeaks(search, found, call.stream()); })
{
}

unsigned Ranking::collect(unsigned capacity, const Finder& find)
{
    const List list{list_.emplace(call_, List::kHeaderBytes + capacity * sizeof(Key)).data(),
                    capacity};
    fetched_.resize(kHeaderKeys + kSortedBatch);
    const size_t firstBytes = fetched_.size() * sizeof(Key);
    call_.check(cudaMemsetAsync(list.data, 0, firstBytes, call_.stream()));
    call_.check(find(list));
    call_.check(launchSortBatches(list, call_.stream()));
    fetchBytes(call_, fetched_.data(), list.data, firstBytes);
    const unsigned count = device::lowHalf(fetched_[0]);
    fetched_.erase(fetched_.begin(), fetched_.begin() + kHeaderKeys);
    sorted_ = list.items();
    return count;
}

void Ranking::mergeBatches(unsigned count)
{
    fetched_.clear();
    uint8_t* other = spare_.emplace(call_, count * sizeof(Key)).data();
    for (unsigned width = kSortedBatch; width < count; width *= 2) {
        call_.check(launchMerge({sorted_, other, count, width, static_cast<unsigned>(size_)},
                                call_.stream()));
        std::swap(sorted_, other);
    }
}

Key Ranking::operator[](int index)
{
    const size_t had = fetched_.size();
    if (static_cast<size_t>(index) >= had) {
        fetched_.resize(std::min<size_t>(4 * static_cast<size_t>(index + kSortedBatch), size_));
        fetchBytes(call_, &fetched_[had], sorted_ + had * sizeof(Key),
                   (fetched_.size() - had) * sizeof(Key));
    }
    return fetched_[index];
}

} // namespace cv::warpcv::detail
