// SPDX-License-Identifier: Apache-2.0
#include "device/sampling/nearest_interpolation.cuh"
#include "warping/resize/launch_resize.cuh"

namespace cv::warpcv::detail {
namespace {

template <class T>
cudaError_t launchNearestOf(const ResizeLaunch& launch)
{
    using namespace device;
    switch (launch.resampling) {
    case Resampling::Nearest:
        return launchFusibleInterpolation<NearestInterpolation<T, CudaNearest>, Tuning::Staged>(
            launch);
    case Resampling::CpuNearest:
        return launchFusibleInterpolation<NearestInterpolation<T, CpuNearest>, Tuning::Direct>(
            launch);
    default:
        return launchFusibleInterpolation<NearestInterpolation<T, ExactNearest>, Tuning::Direct>(
            launch);
    }
}

} // namespace

cudaError_t launchNearest(ResizeLaunch launch, int elementBytes)
{
    // Pixels are only copied, so this uses the largest unit, up to 4 bytes, that their size and
    // alignment allow.
    device::ResizeJob& job = launch.job;
    const int pixelBytes = job.channels * elementBytes;
    const uintptr_t alignment = job.src.alignment() | job.dst.alignment() | pixelBytes;
    const int piece = device::accessWidth(static_cast<int>(alignment % 4) | 4);
    job.channels = pixelBytes / piece;
    if (piece == 4)
        return launchNearestOf<float>(launch);
    return piece == 2 ? launchNearestOf<uint16_t>(launch) : launchNearestOf<uint8_t>(launch);
}

} // namespace cv::warpcv::detail
