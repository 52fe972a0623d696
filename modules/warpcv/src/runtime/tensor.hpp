// SPDX-License-Identifier: Apache-2.0
// The shape of a blob, and memory that has been checked to hold it.
#pragma once

#include "opencv2/warpcv/types.hpp"
#include "runtime/call.hpp"
#include "runtime/memory_span.hpp"

#include <array>
#include <cstdint>

namespace cv::warpcv::detail {

struct BlobShape {
    int count;
    int channels;
    Size size;
    int depth;
    bool interleaved;

    /// The sizes in NCHW order, or in NHWC order if interleaved.
    std::array<int, 4> dimensions() const;

    /// The bytes of one row of one plane; an interleaved image is a single plane.
    size_t rowBytes() const;
    int planes() const { return interleaved ? 1 : channels; }

    /// The bytes of one image, without padding.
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

MemorySpan memorySpanOf(const BlobShape& shape, const TensorView& tensor);

void checkAlignment(const Caller& caller, const BlobShape& shape, const TensorView& output);

/// Whether a cv::dnn data layout is NHWC. Throws if it is neither that nor NCHW.
bool isInterleaved(const Caller& caller, int dataLayout);

/// A view of the batch that starts at the buffer's slot. Throws if the batch does not fit.
TensorView denseTensor(const Caller& caller, const BlobShape& shape, const BlobBuffer& buffer);

/// A view of one interleaved image with padded rows. Throws if it does not fit.
TensorView pitchedImage(const Caller& caller, const BlobShape& shape, void* data, size_t step,
                        size_t bytes);

} // namespace cv::warpcv::detail
