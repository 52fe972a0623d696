// SPDX-License-Identifier: Apache-2.0
#include "ranking/ranking.hpp"

#include "arguments/transfer_images.hpp"

namespace cv::warpcv::detail {
namespace {

using device::Key;
using device::List;

constexpr size_t kMinKeys = 1024;
constexpr size_t kMaxKeys = size_t{1} << 29;
constexpr size_t kKeysPerFetch = 4096;

/// About one cell in this many of a noisy image is a peak.
constexpr size_t kCellsPerPeak = 8;

} // namespace

Ranking::Ranking(const Call& call, size_t expected, int wanted, const Finder& find) : call_(call)
{
    const auto capacity = static_cast<unsigned>(std::clamp(expected, kMinKeys, kMaxKeys));
    const unsigned count = collect(capacity, find);
    if (count > kMaxKeys)
        call.fail(Error::StsOutOfRange, "there are over 2^29 candidates; raise the threshold");
    if (count > capacity)
        collect(count, find);
    size_ = std::min(static_cast<int>(count), wanted);
    if (count > 1)
        sort(count);
}

Ranking::Ranking(const Call& call, const PeakSearch& search, int wanted)
    : Ranking(call, static_cast<size_t>(search.cells.cols) * search.cells.rows / kCellsPerPeak,
              wanted,
              [&](const List& found) { return launchFindPeaks(search, found, call.stream()); })
{
}

unsigned Ranking::collect(unsigned capacity, const Finder& find)
{
    const List list{memory_.emplace(call_, List::kHeaderBytes + 2 * sizeof(Key) * capacity).data(),
                    capacity};
    call_.check(cudaMemsetAsync(list.data, 0, List::kHeaderBytes, call_.stream()));
    call_.check(find(list));
    sorted_ = list.items();
    unsigned count = 0;
    fetchBytes(call_, &count, list.data, sizeof count);
    return count;
}

void Ranking::sort(unsigned count)
{
    sorted_ = queueSort(call_, sorted_, count, size_);
}

uint8_t* queueSort(const Call& call, uint8_t* keys, unsigned count, unsigned kept)
{
    uint8_t* other = keys + count * sizeof(Key);
    call.check(launchSortBatches({keys, keys, count, kept, 1}, call.stream()));
    for (unsigned width = kSortedBatch; width < count; width *= kMergedSequences) {
        call.check(launchMerge({keys, other, count, kept, width}, call.stream()));
        std::swap(keys, other);
    }
    return keys;
}

Key Ranking::operator[](int index)
{
    const size_t had = fetched_.size();
    if (static_cast<size_t>(index) >= had) {
        fetched_.resize(std::min<size_t>(4 * static_cast<size_t>(index) + kKeysPerFetch, size_));
        fetchBytes(call_, &fetched_[had], sorted_ + had * sizeof(Key),
                   (fetched_.size() - had) * sizeof(Key));
    }
    return fetched_[index];
}

} // namespace cv::warpcv::detail
