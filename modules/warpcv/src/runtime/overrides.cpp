// SPDX-License-Identifier: Apache-2.0
#include "runtime/overrides.hpp"

namespace cv::warpcv::detail {

Overrides& initialOverrides()
{
    static Overrides initial;
    return initial;
}

Overrides& overrides()
{
    thread_local Overrides current = initialOverrides();
    return current;
}

} // namespace cv::warpcv::detail
