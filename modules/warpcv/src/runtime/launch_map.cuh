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

/// The position at which a row's first run must start for the runs of every plane to be aligned.
/// There is one for whole images, and for ROIs that start in the same column.
template <class Map, class PlaneType>
std::optional<int> headThatAlignsRuns(const PlaneType* planes)
{
    for (int head = 0; head < Map::kRun; ++head) {
        bool aligned = true;
        for (int i = 0; i < Map::kPlanes; ++i) {
            PlaneType plane = planes[i];
            plane.data += head * Map::kPositionBytes[i];
            aligned = aligned && plane.alignment() % Map::kRunAlignment[i] == 0;
        }
        if (aligned)
            return head;
    }
    return std::nullopt;
}

/// Applies the operation to cols x rows positions. The planes are in the order of its parameters.
/// An output may be exactly the same plane as an input whose positions have the same size.
/// If `light`, each thread takes one position.
template <class Operation, class PlaneType, int Planes>
cudaError_t launchMap(const Operation& operation, const PlaneType (&planes)[Planes], int cols,
                      int rows, cudaStream_t stream, bool light = false)
{
    using Map = device::Map<Operation>;
    using Job = device::MapJob<Operation, PlaneType, Planes>;
    static_assert(Planes == Map::kPlanes);

    const int length = light ? 1 : Map::kRun;
    const int head =
        length == 1 ? cols : std::min(headThatAlignsRuns<Map>(planes).value_or(cols), cols);
    const int runs = (cols - head) / length;
    Job job{{},
            static_cast<unsigned>(cols),
            static_cast<unsigned>(rows),
            static_cast<unsigned>(length),
            static_cast<unsigned>(runs),
            static_cast<unsigned>(head),
            operation};
    std::copy_n(planes, Planes, job.planes);
    const int runsInAll = runs == 0 ? divideUp(cols, length) : cols - runs * (length - 1);
    LaunchShape shape = shapeForRuns(runsInAll, rows, device::kMapThreads, runs == 0 ? 32 : 16);
    shape.sharedBytes = device::kMapTableBytes<Operation>;
    return detail::launch<mapKernel<Operation, Job>>(shape, stream, job);
}

} // namespace cv::warpcv::detail
