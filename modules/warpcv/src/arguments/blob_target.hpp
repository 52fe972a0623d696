// SPDX-License-Identifier: Apache-2.0
#pragma once

#include "opencv2/warpcv/blob.hpp"
#include "runtime/tensor.hpp"

#include <optional>

namespace cv::warpcv::detail {

/// The memory behind a BlobOutput. New memory is handed over only in commit(), so an error leaves
/// the caller's object as it was, and that object may hold an input.
class BlobTarget {
public:
    BlobTarget(Call& call, const BlobOutput& output, const BlobShape& shape);

    const TensorView& view() const { return view_; }

    /// Finishes the call and hands the result over.
    void commit();

private:
    int type() const;
    bool hasBlobShape(const cuda::GpuMatND& tensor, int count) const;
    TensorView tensorView(const cuda::GpuMatND& tensor, int slot) const;
    TensorView denseView(const cuda::GpuMat& dense, int slot) const;
    void checkNothingStaleRemains(const cuda::GpuMat& dense) const;
    TensorView createTensor();
    TensorView createDense();

    Call& call_;
    const BlobOutput& output_;
    const BlobShape& shape_;
    std::optional<cuda::GpuMatND> createdTensor_;
    std::optional<cuda::GpuMat> createdDense_;
    TensorView view_{};
};

} // namespace cv::warpcv::detail
