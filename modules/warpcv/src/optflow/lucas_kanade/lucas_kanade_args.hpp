// SPDX-License-Identifier: Apache-2.0
// The arguments and entry points of the Lucas-Kanade kernels.
#pragma once

#include "optflow/planes.hpp"

namespace cv::warpcv::detail {

/// Fifteen halvings leave no image that a window could follow.
constexpr int kMaxTrackedLevels = 16;
constexpr int kHalvingsPerLaunch = 3;

/// Scharr's derivative is this many times the slope.
constexpr float kScharrGain = 32;

/// Iterations stop at a step of less than this, in pixels.
constexpr float kSettledStep = 0.01F;

/// Both frames on one level.
struct FramePair {
    device::Plane frames[2];
    int cols, rows;
};

/// pyrDown of CV_8UC1 frames, up to kHalvingsPerLaunch times.
struct HalvingJob {
    FramePair levels[kHalvingsPerLaunch + 1];
    int halvings;
};

struct TrackedWindow {
    int width, height;
    int iterations;
};

/// A row or a column of items.
struct ItemList {
    uint8_t* data; ///< May be null.
    size_t stride;
};

struct TrackingJob {
    FramePair levels[kMaxTrackedLevels];
    int topLevel;
    int depth, channels;
    TrackedWindow window;
    bool usesGuess;
    ItemList points, results, statuses, errors;
};

/// The second frame as signed bytes, with a replicated border so that windows need no checks.
struct PaddingJob {
    device::Image src;
    device::Image dst; ///< Its width is a multiple of four.
    int left, top;
};

struct DenseTrackingJob {
    device::Image first;
    device::Plane padded; ///< Its origin is that of pixel (0, 0)'s window, less one pixel.
    TrackedWindow window;
    device::FlowField guess; ///< May be absent.
    float guessScale;        ///< From the guess's pixels to this level's.
    device::FlowField flow;
};

constexpr int kMaxDenseWindow = 51;

cudaError_t launchHalvings(const HalvingJob& job, cudaStream_t stream);
cudaError_t launchTracking(const TrackingJob& job, int points, cudaStream_t stream);
cudaError_t launchPadding(const PaddingJob& job, cudaStream_t stream);
cudaError_t launchDenseTracking(const DenseTrackingJob& job, cudaStream_t stream);

} // namespace cv::warpcv::detail
