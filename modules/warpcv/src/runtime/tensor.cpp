// SPDX-License-Identifier: Apache-2.0
#include "runtime/tensor.hpp"

#include "opencv2/warpcv/blob_params.hpp"
#include "runtime/depths.hpp"

#include <algorithm>

namespace cv::warpcv::detail {
namespace {

void checkCapacity(const Caller& caller, const void* data, size_t bytes,
                   std::optional<size_t> needed)
{
    if (data == nullptr)
        caller.fail(Error::StsNullPtr, "the output buffer is empty");
    if (!needed)
        caller.fail(Error::StsOutOfRange, "the size of the output overflows");
    if (bytes < *needed)
        caller.fail(Error::StsUnmatchedSizes,
                    cv::format("the output buffer is too small: it has %zu bytes and needs %zu",
                               bytes, *needed));
}

std::string describe(const int* shape, int depth)
{
    const char* name = elementBytes(depth) != 0 ? depthToString(depth) : "an unknown depth";
    return cv::format("{%d, %d, %d, %d} of %s", shape[0], shape[1], shape[2], shape[3],
                      depth == DEPTH_16BF ? "DEPTH_16BF" : name);
}

/// The bytes in a buffer that is described by its shape. Throws unless that shape suits the blob.
size_t checkedBytes(const Caller& caller, const BlobShape& shape, const BlobBuffer& buffer)
{
    const std::array<int, 4> wanted = shape.dimensions();
    if (buffer.dims != 4)
        caller.fail(Error::StsBadSize,
                    cv::format("the output has %d dimensions; it must have 4", buffer.dims));
    if (buffer.depth != shape.depth ||
        !std::equal(wanted.begin() + 1, wanted.end(), buffer.shape + 1) ||
        buffer.shape[0] < int64_t{buffer.slot} + shape.count)
        caller.fail(Error::StsUnmatchedSizes,
                    cv::format("the output is %s, which does not fit a blob of %s at slot %d; see "
                               "the parameters' size, ddepth and datalayout",
                               describe(buffer.shape, buffer.depth).c_str(),
                               describe(wanted.data(), shape.depth).c_str(), buffer.slot));
    return checkedSize(buffer.shape[0], shape.imageBytes()).value_or(PTRDIFF_MAX);
}

} // namespace

std::array<int, 4> BlobShape::dimensions() const
{
    if (interleaved)
        return {count, size.height, size.width, channels};
    return {count, channels, size.height, size.width};
}

size_t BlobShape::rowBytes() const
{
    return static_cast<size_t>(size.width) * elementBytes(depth) * (interleaved ? channels : 1);
}

void requireCountableBytes(const Caller& caller, const BlobShape& shape)
{
    const auto planeBytes = checkedSize(shape.rowBytes(), shape.size.height);
    if (!planeBytes || !checkedSize(*planeBytes, static_cast<size_t>(shape.count) * shape.planes()))
        caller.fail(Error::StsOutOfRange,
                    cv::format("the size of a blob of %d images of %dx%d overflows", shape.count,
                               shape.size.width, shape.size.height));
}

MemorySpan memorySpanOf(const BlobShape& shape, const TensorView& tensor)
{
    const MemorySpan plane{tensor.data, shape.rowBytes(), static_cast<size_t>(shape.size.height),
                           tensor.rowStep};
    if (shape.count == 1 && shape.planes() == 1)
        return plane;
    const size_t lastPlane =
        (shape.count - 1) * tensor.imageStep + (shape.planes() - 1) * tensor.planeStep;
    return {tensor.data, lastPlane + (plane.end() - plane.begin())};
}

void checkAlignment(const Caller& caller, const BlobShape& shape, const TensorView& output)
{
    const int element = elementBytes(shape.depth);
    if (!isAligned(output.data, output.imageStep | output.planeStep | output.rowStep, element))
        caller.fail(Error::BadAlign,
                    cv::format("the output's pointer and steps must be aligned to its %d-byte "
                               "elements",
                               element));
}

bool isInterleaved(const Caller& caller, int dataLayout)
{
    if (dataLayout != DNN_LAYOUT_NCHW && dataLayout != DNN_LAYOUT_NHWC)
        caller.fail(Error::StsBadFlag,
                    cv::format("datalayout is %d; it must be DNN_LAYOUT_NCHW or DNN_LAYOUT_NHWC",
                               dataLayout));
    return dataLayout == DNN_LAYOUT_NHWC;
}

TensorView denseTensor(const Caller& caller, const BlobShape& shape, const BlobBuffer& buffer)
{
    if (buffer.slot < 0)
        caller.fail(Error::StsOutOfRange,
                    cv::format("slot is %d; it must not be negative", buffer.slot));
    const size_t slot = buffer.slot;
    const size_t imageBytes = shape.imageBytes();
    checkCapacity(caller, buffer.data,
                  buffer.hasShape ? checkedBytes(caller, shape, buffer) : buffer.bytes,
                  checkedSize(slot + shape.count, imageBytes));
    return {static_cast<uint8_t*>(buffer.data) + slot * imageBytes, imageBytes,
            shape.rowBytes() * shape.size.height, shape.rowBytes()};
}

TensorView pitchedImage(const Caller& caller, const BlobShape& shape, void* data, size_t step,
                        size_t bytes)
{
    const size_t rowBytes = shape.rowBytes();
    if (shape.size.height == 1)
        step = rowBytes;
    if (step < rowBytes)
        caller.fail(Error::BadStep,
                    cv::format("the output has a step of %zu bytes, shorter than its rows of %zu",
                               step, rowBytes));
    checkCapacity(caller, data, bytes, checkedSize(shape.size.height - 1, step, rowBytes));
    return {static_cast<uint8_t*>(data), 0, 0, step};
}

} // namespace cv::warpcv::detail
