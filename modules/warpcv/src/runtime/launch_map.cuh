// SPDX-License-Identifier: Apache-2.0
#pragma once

#include "device/image.hpp"
#include "device/map.cuh"
#include "runtime/launch.cuh"

#include <algorithm>

namespace cv::warpcv::detail {

template <class Operation, class Job>
__global__ void __launch_bounds__(device::kMapThreads) mapKernel(const __grid_constant__ Job job)
{
    device::Map<Operation>::run(job);
}

/// Applies the operation to cols x rows positions. The planes are in the order of its parameters,
/// and an output may be the very same plane as an input of its size.
template <class Operation, class PlaneType, int Planes>
cudaError_t launchMap(const Operation& operation, const PlaneType (&planes)[Planes], int cols,
                      int rows, cudaStream_t stream)
{
    using Map = device::Map<Operation>;
    using Job = device::MapJob<Operation, PlaneType, Planes>;
    static_assert(Planes == Map::kPlanes);

    const std::optional<int> wideLead = Map::leadForWideAccess(planes);
    const int lead = wideLead.value_or(0);
    Job job{{},
            static_cast<unsigned>(cols),
            static_cast<unsigned>(rows),
            wideLead.has_value(),
            static_cast<unsigned>(lead),
            operation};
    std::copy_n(planes, Planes, job.planes);
    const int runs = divideUp(cols, Map::kRun) + (lead != 0 ? 1 : 0);
    LaunchShape shape = shapeForRuns(runs, rows, device::kMapThreads);
    shape.sharedBytes = device::kMapTableBytes<Operation>;
    return detail::launch<mapKernel<Operation, Job>>(shape, stream, job);
}

} // namespace cv::warpcv::detail
