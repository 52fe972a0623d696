// SPDX-License-Identifier: Apache-2.0
// The numbers by which this module plans its launches. They affect speed and never a result, unless
// a comment says so. They were measured on an H200 or an H100, most with `warpcv_perf --shapes`.
#pragma once

#include "runtime/device_facts.hpp"
#include "runtime/launch_shape.hpp"

namespace cv::warpcv::detail::tuning {

/// Returns an even number, so that every thread starts on the same row of the Bayer pattern.
inline int demosaicRowsPerThread(double pixels, const DeviceFacts& gpu)
{
    constexpr double kWavesPerRowPair = 4;
    constexpr int kMaxRowPairs = 4;
    return 2 * nextPowerOfTwo(gpu.waves(pixels) / kWavesPerRowPair, kMaxRowPairs);
}

/// How many blocks share the points that vote for the lines of one angle.
inline int houghBlocksPerAngle(unsigned points, int angles, int blockThreads,
                               const DeviceFacts& gpu)
{
    constexpr int kPointsPerBlock = 1 << 18;
    constexpr int kMaxWaves = 2;
    return std::min(divideUp(points, kPointsPerBlock),
                    divideUp(kMaxWaves * gpu.residentThreads() / blockThreads + 1, angles));
}

// Template matching. These affect rounding, so they do not depend on the GPU.

/// The height of a strip of scores. Each strip first reads a template's height of rows, so strips
/// are made as tall as they can be while there are still enough of them to fill a GPU.
inline int scoreStripRows(double stripsAcross, int rows)
{
    constexpr int kEnoughStrips = 4096;
    constexpr double kMinRows = 4;
    constexpr int kMaxRows = 32;
    return nextPowerOfTwo(std::max(stripsAcross * rows / kEnoughStrips, kMinRows), kMaxRows);
}

/// The estimated time of direct correlation on an H100. `words` is the template's size in 4-byte
/// words.
constexpr double directMatchMicroseconds(double words, double tiles, bool plainFloats)
{
    return words * ((tiles / 128 + 1.7) * (plainFloats ? 0.0095 : 0.021));
}

/// The estimated time of correlation by FFT on an H100.
constexpr double fftMatchMicroseconds(double elements, bool inDouble)
{
    return 25 + (inDouble ? 84 : 42) * (elements / 1e6);
}

} // namespace cv::warpcv::detail::tuning
