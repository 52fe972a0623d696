// SPDX-License-Identifier: Apache-2.0
#pragma once

#include "peaks/kernels.hpp"
#include "runtime/scratch.hpp"

#include <functional>
#include <vector>

namespace cv::warpcv::detail {

/// The keys that a kernel finds, the greatest first. None is lost for lack of room, so the result
/// does not depend on the order in which threads append them.
class Ranking {
public:
    using Finder = std::function<cudaError_t(const device::List& found)>;

    static constexpr int kAll = INT_MAX;

    /// Waits for the stream. `find` is called again if there turn out to be more than `expected`.
    Ranking(const Call& call, size_t expected, int wanted, const Finder& find);

    Ranking(const Call& call, const PeakSearch& search, int wanted);

    /// No more than were wanted.
    int size() const { return size_; }

    const uint8_t* onDevice() const { return sorted_; }

    /// Downloads as far as it has to.
    device::Key operator[](int index);

private:
    /// Returns how many there are.
    unsigned collect(unsigned capacity, const Finder& find);

    void sort(unsigned count);

    const Call& call_;
    std::optional<Scratch> memory_; ///< The list, and as much again to sort it in.
    uint8_t* sorted_ = nullptr;
    int size_ = 0;
    std::vector<device::Key> fetched_;
};

} // namespace cv::warpcv::detail
