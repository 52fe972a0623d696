// SPDX-License-Identifier: Apache-2.0
#include "warping/resize_kernels.cuh"
#include "warping/stock_filters.cuh"

namespace cv::warpcv::detail {

cudaError_t launchStockArea(const ResizeLaunch& launch)
{
    return visitImageDepth(launch.depth, [&](auto element) {
        using T = decltype(element);
        return launchFilter<device::StockArea<T>, Tuning::ByChannels>(launch);
    });
}

cudaError_t launchSmallByteArea(const ResizeLaunch& launch)
{
    using namespace device;
    return std::max(launch.job.across.step, launch.job.down.step) <= 2
               ? launchFilter<FloatFilter<uint8_t, SmallArea<3>>, Tuning::ByChannels>(launch)
               : launchFilter<FloatFilter<uint8_t, SmallArea<5>>, Tuning::ByChannels>(launch);
}

} // namespace cv::warpcv::detail
