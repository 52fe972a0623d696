// SPDX-License-Identifier: Apache-2.0
// The arguments and entry points of cropDetections' two kernels.
#pragma once

#include "inference/blob/kernels/region_args.hpp"
#include "inference/class_set.hpp"
#include "runtime/launch_shape.hpp"

namespace cv::warpcv::detail {

/// Each frame has a thread of the packing kernel's one block.
constexpr int kMaxCroppedFrames = 1024;
constexpr int kCroppedFramesPerLaunch = 40;

struct PackingJob {
    DeviceDetections lists;
    uint8_t* crops;
    uint8_t* counts;
    int slots;
    float margin;
    float aspect; ///< The width over the height to which boxes grow, or 0.
    ClassSet wanted;
};

/// It writes the slots of its own frames. The launch whose `firstFrame` is 0 writes the unused
/// ones.
struct CuttingJob {
    device::ResampleJob resample;
    device::Fitting fitting;
    device::Outside outside;
    const uint8_t* crops;
    uint8_t* transforms;
    float growth; ///< See cutOf.
    int firstFrame, frameCount;
    device::PlanarSource frames[kCroppedFramesPerLaunch];
};

cudaError_t launchPacking(const PackingJob& job, cudaStream_t stream);
cudaError_t launchCutting(const CuttingJob& job, const LaunchShape& shape, cudaStream_t stream);

} // namespace cv::warpcv::detail
