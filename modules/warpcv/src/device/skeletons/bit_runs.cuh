// SPDX-License-Identifier: Apache-2.0
// The bit runs in the words of a bit plane, and the contacts between adjacent runs.
#pragma once

#include "device/access/selection.cuh"
#include "device/skeletons/bit_plane.hpp"

namespace cv::warpcv::device {

/// Word `x` of row `y`, or 0 outside the plane.
__device__ __forceinline__ uint32_t wordAt(const BitPlane& plane, int x, int y)
{
    return within(x, plane.words) && within(y, plane.rows)
               ? loadAt<uint32_t>(plane.data, static_cast<size_t>(y) * plane.words + x)
               : 0;
}

/// Replaces each pixel of `word` with its left neighbour.
__device__ __forceinline__ uint32_t leftOfEach(uint32_t word, uint32_t previousWord = 0)
{
    return word << 1 | previousWord >> (kWordBits - 1);
}

__device__ __forceinline__ uint32_t rightOfEach(uint32_t word, uint32_t nextWord)
{
    return word >> 1 | nextWord << (kWordBits - 1);
}

__device__ __forceinline__ uint32_t runStarts(uint32_t word)
{
    return word & ~leftOfEach(word);
}

/// The index, among the word's runs, of the run that contains `bit`.
__device__ __forceinline__ int runAt(uint32_t word, int bit)
{
    return __popc(runStarts(word) << (kWordBits - 1 - bit)) - 1;
}

/// Where a word's runs touch runs to their left and above. Redundant contacts are left out.
class Contacts {
public:
    /// `near(dx, dy)` returns the word at that offset. Only contacts at the `chosen` bits count.
    template <class Near>
    __device__ Contacts(Near near, bool diagonals, uint32_t chosen = UINT32_MAX)
        : own_(near(0, 0)), above_(near(0, -1))
    {
        const uint32_t left = near(-1, 0);
        const uint32_t aboveLeft = near(-1, -1);
        const uint32_t bits = own_ & chosen;
        const uint32_t besides = leftOfEach(own_, left);
        const uint32_t corners = leftOfEach(above_, aboveLeft);
        const uint32_t open = diagonals ? bits & ~above_ : 0;
        upwards_ = (bits & above_ & ~(besides & corners)) | (open & corners & ~besides);
        rightwards_ = open & rightOfEach(above_, near(1, -1)) & ~rightOfEach(own_, 0);
        sideways_ = (bits & besides & 1U) != 0;
        lastOfLeft_ = runAt(left, kLastBit);
        lastOfAboveLeft_ = runAt(aboveLeft, kLastBit);
    }

    __device__ bool empty() const { return (upwards_ | rightwards_) == 0 && !sideways_; }

    /// Keeps the contacts for which `keep(run, dx, dy, otherRun)` is true.
    template <class Keep>
    __device__ __forceinline__ void keepIf(Keep keep)
    {
        forEachBit(upwards_, [&](int bit) {
            // This is the run that contains the bit above, or else the last run before that bit.
            const int other = runAt(above_, bit);
            if (!keep(runAt(own_, bit), other < 0 ? -1 : 0, -1,
                      other < 0 ? lastOfAboveLeft_ : other))
                upwards_ &= ~(1U << bit);
        });
        sideways_ = sideways_ && keep(0, -1, 0, lastOfLeft_);
        forEachBit(rightwards_, [&](int bit) {
            const bool beyond = bit == kLastBit;
            if (!keep(runAt(own_, bit), beyond ? 1 : 0, -1, beyond ? 0 : runAt(above_, bit + 1)))
                rightwards_ &= ~(1U << bit);
        });
    }

private:
    static constexpr int kLastBit = kWordBits - 1;

    uint32_t own_, above_;
    uint32_t upwards_, rightwards_;
    bool sideways_;
    int lastOfLeft_, lastOfAboveLeft_;
};

} // namespace cv::warpcv::device
