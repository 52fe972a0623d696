// SPDX-License-Identifier: Apache-2.0
// The light kernel of small stencils: a thread for each element, with all of its taps in flight
// together. Its sums round as those of the other stencil kernels do.
#include "device/access/short_steps.cuh"
#include "device/core/borders.cuh"
#include "device/core/dependent_launch.cuh"
#include "device/core/threads.cuh"
#include "device/skeletons/stencil_ops.cuh"
#include "filters/filters_launch.hpp"
#include "filters/visit_op.hpp"
#include "runtime/launch.cuh"
#include "runtime/visit_sizes.hpp"

namespace cv::warpcv::detail {
namespace {

using namespace device;

constexpr int kLightThreads = 256;

template <int Side>
using Taps = Array<Array<float, Side>, Side>;

/// Taps beyond the stencil's own size repeat its last ones.
template <int Side>
__device__ __forceinline__ Taps<Side> readTaps(const LightStencilJob& job, int index, int y)
{
    const Neighbourhood& around = job.around;
    const int pixel = around.channels == 3 ? index / 3 : index >> around.channels / 2;
    const int channel = index - pixel * around.channels;
    int columns[Side];
    int rows[Side];
#pragma unroll
    for (int k = 0; k < Side; ++k) {
        columns[k] = pixel - around.anchorX + min(k, around.cols - 1);
        rows[k] = y - around.anchorY + min(k, around.rows - 1);
    }
    int leastIndex = 0;
    if (min(columns[0], rows[0]) < 0 || columns[Side - 1] >= around.src.cols ||
        rows[Side - 1] >= around.src.rows) {
#pragma unroll
        for (int k = 0; k < Side; ++k) {
            columns[k] = borderIndex(around.across, columns[k], around.src.cols);
            rows[k] = borderIndex(around.down, rows[k], around.src.rows);
            leastIndex = min(leastIndex, min(columns[k], rows[k]));
        }
    }
    Taps<Side> taps;
    visitElement<AnyElement<float>>(around.depth, [&](auto element) {
#pragma unroll
        for (int k = 0; k < Side; ++k) {
            const auto offset =
                static_cast<uint32_t>(max(columns[k], 0) * around.channels + channel);
            const uint8_t* column = around.src.data + offset * sizeof element;
#pragma unroll
            for (int row = 0; row < Side; ++row)
                taps[row][k] = toNumber<float>(
                    load<decltype(element)>(rowsBelow(column, around.src, max(rows[row], 0))));
        }
    });
    if (leastIndex < 0) {
        const float constant = job.floats.constant[channel];
#pragma unroll
        for (int i = 0; i < Side * Side; ++i)
            taps[i / Side][i % Side] =
                (rows[i / Side] | columns[i % Side]) < 0 ? constant : taps[i / Side][i % Side];
    }
    return taps;
}

template <StencilOp Kind, int Side>
__global__ void __launch_bounds__(kLightThreads)
    lightStencilKernel(const __grid_constant__ LightStencilJob job)
{
    const Neighbourhood& around = job.around;
    const int index = static_cast<int>(blockIdx.x) * blockWidth() + threadX();
    const int y = static_cast<int>(tileY()) * blockHeight() + threadY();
    waitForPreviousKernel();
    if (index >= around.rowElements() || y >= around.src.rows)
        return;
    const Taps<Side> taps = readTaps<Side>(job, index, y);
    float result = stencilIdentity<Kind>();
    float across = stencilIdentity<Kind>();
#pragma unroll
    for (int row = 0; row < Side; ++row) {
#pragma unroll
        for (int k = 0; k < Side; ++k) {
            if ((job.taken[row] >> k & 1) != 0)
                across = combineTap<Kind>(across, taps[row][k], job.across[row][k]);
        }
        if ((job.layerEnds >> row & 1) != 0) {
            result = combineTap<Kind>(result, across, job.down[row]);
            across = stencilIdentity<Kind>();
        }
    }
    visitElement<AnyElement<float>>(around.dst.depth, [&](auto out) {
        storeAt(
            around.dst.row(y), index,
            roundTo<decltype(out)>(Kind == StencilOp::Sum ? result * job.floats.scale : result));
    });
}

} // namespace

cudaError_t launchLightStencil(const LightStencilJob& job, StencilOp op, cudaStream_t stream)
{
    const Neighbourhood& around = job.around;
    const LaunchShape shape = shapeForRuns(around.rowElements(), around.src.rows, kLightThreads);
    return visitStencilOp(op, [&](auto kind) {
        constexpr StencilOp kKind = decltype(kind)::value;
        return visitConstant<3, 5, 7>(job.side(), [&](auto side) {
            return launch<lightStencilKernel<kKind, side()>>(shape, stream, job);
        });
    });
}

} // namespace cv::warpcv::detail
