// SPDX-License-Identifier: Apache-2.0
#pragma once

#include "runtime/call.hpp"

namespace cv::warpcv::detail {

/// The `reshape` of a GpuMat or a HostMem. A Mat over the same rows works out the new shape, and
/// reads no pixel to do so.
template <class Matrix>
Matrix reshaped(const Matrix& matrix, int channels, int rows)
{
    Matrix result = matrix;
    if (matrix.empty())
        return result;
    const Mat shape = Mat(matrix.rows, matrix.cols, matrix.type(), matrix.data, matrix.step)
                          .reshape(channels, rows);
    result.flags = (matrix.flags & ~Mat::TYPE_MASK) | shape.type();
    result.rows = shape.rows;
    result.cols = shape.cols;
    result.step = shape.rows == matrix.rows ? matrix.step : shape.cols * shape.elemSize();
    return result;
}

/// Gives a GpuMat or a HostMem the flags of a new matrix of its size and step.
template <class Matrix>
void setFlags(Matrix& matrix, int type)
{
    const bool continuous =
        matrix.rows == 1 || matrix.step == matrix.cols * static_cast<size_t>(CV_ELEM_SIZE(type));
    matrix.flags = Mat::MAGIC_VAL | type | (continuous ? Mat::CONTINUOUS_FLAG : 0);
}

inline void requireValidSize(const Caller& caller, int rows, int cols)
{
    if (rows < 0 || cols < 0)
        caller.fail(Error::StsBadSize,
                    cv::format("the size is %dx%d; it must not be negative", cols, rows));
}

/// Clears the header of a GpuMat or a HostMem, once it has given up its memory.
template <class Matrix>
void clearHeader(Matrix& matrix)
{
    matrix.dataend = matrix.data = matrix.datastart = nullptr;
    matrix.refcount = nullptr;
    matrix.rows = matrix.cols = 0;
    matrix.step = 0;
}

} // namespace cv::warpcv::detail
