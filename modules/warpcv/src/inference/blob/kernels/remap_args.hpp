// SPDX-License-Identifier: Apache-2.0
// The arguments and entry point of the kernels that make a blob through maps.
#pragma once

#include "device/sampling/gather_args.hpp"
#include "inference/blob/kernels/region_args.hpp"
#include "runtime/launch_shape.hpp"

namespace cv::warpcv::detail {

constexpr int kRemappedPerLaunch = 16;

struct RemappedSource {
    device::PlanarSource frame; ///< Its placement is that of the remapped frame.
    device::Positions maps;
    device::Extent size;  ///< The maps'.
    device::Extent scale; ///< The placement's, if every pixel has a lone tap.
};

struct RemapJob {
    device::ResampleJob resample;
    device::Outside outside;
    RemappedSource sources[kRemappedPerLaunch];
};

/// With `loneTaps`, each blob pixel must be one remapped pixel, as at an odd whole scale.
cudaError_t launchRemappedBlob(const RemapJob& job, bool loneTaps, const LaunchShape& shape,
                               cudaStream_t stream);

} // namespace cv::warpcv::detail
