// SPDX-License-Identifier: Apache-2.0
#include "warping/nearest_filters.cuh"
#include "warping/resize_kernels.cuh"

namespace cv::warpcv::detail {
namespace {

template <class T>
cudaError_t launchNearestOf(const ResizeLaunch& launch)
{
    using namespace device;
    switch (launch.resampling) {
    case Resampling::Nearest:
        return launchFilter<NearestFilter<T, StockNearest>, Tuning::Staged>(launch);
    case Resampling::CpuNearest:
        return launchFilter<NearestFilter<T, CpuNearest>, Tuning::Direct>(launch);
    default:
        return launchFilter<NearestFilter<T, ExactNearest>, Tuning::Direct>(launch);
    }
}

} // namespace

cudaError_t launchNearest(ResizeLaunch launch, int elementBytes)
{
    // Pixels are only moved, so in the widest pieces that their size and addresses allow.
    device::SeparableJob& job = launch.job;
    const int pixelBytes = job.channels * elementBytes;
    const uintptr_t alignment = job.src.alignment() | job.dst.alignment() | pixelBytes;
    const int piece = device::accessWidth(static_cast<int>(alignment % 4) | 4);
    job.channels = pixelBytes / piece;
    if (piece == 4)
        return launchNearestOf<float>(launch);
    return piece == 2 ? launchNearestOf<uint16_t>(launch) : launchNearestOf<uint8_t>(launch);
}

} // namespace cv::warpcv::detail
