// SPDX-License-Identifier: Apache-2.0
#pragma once

#include "device/core/image.hpp"

namespace cv::warpcv::device {

constexpr int kWordBits = 32;

/// A binary image with one bit for each pixel, in unpadded rows of whole words. A word's leftmost
/// pixel is its lowest bit.
struct BitPlane {
    uint8_t* data;
    int words, rows;

    __host__ __device__ size_t count() const { return static_cast<size_t>(words) * rows; }
};

/// Connected components, as a union-find forest of bit runs: consecutive set bits within a word.
struct RunForest {
    static constexpr int kRunsPerWord = kWordBits / 2;

    BitPlane bits;
    uint8_t* parents; ///< kRunsPerWord unsigneds for each word of `bits`, and for one extra word.
    bool diagonals;   ///< True for 8-connectivity, and false for 4-connectivity.
};

} // namespace cv::warpcv::device
