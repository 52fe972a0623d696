// SPDX-License-Identifier: Apache-2.0
#include "inference/class_set.hpp"

#include "opencv2/warpcv/head_params.hpp"
#include "runtime/scalar_checks.hpp"

namespace cv::warpcv::detail {

static_assert(ClassSet::kLimit == MAX_FILTERED_CLASSES);

ClassSet::ClassSet(const Caller& caller, const std::vector<int>& classes)
    : filters_(!classes.empty())
{
    for (const int classId : classes) {
        requireWithin(caller, classId, 0, kLimit - 1, "a class in onlyClasses");
        bits_[classId / 32] |= 1U << classId % 32;
    }
}

} // namespace cv::warpcv::detail
