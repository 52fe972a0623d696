// SPDX-License-Identifier: Apache-2.0
#pragma once

#include "opencv2/warpcv/types.hpp"

#include <opencv2/core.hpp>

namespace cv::warpcv::detail {

static_assert(DEPTH_8U == CV_8U && DEPTH_8S == CV_8S && DEPTH_16U == CV_16U &&
              DEPTH_32F == CV_32F && DEPTH_16F == CV_16F);

/// The bytes in an element of `depth`, or 0 if it is not an ElementDepth.
constexpr int elementBytes(int depth)
{
    switch (depth) {
    case DEPTH_8U:
    case DEPTH_8S:
        return 1;
    case DEPTH_16U:
    case DEPTH_16F:
    case DEPTH_16BF:
        return 2;
    case DEPTH_32F:
        return 4;
    default:
        return 0;
    }
}

/// The OpenCV depth that stores elements of `depth`. bfloat16 is stored as CV_16U.
constexpr int storageDepth(int depth)
{
    return depth == DEPTH_16BF ? CV_16U : depth;
}

} // namespace cv::warpcv::detail
