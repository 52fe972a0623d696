// SPDX-License-Identifier: Apache-2.0
// What the host tells the gathering kernel.
#pragma once

#include "device/image.hpp"

namespace cv::warpcv::device {

constexpr int kMaxGatherThreads = 256;

/// How many pixels of a row one thread makes. 0 channels: the kernel for any number.
constexpr int gatherRunLength(int elementBytes, int channels, int taps)
{
    if (channels == 0)
        return 1;
    if (elementBytes == 1)
        return taps == 4 && channels > 1 ? 2 : 4;
    return channels == 1 && taps < 4 ? 2 : 1;
}

/// Where in the source each output pixel comes from.
struct Positions {
    enum class Kind { Affine, Perspective, TwoMaps, OneMap };

    Kind kind;
    float matrix[9];
    Plane maps[2];
    bool relative; ///< The maps hold offsets from the output pixel.
    bool wideMaps; ///< They are aligned for 16-byte loads.
};

struct GatherJob {
    Image src, dst;
    Positions positions;
    int channels;
    Border border;
    float borderValue[4];

    /// NPP's conventions, which rotate has: the picture is cut off sharply half a pixel before its
    /// first centres and at its last, and the cubic is Lagrange's. The border must be Replicate.
    bool asNpp;

    int rowsPerThread;
    int stagingStep, stagingRows; ///< The room for a tile's source. 0: it is not staged.
    bool wideStores;
};

} // namespace cv::warpcv::device
