// SPDX-License-Identifier: Apache-2.0
#pragma once

#include "arguments/host_arrays.hpp"

#include <deque>
#include <functional>

namespace cv::warpcv::detail {

/// An ImageTarget for each image of a batch. The output is a std::vector of GpuMats, or any array
/// if there is only one image. An output that is a view must have the right size and type.
class ListTarget {
public:
    ListTarget(Call& call, OutputArrayOfArrays array, int count,
               const std::function<Size(int)>& sizeOf, int type);

    const cuda::GpuMat& device(int index) const { return outputs_[index].device(); }

    /// Finishes the call and hands the results over.
    void commit();

private:
    std::vector<cuda::GpuMat>* list_ = nullptr;
    std::vector<cuda::GpuMat> results_;
    std::vector<_OutputArray> arrays_; ///< Stored because each ImageTarget refers to its array.
    std::deque<ImageTarget> outputs_;
};

} // namespace cv::warpcv::detail
