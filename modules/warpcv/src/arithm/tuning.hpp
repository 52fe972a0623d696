// SPDX-License-Identifier: Apache-2.0
// The numbers by which this module plans its launches. They affect speed and never a result, unless
// a comment says so. They were measured on an H200, most with `warpcv_perf --shapes`.
#pragma once

#include "runtime/device_facts.hpp"
#include "runtime/launch_shape.hpp"

namespace cv::warpcv::detail::tuning {

/// How many times the threads of a light element-wise kernel may fill the GPU.
constexpr double kLightElementWaves = 1.25;

/// Rows with fewer of the other kernels' runs than this take the light kernel at any height.
constexpr int kRunsInNarrowRow = 3;

/// So many of the other kernels' runs make a cache line.
constexpr int kNarrowestElementBlock = 8;

/// A transpose of bytes takes smaller tiles if a thread for each run would fill the GPU no more.
constexpr double kLightTransposeWaves = 1;

/// A masked copy goes by units if they are this many bytes, or if they are few.
constexpr int kMaskedCopyUnit = 4;
constexpr double kMaskedCopyWaves = 5;

// For reduce() along one axis. These set the order of summation, and so affect the result: they
// must not depend on the GPU.
constexpr double kRowsPerColumnThread = 4;
constexpr double kMostColumnThreads = 3 << 16;
constexpr double kRunsPerRowThread = 2;
constexpr int kRowToReadInRuns = 4096;

/// Also for integral images: a narrow image is cut into parts of at least this many rows.
constexpr int kRowsPerPart = 1024;

constexpr double kLightClaheWaves = 2;
constexpr int kMinClaheBlockWidth = 4;

/// For CLAHE's interpolation. More rows per thread amortise a block's set-up, as long as enough
/// blocks remain to fill the GPU.
inline int claheRowsPerThread(double runs, const DeviceFacts& gpu)
{
    constexpr double kRowsPerWave = 2;
    constexpr int kMinRows = 2;
    constexpr int kMaxRows = 16;
    return std::max(nextPowerOfTwo(kRowsPerWave * gpu.waves(runs), kMaxRows), kMinRows);
}

/// A CLAHE tile of up to this many pixels has its histogram counted by a small block.
constexpr int kSmallClaheTilePixels = 16 << 10;

} // namespace cv::warpcv::detail::tuning
