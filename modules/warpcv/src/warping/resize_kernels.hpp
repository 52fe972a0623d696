// SPDX-License-Identifier: Apache-2.0
// The entry points of resize and the pyramids. Each makes one launch.
#pragma once

#include "device/separable_args.hpp"
#include "runtime/launch_shape.hpp"

namespace cv::warpcv::detail {

enum class Resampling {
    Nearest,
    Linear,
    Cubic,
    Area,
    Lanczos,
    PyramidDown,
    PyramidUp,
    CpuNearest,
    CpuLinear,
    CpuCubic,
    CpuArea,
    CpuBlockMean,
    CpuGrowingArea,
    CpuLanczos,
    ExactNearest,
    ExactLinear
};

struct ResizeLaunch {
    device::SeparableJob job;
    Resampling resampling;
    int depth;
    cudaStream_t stream;
};

/// Which kernel of a filter to run, and in what shape.
struct SeparablePlan {
    LaunchShape shape;
    bool staged;
    bool specialised;
};

/// Completes the job for a filter of so many taps, or 0 for an area.
SeparablePlan planSeparable(device::SeparableJob& job, int taps, int elementBytes, bool canStage);

struct HalvingPlan {
    LaunchShape shape;
    int rowsPerThread;
    bool stagesEveryTile;
};

/// For blocks that are one warp wide, and stage their source with rows `stagingStep` apart.
HalvingPlan planHalving(const device::Image& dst, int tileWidth, int stagingStep, int threads,
                        bool aligned);

/// pyrDown of 8U and 32F.
cudaError_t launchHalving(const ResizeLaunch& launch);

/// Any depth.
cudaError_t launchNearest(ResizeLaunch launch, int elementBytes);

// 8U, 16U, 16S, 16F and 32F.
cudaError_t launchStockResize(const ResizeLaunch& launch);
cudaError_t launchStockArea(const ResizeLaunch& launch);
cudaError_t launchCpuInterpolation(const ResizeLaunch& launch);
cudaError_t launchCpuArea(const ResizeLaunch& launch);
cudaError_t launchLargeBlockMean(const ResizeLaunch& request);

/// launchStockArea's result for 8U, where neither side shrinks more than four times.
cudaError_t launchSmallByteArea(const ResizeLaunch& launch);

/// Also 32S.
cudaError_t launchPyramid(const ResizeLaunch& launch);

} // namespace cv::warpcv::detail
