// SPDX-License-Identifier: Apache-2.0
// The entry points of resize and the pyramids. Each makes one launch, unless it says otherwise.
#pragma once

#include "device/sampling/resize_args.hpp"
#include "runtime/device_facts.hpp"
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
    device::ResizeJob job;
    Resampling resampling;
    int depth;
    bool generic; ///< Whether a test has forbidden the specialised kernels.
    cudaStream_t stream;
};

/// Which of an interpolation's kernels to run, and in what shape.
struct ResizePlan {
    LaunchShape shape;
    bool staged;
    bool specialised;
};

/// Fills in the job's tiling. `taps` is the number on each axis, or 0 for area interpolation.
ResizePlan planResize(device::ResizeJob& job, int taps, int elementBytes, bool canStage,
                      const DeviceFacts& gpu);

/// The rows for each thread of resize_pixels.cuh, or 0 if a tile would be faster.
int rowsOfPixelKernel(const device::ResizeJob& job, int taps, int elementBytes);

/// Whether area interpolation shrinks so much that it should run on area_tile.cuh.
bool isStrongShrink(const device::ResizeJob& job);

/// Whether cv::cuda's area interpolation should run on area_pixels.cu.
bool suitsAreaPixels(const device::ResizeJob& job, int elementBytes);

device::AreaTile planArea(const device::ResizeJob& job, int elementBytes, const DeviceFacts& gpu);

struct HalvingPlan {
    LaunchShape shape;
    int rowsPerThread;
    bool stagesEveryTile;
};

/// Plans pyrDown for blocks that are 32 threads wide, and whose staged rows are `stagingStep` bytes
/// apart.
HalvingPlan planHalving(const device::Image& dst, int tileWidth, int stagingStep, int threads,
                        bool aligned, const DeviceFacts& gpu);

/// pyrDown of 8U and 32F.
cudaError_t launchHalving(const ResizeLaunch& launch);

/// Takes any depth.
cudaError_t launchNearest(ResizeLaunch launch, int elementBytes);

// These take 8U, 16U, 16S, 16F and 32F. launchLargeBlockMean takes only 16U and 16S.
cudaError_t launchCudaResize(const ResizeLaunch& launch);
cudaError_t launchCudaArea(const ResizeLaunch& launch);
cudaError_t launchAreaPixels(const ResizeLaunch& launch);
cudaError_t launchCpuInterpolation(const ResizeLaunch& launch);
cudaError_t launchCpuArea(const ResizeLaunch& launch);
cudaError_t launchLargeBlockMean(const ResizeLaunch& request);

/// Takes Area, CpuArea and CpuBlockMean, and gives the same result as the launches above. If the
/// tile is split, it makes two launches, and `rowSums` must have a word for each element of an
/// output row in each source row.
cudaError_t launchStrongShrink(const ResizeLaunch& launch, const device::AreaTile& tile,
                               uint8_t* rowSums);

/// Takes 8U, 16U, 16S, 16F, 32S and 32F.
cudaError_t launchPyramid(const ResizeLaunch& launch);

} // namespace cv::warpcv::detail
