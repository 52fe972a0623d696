// SPDX-License-Identifier: Apache-2.0
#include "runtime/overrides.hpp"

namespace cv::warpcv::detail {

Overrides& overrides()
{
    thread_local Overrides current;
    return current;
}

} // namespace cv::warpcv::detail
