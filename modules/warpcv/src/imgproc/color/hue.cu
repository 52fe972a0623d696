// SPDX-License-Identifier: Apache-2.0
// HSV and HLS. A float hue is in degrees.
#include "device/pointwise/hue.cuh"
#include "imgproc/color/conversion.cuh"

namespace cv::warpcv::detail {
namespace {

using namespace device;

ByteCoding hueCoding(const ColorLaunch& launch)
{
    return {{360.F / static_cast<float>(launch.variant), 1 / 255.F, 1 / 255.F}, {}};
}

} // namespace

cudaError_t launchToHsv(const ColorLaunch& launch)
{
    return launch.depth == DEPTH_32F ? convertPixels<FromBgr, float>(ToHsv(), launch)
                                     : convertPixels<FromBgr, uint8_t>(
                                           BytesToHsv{static_cast<float>(launch.variant)}, launch);
}

cudaError_t launchFromHsv(const ColorLaunch& launch)
{
    return convertToUnitBgr(FromHsv(), hueCoding(launch), launch);
}

cudaError_t launchToHls(const ColorLaunch& launch)
{
    return convertFromUnitBgr(ToHls(), hueCoding(launch), launch);
}

cudaError_t launchFromHls(const ColorLaunch& launch)
{
    return convertToUnitBgr(FromHls(), hueCoding(launch), launch);
}

} // namespace cv::warpcv::detail
