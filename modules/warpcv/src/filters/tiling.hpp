// SPDX-License-Identifier: Apache-2.0
// Chooses the tiles of stencil_tile.cuh.
#pragma once

#include "filters/stencil.hpp"
#include "runtime/overrides.hpp"

#include <optional>

namespace cv::warpcv::detail {

struct PlannedTile {
    device::StencilTile tile;
    double cost; ///< Roughly, instructions for each element.
};

/// Nothing if no tile fits in shared memory.
/// Overrides count a tile's width in threes of elements, and its height in runs down.
std::optional<PlannedTile> planTile(const Stencil& stencil, int srcType, int tableBytes, Size image,
                                    const Overrides& forced);

} // namespace cv::warpcv::detail
