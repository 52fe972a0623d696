// SPDX-License-Identifier: Apache-2.0
// Pixels as plain bytes, for the kernels that only move them.
#pragma once

#include "device/access/row_runs.cuh"

namespace cv::warpcv::device {

/// A pixel that is only moved, in as few registers as its size allows.
template <int Bytes>
using OpaquePixel = Array<Word<accessWidth(Bytes | 4)>, Bytes / accessWidth(Bytes | 4)>;

/// The fewest pixels that fill whole vectorised accesses. Three-channel pixels use 8-byte accesses:
/// 48-byte runs coalesced so poorly that the stores took a third longer.
template <int Bytes>
constexpr int kPixelsPerRun = Bytes % 3 == 0 ? 24 / Bytes : 16 / accessWidth(Bytes);

} // namespace cv::warpcv::device
