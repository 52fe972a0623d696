// SPDX-License-Identifier: Apache-2.0
#include "inference/postprocess/projection.hpp"

#include "inference/placement.hpp"
#include "runtime/launch_shape.hpp"

#include <algorithm>
#include <cmath>

namespace cv::warpcv::detail {
namespace {

/// One axis of a transform, in blob pixels, and the number of cells along it.
struct Axis {
    int blob, content, contentLength, cells;

    double cellsPerPixel() const { return static_cast<double>(cells) / blob; }

    /// A cell that is partly padding counts as content.
    int firstCell() const { return static_cast<int>(int64_t{content} * cells / blob); }
    int lastCell() const
    {
        return static_cast<int>((int64_t{content + contentLength} * cells - 1) / blob);
    }
};

/// Whether the blob is all padding, as it is for a box that holds no pixel.
bool isOfPadding(const BlobTransform& transform)
{
    return transform.contentWidth == 0 && transform.contentHeight == 0;
}

bool isAxisAligned(const Matx33d& m)
{
    return m(0, 0) > 0 && m(1, 1) > 0 &&
           m == Matx33d(m(0, 0), 0, m(0, 2), 0, m(1, 1), m(1, 2), 0, 0, 1);
}

/// Whether the blob shows the whole image, to within the rounding of its resized size.
bool showsAll(const Matx33d& toBlob, int index, const Axis& axis, int length)
{
    const double begin = toBlob(index, 2);
    const double end = begin + toBlob(index, index) * length;
    return std::abs(begin - axis.content) < 0.75 &&
           std::abs(end - axis.content - axis.contentLength) < 0.75;
}

/// Puts the outermost covered pixels on the outermost cells.
void alignCornersAlong(Matx33d& toCells, const Matx33d& toBlob, int index, const Axis& axis)
{
    const auto inImage = [&](int at) {
        return std::nearbyint((at - toBlob(index, 2)) / toBlob(index, index));
    };
    const double first = inImage(axis.content);
    const double last = inImage(axis.content + axis.contentLength) - 1;
    toCells(index, index) = (axis.lastCell() - axis.firstCell()) / std::max(last - first, 1.0);
    toCells(index, 2) = axis.firstCell() - first * toCells(index, index);
}

} // namespace

void checkTransform(const Caller& caller, const BlobTransform& transform)
{
    const auto fits = [](int start, int length, int blob) {
        return blob > 0 && start >= 0 && length > 0 && start <= blob - length;
    };
    const auto isFinite = [](const float(&matrix)[9]) {
        return std::all_of(matrix, matrix + 9, [](float value) { return std::isfinite(value); });
    };
    const bool contentFits =
        fits(transform.contentX, transform.contentWidth, transform.blobWidth) &&
        fits(transform.contentY, transform.contentHeight, transform.blobHeight);
    if (transform.imageWidth <= 0 || transform.imageHeight <= 0 ||
        !(contentFits || isOfPadding(transform)) || !isFinite(transform.toBlob) ||
        !isFinite(transform.toImage))
        caller.fail(Error::StsBadArg,
                    "a transform is empty or malformed; it must be one that a blob call gave");
}

MemorySpan checkedTransforms(const Caller& caller, const Transforms& transforms, int images)
{
    checkTransformCount(caller, transforms, images);
    if (transforms.onDevice && transforms.count != 0)
        return {transforms.data, transforms.count * sizeof(BlobTransform)};
    for (size_t i = 0; images != 0 && i < transforms.count; ++i)
        checkTransform(caller, transforms.data[i]);
    return {nullptr, 0};
}

int imagesPerLaunch(const Transforms& transforms)
{
    return transforms.onDevice || transforms.count <= 1 ? kMaxGridRows : kOutputsPerLaunch;
}

void attach(BatchTransforms& target, const Transforms& transforms, int first, int count)
{
    target.given = transforms.count != 0;
    target.stride = transforms.count > 1 ? 1 : 0;
    if (!target.given)
        return;
    const BlobTransform* source = transforms.data + size_t{target.stride} * first;
    if (transforms.onDevice)
        target.onDevice = reinterpret_cast<const uint8_t*>(source);
    else
        std::copy_n(source, target.stride != 0 ? count : 1, target.listed);
}

BackProjection backProjection(const Caller& caller, const BlobTransform& transform,
                              const Cells& cells, bool alignCorners)
{
    const Axis axes[] = {
        {transform.blobWidth, transform.contentX, transform.contentWidth, cells.cols},
        {transform.blobHeight, transform.contentY, transform.contentHeight, cells.rows}};
    const Matx33d toBlob = Matx33f(transform.toBlob);
    const int lengths[] = {transform.imageWidth, transform.imageHeight};
    checkTransform(caller, transform);
    BackProjection projection{};
    projection.dst.cols = lengths[0];
    projection.dst.rows = lengths[1];
    if (isOfPadding(transform)) {
        // No position is covered.
        projection.low[0] = INFINITY;
        return projection;
    }
    if (alignCorners && !isAxisAligned(toBlob))
        caller.fail(Error::StsBadArg,
                    "alignCorners is set, and a transform rotates, mirrors or projects");

    const Matx33d toContinuous(1, 0, 0.5, 0, 1, 0.5, 0, 0, 1);
    const Matx33d toIndex(axes[0].cellsPerPixel(), 0, -0.5, 0, axes[1].cellsPerPixel(), -0.5, 0, 0,
                          1);
    Matx33d toCells = toIndex * toBlob * toContinuous;
    for (int i = 0; i < 2; ++i) {
        const Axis& axis = axes[i];
        projection.first[i] = axis.firstCell();
        projection.last[i] = axis.lastCell();
        double low = axis.content * axis.cellsPerPixel() - 0.5;
        double high = low + axis.contentLength * axis.cellsPerPixel();
        if (alignCorners) {
            alignCornersAlong(toCells, toBlob, i, axis);
            low = axis.firstCell() - toCells(i, i) / 2;
            high = axis.lastCell() + toCells(i, i) / 2;
        }
        const bool whole = isAxisAligned(toBlob) && showsAll(toBlob, i, axis, lengths[i]);
        projection.low[i] = whole ? -INFINITY : static_cast<float>(low);
        projection.high[i] = whole ? INFINITY : static_cast<float>(high);
    }
    std::copy_n(Matx33f(toCells).val, 9, projection.toCells);
    return projection;
}

BlobTransform identityTransform(const Cells& cells)
{
    const device::Extent size{cells.cols, cells.rows};
    return device::transformOf({0, 0, size.width, size.height, 1, 1}, 0, 0, size, size);
}

} // namespace cv::warpcv::detail
