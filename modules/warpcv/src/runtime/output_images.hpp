// SPDX-License-Identifier: Apache-2.0
#pragma once

#include "runtime/staging.hpp"

#include <deque>
#include <functional>

namespace cv::warpcv::detail {

/// An OutputImage for each image of a batch: of a std::vector of GpuMats, or if there is only one,
/// of any array. A view must fit.
class OutputImages {
public:
    OutputImages(Call& call, OutputArrayOfArrays array, int count,
                 const std::function<Size(int)>& sizeOf, int type);

    const cuda::GpuMat& device(int index) const { return outputs_[index].device(); }

    /// Finishes the call and hands the results over.
    void commit();

private:
    std::vector<cuda::GpuMat>* list_ = nullptr;
    std::vector<cuda::GpuMat> results_;
    std::vector<_OutputArray> arrays_; ///< An OutputImage refers to its array.
    std::deque<OutputImage> outputs_;
};

} // namespace cv::warpcv::detail
