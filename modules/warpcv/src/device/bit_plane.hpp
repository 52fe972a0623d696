// SPDX-License-Identifier: Apache-2.0
#pragma once

#include "device/image.hpp"

namespace cv::warpcv::device {

constexpr int kWordBits = 32;

/// One bit for each pixel, the leftmost lowest, in rows of whole words with no gaps.
struct BitPlane {
    uint8_t* data;
    int words, rows;

    __host__ __device__ size_t count() const { return static_cast<size_t>(words) * rows; }
};

/// Groups of touching pixels, as trees of runs. A run is a stretch of ones within a word.
struct RunForest {
    static constexpr int kRunsPerWord = kWordBits / 2;

    BitPlane bits;
    uint8_t* parents; ///< An unsigned for every possible run of one word more than there are.
    bool diagonals;   ///< Whether pixels touch at their corners too.
};

} // namespace cv::warpcv::device
