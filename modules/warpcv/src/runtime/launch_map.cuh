// SPDX-License-Identifier: Apache-2.0
// The kernel and launch of the map skeleton.
#pragma once

#include "device/core/image.hpp"
#include "device/skeletons/map.cuh"
#include "runtime/launch.cuh"

#include <algorithm>
#include <optional>

namespace cv::warpcv::detail {

template <class Operation, class Job>
__global__ void __launch_bounds__(device::kMapThreads) mapKernel(const __grid_constant__ Job job)
{
    device::Map<Operation>::run(job);
}

/// How many positions before a row the first run must start for the runs of every plane to be
/// aligned. There is such a number for whole images, and for ROIs that start in the same column.
template <class Map, class PlaneType>
std::optional<int> shiftThatAlignsRuns(const PlaneType* planes)
{
    for (int head = 0; head < Map::kRun; ++head) {
        bool aligned = true;
        for (int i = 0; i < Map::kPlanes; ++i) {
            PlaneType plane = planes[i];
            plane.data += head * Map::kPositionBytes[i];
            aligned = aligned && plane.alignment() % Map::kRunAlignment[i] == 0;
        }
        if (aligned)
            return (Map::kRun - head) % Map::kRun;
    }
    return std::nullopt;
}

/// Applies the operation to cols x rows positions. The planes are in the order of its parameters.
/// An output may be exactly the same plane as an input whose positions have the same size.
template <class Operation, class PlaneType, int Planes>
cudaError_t launchMap(const Operation& operation, const PlaneType (&planes)[Planes], int cols,
                      int rows, cudaStream_t stream)
{
    using Map = device::Map<Operation>;
    using Job = device::MapJob<Operation, PlaneType, Planes>;
    static_assert(Planes == Map::kPlanes);

    const std::optional<int> shift = shiftThatAlignsRuns<Map>(planes);
    const int alignmentShift = shift.value_or(0);
    Job job{{},
            static_cast<unsigned>(cols),
            static_cast<unsigned>(rows),
            shift.has_value(),
            static_cast<unsigned>(alignmentShift),
            operation};
    std::copy_n(planes, Planes, job.planes);
    const int runs = divideUp(cols, Map::kRun) + (alignmentShift != 0 ? 1 : 0);
    LaunchShape shape = shapeForRuns(runs, rows, device::kMapThreads);
    shape.sharedBytes = device::kMapTableBytes<Operation>;
    return detail::launch<mapKernel<Operation, Job>>(shape, stream, job);
}

} // namespace cv::warpcv::detail
