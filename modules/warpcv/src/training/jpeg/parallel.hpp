// SPDX-License-Identifier: Apache-2.0
#pragma once

#include <opencv2/core/utility.hpp>

#include <atomic>

namespace cv::warpcv::detail {

/// How many host threads to use for this many items.
inline int threadsFor(size_t items)
{
    return static_cast<int>(std::min<size_t>(items, std::max(getNumThreads(), 1)));
}

/// Calls `work(item, thread)` for each item. A thread takes the next item as soon as it is free,
/// because files differ widely in size.
template <class Work>
void shareAmong(int threads, size_t items, const Work& work)
{
    std::atomic<size_t> next = 0;
    parallel_for_({0, threads}, [&](const Range& own) {
        for (size_t item = next++; item < items; item = next++)
            work(item, own.start);
    });
}

/// Calls `work(item)` for each item.
template <class Work>
void inParallel(size_t items, const Work& work)
{
    shareAmong(threadsFor(items), items, [&](size_t item, int /*thread*/) { work(item); });
}

} // namespace cv::warpcv::detail
