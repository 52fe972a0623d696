// SPDX-License-Identifier: Apache-2.0
// Arrays as the library's blobs.
#pragma once

#include "arrays/call.hpp"
#include "opencv2/warpcv/batch.hpp"

namespace cv::warpcv::python {

/// In place of a layout, this keeps the axes of a channels_last array in their given order.
constexpr int kAsItIs = -1;

/// An array on the GPU, with its axes in the order in which they lie in memory.
struct Blob {
    /// An NCHW array in PyTorch's channels_last format becomes NHWC.
    Blob(const Array& given, int givenLayout);

    /// Throws unless the array is contiguous.
    BlobView view() const;

    /// Calls `write` with a BlobBuffer, or with a GpuMatND if the array has gaps.
    template <class Write>
    void asOutput(Write write) const
    {
        const Shape& shape = array.shape;
        if (array.isDense()) {
            write(BlobBuffer(array.data, {shape[0], shape[1], shape[2], shape[3]}, array.depth));
        } else {
            const cuda::GpuMatND tensor = strided();
            write(tensor);
        }
    }

    Array array;
    int datalayout;

private:
    cuda::GpuMatND strided() const;
};

Blob readBlob(Call& call, nb::handle given, int datalayout);

/// The caller's blob, or None for a new one of this shape.
class OutputBlob {
public:
    OutputBlob(Call& call, nb::handle given, const Shape& shape, int depth, int datalayout);

    /// False for a list of no images, for which nothing is written.
    bool isNeeded() const { return shape_[0] > 0; }

    const Blob& blob() const { return blob_; }

    /// Returns the given blob, or the new one.
    nb::object finish() { return finishAs(shape_, false); }

    /// See Call::publish.
    nb::object finishAs(const Shape& shape, bool channelsFirst);

private:
    Array prepare(int depth);

    Call& call_;
    nb::handle given_;
    Shape shape_;
    const Allocation* allocation_ = nullptr;
    Blob blob_;
};

} // namespace cv::warpcv::python
