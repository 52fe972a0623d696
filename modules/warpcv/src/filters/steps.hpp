// SPDX-License-Identifier: Apache-2.0
// The functions of this module as steps of other calls. A step takes checked images on the device,
// queues its work on the call's stream, creates no output and does not wait.
#pragma once

#include "filters/stencil.hpp"
#include "opencv2/warpcv/filters.hpp"
#include "runtime/call.hpp"
#include "runtime/overrides.hpp"

#include <optional>

namespace cv::warpcv::detail {

/// A Filter whose apply() checks the images and hands over the result. A subclass's queue() gets
/// device images that do not overlap.
class CheckedFilter : public Filter {
public:
    CheckedFilter(int srcType, int dstDepth) : srcType_(srcType), dstDepth_(dstDepth) {}

    void apply(InputArray src, OutputArray dst, Stream& stream) final;

    virtual void queue(const Call& call, const GpuMat& src, const GpuMat& dst) const = 0;

private:
    /// If so, queue() may get images that overlap.
    virtual bool readsAllBeforeWriting() const { return false; }

    int srcType_, dstDepth_;
};

Ptr<CheckedFilter> filterOf(const Stencil& stencil, int srcType, int dstDepth);

// The rest is for other modules' kernels that are built on stencil_tile.cuh.

/// The result's `src` and `dst` are left empty.
device::Neighbourhood neighbourhoodOf(int srcType, Size size, Point anchor, const Borders& borders);

struct PlannedTile {
    device::StencilTile tile;
    double cost; ///< Roughly, the clocks of the launch.
};

/// Returns the cheapest tile, or nothing if none fits in shared memory. In `forced`, blockWidth is
/// the pixels, and blockHeight the runs down, that the tile should be nearest to.
std::optional<PlannedTile> planTile(const Stencil& stencil, device::StencilTile::Form form,
                                    int srcType, Size image, const DeviceFacts& gpu,
                                    const Overrides& forced);

} // namespace cv::warpcv::detail
