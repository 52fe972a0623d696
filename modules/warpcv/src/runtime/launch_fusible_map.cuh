// SPDX-License-Identifier: Apache-2.0
#pragma once

#include "device/fusion/map_stage.cuh"
#include "runtime/device_facts.hpp"
#include "runtime/launch_map.cuh"

namespace cv::warpcv::detail {

/// launchMap for an operation of device/pointwise, which a Fusion scope can therefore fuse.
template <class Operation, int Planes>
cudaError_t launchFusibleMap(const Operation& operation, const device::Plane (&planes)[Planes],
                             int cols, int rows, cudaStream_t stream)
{
    using Map = device::Map<Operation>;
    static_assert(Planes <= Stage::kMaxOperands);
    if (isRecording()) {
        Stage stage(StageKind::Pointwise);
        for (int i = 0; i < Planes; ++i)
            stage.addOutput(planes[i], static_cast<size_t>(cols) * rows * Map::kPositionBytes[i]);
        stage.inputs = Map::kInputs;
        stage.sharedBytes = device::kMapTableBytes<Operation>;
        stage.usesMathLibrary = kUsesMathLibrary<Operation>;
        offer(stage, device::MapStage<Operation>{operation});
    }
    // Whole runs with vectorised accesses are nearly as quick. Each block fills a table of its own,
    // so an operation with one wants few blocks.
    const bool hasWholeRuns = cols % Map::kRun == 0 && headThatAlignsRuns<Map>(planes) == 0;
    const double waves = hasWholeRuns || device::kMapTableBytes<Operation> != 0 ? 0.5 : 1.25;
    return launchMap(operation, planes, cols, rows, stream,
                     suitsLightKernel(1.0 * cols * rows, waves));
}

} // namespace cv::warpcv::detail
