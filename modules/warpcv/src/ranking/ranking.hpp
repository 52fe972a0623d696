// SPDX-License-Identifier: Apache-2.0
#pragma once

#include "ranking/ranking_launch.hpp"
#include "runtime/scratch.hpp"

#include <functional>
#include <vector>

namespace cv::warpcv::detail {

/// Sorts keys in descending order, and returns where the first `kept` will be. `keys` must have
/// room for twice `count`.
uint8_t* queueSort(const Call& call, uint8_t* keys, unsigned count, unsigned kept);

/// The keys that a kernel finds, in descending order. None is lost to a full list, so the result
/// does not depend on the order in which threads append them.
class Ranking {
public:
    using Finder = std::function<cudaError_t(const device::List& found)>;

    static constexpr int kAll = INT_MAX;

    /// Waits for the stream. If `find` finds more keys than `expected`, it may be called again.
    Ranking(const Call& call, size_t expected, int wanted, const Finder& find);

    Ranking(const Call& call, const PeakSearch& search, int wanted);

    /// The number of keys, which is at most `wanted`.
    int size() const { return size_; }

    const uint8_t* onDevice() const { return sorted_; }

    /// Returns a key. Keys are downloaded on demand, in growing batches.
    device::Key operator[](int index);

private:
    /// Runs `find` on a new list, and returns how many keys it found, which may exceed `capacity`.
    unsigned collect(unsigned capacity, const Finder& find);

    void sort(unsigned count);

    const Call& call_;
    std::optional<Scratch> memory_; ///< The list, and a second buffer of its size for sorting.
    uint8_t* sorted_ = nullptr;
    int size_ = 0;
    std::vector<device::Key> fetched_;
};

} // namespace cv::warpcv::detail
