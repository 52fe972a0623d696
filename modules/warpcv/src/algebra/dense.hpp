// SPDX-License-Identifier: Apache-2.0
// Matrices as cuBLAS and cuFFT need them.
#pragma once

#include "runtime/element_images.hpp"
#include "runtime/scratch.hpp"

namespace cv::warpcv::detail {

constexpr Choices kAlgebraDepths = anyOf(CV_32F, CV_64F);

/// A matrix in scratch, with no gaps between its rows.
class DenseMatrix {
public:
    DenseMatrix(const Call& call, Size size, int type)
        : memory_(call, static_cast<size_t>(size.width) * size.height * CV_ELEM_SIZE(type)),
          matrix_(size, type, memory_.data())
    {
    }

    const cuda::GpuMat& operator*() const { return matrix_; }
    const cuda::GpuMat* operator->() const { return &matrix_; }

private:
    Scratch memory_;
    cuda::GpuMat matrix_;
};

} // namespace cv::warpcv::detail
