// SPDX-License-Identifier: Apache-2.0
#include "warping/resize_kernels.cuh"
#include "warping/stock_filters.cuh"

namespace cv::warpcv::detail {

cudaError_t launchStockResize(const ResizeLaunch& launch)
{
    return visitImageDepth(launch.depth, [&](auto element) {
        using namespace device;
        using T = decltype(element);
        switch (launch.resampling) {
        case Resampling::Linear:
            return launchFilter<FloatFilter<T, StockLinear>, Tuning::ByChannels>(launch);
        case Resampling::Cubic:
            return launchFilter<FloatFilter<T, StockCubic>, Tuning::ByChannels>(launch);
        default:
            return launchFilter<FloatFilter<T, StockLanczos>, Tuning::Staged>(launch);
        }
    });
}

} // namespace cv::warpcv::detail
