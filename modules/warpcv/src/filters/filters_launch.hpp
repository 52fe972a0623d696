// SPDX-License-Identifier: Apache-2.0
// The filter kernels' entry points. Each makes one launch, unless it says otherwise.
#pragma once

#include "filters/shape_args.hpp"
#include "runtime/launch_shape.hpp"

namespace cv::warpcv::detail {

/// Computes in float, so neither image may be 64F.
cudaError_t launchTiledStencil(const device::StencilJob& job, device::StencilOp op,
                               const device::StencilTile& tile, cudaStream_t stream);

/// Computes in float, and the source must have a short step.
cudaError_t launchLightStencil(const device::LightStencilJob& job, device::StencilOp op,
                               cudaStream_t stream);

/// The depth must not be 32S or 64F.
cudaError_t launchShape(const device::ShapeJob& job, device::StencilOp op, const LaunchShape& shape,
                        cudaStream_t stream);

/// Handles a stencil of any size: each thread reads all of an element's taps from global memory.
cudaError_t launchDirectStencil(const device::StencilJob& job, device::StencilOp op, bool inDouble,
                                cudaStream_t stream);

/// Copies whole words from the host through kernel arguments, in as many launches as that takes.
/// Unlike a copy from pageable memory, it never waits, and a graph keeps the bytes.
cudaError_t launchUpload(const uint8_t* host, int bytes, uint8_t* device, cudaStream_t stream);

/// The 3x3 and 5x5 kernels, which take 8U with 1, 3 or 4 channels. Separable writes 8U, 16S or 32F,
/// and the others write 8U.
enum class ByteRule { Separable, Square, Rectangle, Mask, Median };

constexpr bool hasByteKernels(int depth, int channels, int side)
{
    return depth == DEPTH_8U && channels != 2 && (side == 3 || side == 5);
}

cudaError_t launchWeightedBytes(const device::ByteStencilJob& job, ByteRule rule, int blockHeight,
                                cudaStream_t stream);
cudaError_t launchOrderedBytes(const device::ByteStencilJob& job, ByteRule rule, int blockHeight,
                               cudaStream_t stream);

// Box filters from 8U to 8U, of any size that fits in shared memory.

bool fitsByteMean(const device::Neighbourhood& around);

/// `scale` is one over the box's area.
cudaError_t launchByteMean(const device::Neighbourhood& around, float scale, cudaStream_t stream);

bool fitsByteExtreme(const device::Neighbourhood& around);

cudaError_t launchByteExtreme(const device::Neighbourhood& around, device::StencilOp op,
                              cudaStream_t stream);

} // namespace cv::warpcv::detail
