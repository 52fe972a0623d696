// SPDX-License-Identifier: Apache-2.0
#include "imgproc/hough/voters.hpp"

#include "arguments/element_images.hpp"
#include "imgproc/edges/edges.hpp"

namespace cv::warpcv::detail {
namespace {

Size checkedCells(const Caller& caller, Size2d cells, const char* cause)
{
    if (!(std::min(cells.width, cells.height) >= 1 && cells.area() <= kMaxHoughCells))
        caller.fail(Error::StsOutOfRange,
                    cv::format("%s would give %.0fx%.0f cells of votes; there must be 1 to 2^30",
                               cause, cells.width, cells.height));
    return cells;
}

} // namespace

Source houghSource(Call& call, InputArray image, const char* name)
{
    Source source(call, image, name);
    source.requireType(anyOf(CV_8U), anyOf(1));
    source.requireAtMost(kMaxHoughCells, kMaxHoughSide);
    return source;
}

void checkCellSide(const Caller& caller, double dp)
{
    // With a smaller `dp`, even a single pixel would need too many cells.
    requireWithin(caller, dp, 1.0 / kMaxHoughCells, kMaxHoughSide, "dp");
}

ScratchList::ScratchList(const Call& call, int capacity, size_t itemBytes)
    : memory_(call, device::List::kHeaderBytes + capacity * itemBytes), capacity_(capacity)
{
    call.check(cudaMemsetAsync(memory_.data(), 0, device::List::kHeaderBytes, call.stream()));
}

PointList::PointList(const Call& call, const cuda::GpuMat& image)
    : ScratchList(call, image.size().area(), sizeof(PackedPoint))
{
    call.check(launchListPoints(viewOf(image), **this, call.stream()));
}

Edges::Edges(const Call& call, const cuda::GpuMat& image, double low, double high)
{
    const cuda::GpuMat& edges = *traced_.emplace(call, image.size(), CV_8UC1);
    queueCanny(call, gradientsOf(image), {low, high}, device::Border::Reflect101, edges);
    view_ = {viewOf(edges), *points_.emplace(call, edges), gradientsOf(image)};
}

Edges::Edges(const Call& call, const cuda::GpuMat& edges, const cuda::GpuMat& dx,
             const cuda::GpuMat& dy)
{
    view_ = {viewOf(edges), *points_.emplace(call, edges), gradientsOf(dx, dy)};
}

Votes::Votes(const Call& call, Size2d cells, const char* cause)
    : cells_(call, checkedCells(call, cells, cause), CV_32SC1)
{
    cells_.clear(call);
}

} // namespace cv::warpcv::detail
