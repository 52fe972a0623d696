// SPDX-License-Identifier: Apache-2.0
#include "arguments/list_target.hpp"

namespace cv::warpcv::detail {

ListTarget::ListTarget(Call& call, OutputArrayOfArrays array, int count,
                       const std::function<Size(int)>& sizeOf, int type)
{
    if (array.isGpuMatVector()) {
        list_ = &array.getGpuMatVecRef();
        results_ = *list_;
        results_.resize(count);
        arrays_.assign(results_.begin(), results_.end());
    } else if (count == 1) {
        arrays_.push_back(array);
    } else {
        call.fail(
            Error::StsBadArg,
            cv::format("there are %d images; the output must be a std::vector of GpuMats", count));
    }
    for (int i = 0; i < count; ++i)
        outputs_.emplace_back(call, arrays_[i], sizeOf(i), type, Misfit::RefuseView);
}

void ListTarget::commit()
{
    for (ImageTarget& output : outputs_)
        output.commit();
    if (list_ != nullptr)
        *list_ = results_;
}

} // namespace cv::warpcv::detail
