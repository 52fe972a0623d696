// SPDX-License-Identifier: Apache-2.0
// Sets of up to 64 small integers, for nodes and for views.
#pragma once

#include <cstdint>

namespace cv::warpcv::detail {

using IndexSet = uint64_t;

constexpr int kMaxIndices = 64;

constexpr IndexSet only(int index)
{
    return IndexSet{1} << index;
}

constexpr IndexSet below(int end)
{
    return end < kMaxIndices ? only(end) - 1 : ~IndexSet{};
}

constexpr bool contains(IndexSet set, int index)
{
    return (set & only(index)) != 0;
}

constexpr int countOf(IndexSet set)
{
    return __builtin_popcountll(set);
}

constexpr int lowestOf(IndexSet set)
{
    return __builtin_ctzll(set);
}

constexpr int highestOf(IndexSet set)
{
    return kMaxIndices - 1 - __builtin_clzll(set);
}

template <class Predicate>
IndexSet thoseOf(IndexSet set, Predicate holdsFor)
{
    for (IndexSet left = set; left != 0; left &= left - 1)
        set &= holdsFor(lowestOf(left)) ? ~IndexSet{} : ~only(lowestOf(left));
    return set;
}

/// A set as the range of a for loop.
template <int (*Next)(IndexSet)>
struct IndexRange {
    IndexSet left;

    IndexRange begin() const { return *this; }
    IndexRange end() const { return {0}; }
    bool operator!=(const IndexRange& other) const { return left != other.left; }
    int operator*() const { return Next(left); }
    void operator++() { left &= ~only(Next(left)); }
};

using Ascending = IndexRange<lowestOf>;
using Descending = IndexRange<highestOf>;

} // namespace cv::warpcv::detail
