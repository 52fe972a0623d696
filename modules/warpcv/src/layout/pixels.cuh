// SPDX-License-Identifier: Apache-2.0
#pragma once

#include "device/row_runs.cuh"

namespace cv::warpcv::device {

/// A pixel that is only moved, in as few registers as its size allows.
template <int Bytes>
using OpaquePixel = Array<Word<accessWidth(Bytes | 4)>, Bytes / accessWidth(Bytes | 4)>;

/// The fewest such pixels that fill whole wide accesses. For three channels those are of 8 bytes:
/// runs of 48 made the stores so sparse that they took a third longer.
template <int Bytes>
constexpr int kPixelsPerRun = Bytes % 3 == 0 ? 24 / Bytes : 16 / accessWidth(Bytes);

} // namespace cv::warpcv::device
