// SPDX-License-Identifier: Apache-2.0
#include "inference/postprocess/tensors.hpp"

#include "runtime/depths.hpp"
#include "runtime/tensor.hpp"

namespace cv::warpcv::detail {
namespace {

/// Positions among cells are floats, which hold integers exactly only up to this.
constexpr int kMaxCellsASide = 1 << 24;

/// Returns the bytes of one image. The batch may be empty, as after a frame with no detections.
size_t checkedImageBytes(const Caller& caller, const BlobView& tensor)
{
    for (int d = 0; d < tensor.dims; ++d) {
        if (tensor.shape[d] < (d == 0 ? 0 : 1))
            caller.fail(Error::StsBadSize, cv::format("a tensor is empty: its dimension %d is %d",
                                                      d, tensor.shape[d]));
    }
    if (tensor.depth != DEPTH_32F && tensor.depth != DEPTH_16F && tensor.depth != DEPTH_16BF)
        caller.fail(Error::StsUnsupportedFormat,
                    cv::format("a tensor has depth %d; it must be CV_32F, CV_16F or DEPTH_16BF",
                               tensor.depth));
    std::optional<size_t> bytes = elementBytes(tensor.depth);
    for (int d = 1; d < tensor.dims && bytes; ++d)
        bytes = checkedSize(*bytes, tensor.shape[d]);
    if (!bytes || !checkedSize(*bytes, tensor.shape[0]))
        caller.fail(Error::StsOutOfRange, "the size of a tensor overflows");
    return *bytes;
}

} // namespace

Head headOf(const Caller& caller, const BlobView& head, int layout)
{
    if (head.dims != 3)
        caller.fail(Error::StsBadSize,
                    cv::format("the head has %d dimensions; it must have 3", head.dims));
    if (layout != HEAD_VALUES_BY_ANCHORS && layout != HEAD_ANCHORS_BY_VALUES)
        caller.fail(Error::StsBadFlag, cv::format("layout is %d; it must be a HeadLayout", layout));
    const auto [images, outer, inner, unused] = head.shape;
    const size_t imageStep = checkedImageBytes(caller, head);
    const size_t element = elementBytes(head.depth);
    const auto* data = static_cast<const uint8_t*>(head.data);
    if (layout == HEAD_VALUES_BY_ANCHORS)
        return {data, imageStep, element, inner * element, images, inner, outer, head.depth};
    return {data, imageStep, inner * element, element, images, outer, inner, head.depth};
}

Cells cellsOf(const Caller& caller, const BlobView& blob, int dataLayout)
{
    if (blob.dims != 3 && blob.dims != 4)
        caller.fail(Error::StsBadSize,
                    cv::format("the blob has %d dimensions; it must have 3 or 4", blob.dims));
    const bool interleaved = isInterleaved(caller, dataLayout) || blob.dims == 3;
    Cells cells{};
    cells.imageStep = checkedImageBytes(caller, blob);
    cells.data = static_cast<const uint8_t*>(blob.data);
    cells.depth = blob.depth;
    cells.images = blob.shape[0];
    cells.planes = blob.dims == 3 ? 1 : blob.shape[interleaved ? 3 : 1];
    cells.rows = blob.shape[interleaved ? 1 : 2];
    cells.cols = blob.shape[interleaved ? 2 : 3];
    if (std::max(cells.rows, cells.cols) > kMaxCellsASide)
        caller.fail(Error::StsOutOfRange,
                    cv::format("the blob's planes are %dx%d; the limit is %d a side", cells.cols,
                               cells.rows, kMaxCellsASide));
    const size_t element = elementBytes(blob.depth);
    cells.cellStep = interleaved ? element * cells.planes : element;
    cells.rowStep = cells.cellStep * cells.cols;
    cells.planeStep = interleaved ? element : cells.rowStep * cells.rows;
    return cells;
}

MemorySpan checkedMemory(const Caller& caller, const BlobView& tensor)
{
    if (tensor.data == nullptr && tensor.shape[0] != 0)
        caller.fail(Error::StsNullPtr, "a tensor's data is null");
    if (!isAligned(tensor.data, 0, elementBytes(tensor.depth)))
        caller.fail(Error::BadAlign, "a tensor's data must be aligned to its elements");
    return {tensor.data, checkedImageBytes(caller, tensor) * tensor.shape[0]};
}

void checkTransformCount(const Caller& caller, const Transforms& transforms, int images)
{
    if (transforms.count > 1 && transforms.count != static_cast<size_t>(images))
        caller.fail(Error::StsUnmatchedSizes,
                    cv::format("there are %zu transforms for %d images; there must be none, one, "
                               "or one for each",
                               transforms.count, images));
    if (transforms.count != 0 &&
        (transforms.data == nullptr || !isAligned(transforms.data, 0, alignof(BlobTransform))))
        caller.fail(Error::StsNullPtr, "the transforms' pointer is null or misaligned");
}

void requireApart(const Caller& caller, const MemorySpan& written, const MemorySpan& other)
{
    if (other.rowBytes != 0 && mayOverlap(written, other))
        caller.fail(Error::StsInplaceNotSupported,
                    "an output overlaps another argument; it needs memory of its own");
}

} // namespace cv::warpcv::detail
