// SPDX-License-Identifier: Apache-2.0
#pragma once

namespace cv::warpcv::device {

constexpr int kWarpLanes = 32;
constexpr unsigned kEveryLane = 0xFFFFFFFF;

} // namespace cv::warpcv::device
