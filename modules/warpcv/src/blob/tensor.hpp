// SPDX-License-Identifier: Apache-2.0
// The shape of a blob, and memory that has been checked to hold it.
#pragma once

#include "opencv2/warpcv/types.hpp"
#include "runtime/call.hpp"
#include "runtime/region.hpp"

#include <array>
#include <cstdint>

namespace cv::warpcv::detail {

struct BlobShape {
    int count;
    int channels;
    Size size;
    int depth;
    bool interleaved;

    /// NCHW or NHWC.
    std::array<int, 4> dimensions() const;

    /// The bytes of one row of one plane; an interleaved image is a single plane.
    size_t rowBytes() const;
    int planes() const { return interleaved ? 1 : channels; }

    /// Without padding.
    size_t imageBytes() const { return rowBytes() * size.height * planes(); }
};

/// Throws if the size of the whole blob overflows.
void requireCountableBytes(const Caller& caller, const BlobShape& shape);

struct TensorView {
    uint8_t* data;
    size_t imageStep;
    size_t planeStep; ///< Not used when interleaved.
    size_t rowStep;
};

Region regionOf(const BlobShape& shape, const TensorView& tensor);

void checkAlignment(const Caller& caller, const BlobShape& shape, const TensorView& output);

/// Whether dnn's name for a layout means NHWC. Throws if it is not NCHW either.
bool isInterleaved(const Caller& caller, int dataLayout);

/// Throws if the batch does not fit from the buffer's slot on.
TensorView denseTensor(const Caller& caller, const BlobShape& shape, const BlobBuffer& buffer);

/// One interleaved image with padded rows. Throws if it does not fit.
TensorView pitchedImage(const Caller& caller, const BlobShape& shape, void* data, size_t step,
                        size_t bytes);

} // namespace cv::warpcv::detail
