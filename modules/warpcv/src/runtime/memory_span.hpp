// SPDX-License-Identifier: Apache-2.0
// Arithmetic on spans of device memory.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>

namespace cv::warpcv::detail {

/// a * b + c, or nothing if that could not be the size of an object.
inline std::optional<size_t> checkedSize(size_t a, size_t b, size_t c = 0)
{
    size_t size = 0;
    if (__builtin_mul_overflow(a, b, &size) || __builtin_add_overflow(size, c, &size) ||
        size > PTRDIFF_MAX)
        return std::nullopt;
    return size;
}

/// Whether the pointer and the step are multiples of `width`, a power of two.
inline bool isAligned(const void* data, size_t step, size_t width)
{
    return ((reinterpret_cast<uintptr_t>(data) | step) & (width - 1)) == 0;
}

/// The memory of one or more rows, each of `rowBytes` bytes.
struct MemorySpan {
    const void* data;
    size_t rowBytes;
    size_t rows = 1;
    size_t step = 0;

    uintptr_t begin() const { return reinterpret_cast<uintptr_t>(data); }
    uintptr_t end() const { return begin() + (rows - 1) * step + rowBytes; }
};

/// The answer is exact for spans with the same step, such as two ROIs of an image. Other spans
/// count as overlapping if their address ranges do.
inline bool mayOverlap(MemorySpan a, MemorySpan b)
{
    if (b.begin() < a.begin())
        std::swap(a, b);
    if (a.end() <= b.begin())
        return false;
    const size_t step = a.step;
    if (a.rows == 1 || step == 0 || (b.rows > 1 && b.step != step))
        return true;
    const size_t column = (b.begin() - a.begin()) % step;
    return column < a.rowBytes || column + b.rowBytes > step;
}

} // namespace cv::warpcv::detail
