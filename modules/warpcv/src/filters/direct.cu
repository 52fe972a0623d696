// SPDX-License-Identifier: Apache-2.0
// The fallback stencil kernel, which reads global memory directly. It serves stencils that need
// doubles, and images whose rows are over 4 GiB apart.
#include "device/core/borders.cuh"
#include "device/core/dependent_launch.cuh"
#include "device/core/threads.cuh"
#include "device/skeletons/stencil_ops.cuh"
#include "filters/filters_launch.hpp"
#include "filters/visit_op.hpp"
#include "runtime/launch.cuh"

namespace cv::warpcv::detail {
namespace {

using namespace device;

template <class Number>
__device__ Number tapAt(const StencilJob& job, int x, int y, int channel)
{
    const Neighbourhood& around = job.around;
    const int column = borderIndex(around.across, x, around.src.cols);
    const int row = borderIndex(around.down, y, around.src.rows);
    if (column < 0 || row < 0)
        return static_cast<Number>(job.constant[channel]);
    Number value = 0;
    visitElement<AnyElement<Number>>(around.depth, [&](auto element) {
        const int index = column * around.channels + channel;
        value =
            toNumber<Number>(load<decltype(element)>(around.src.row(row) + index * sizeof element));
    });
    return value;
}

template <StencilOp Kind, class Number>
__global__ void directStencilKernel(const __grid_constant__ StencilJob job)
{
    const Neighbourhood& around = job.around;
    const int index = static_cast<int>(blockIdx.x) * blockWidth() + threadX();
    const int y = static_cast<int>(tileY()) * blockHeight() + threadY();
    waitForPreviousKernel();
    if (index >= around.rowElements() || y >= around.src.rows)
        return;
    const int left = index / around.channels - around.anchorX;
    const auto* spans = reinterpret_cast<const TapSpan*>(job.table() + job.spansOffset);
    const auto weightAt = [&](int i) {
        return Kind == StencilOp::Weighted ? reinterpret_cast<const Number*>(job.table())[i] : 1;
    };
    Number result = stencilIdentity<Kind>();
    for (int layer = 0; layer < job.layers; ++layer) {
        Number across = stencilIdentity<Kind>();
        int taps = 0;
        for (int i = 0; i < job.spans; ++i) {
            const TapSpan span = spans[i];
            const int row = y - around.anchorY + layer + span.row;
#pragma unroll 1
            for (int x = left + span.first; x < left + span.first + span.length; ++x)
                across = combineTap<Kind>(
                    across, tapAt<Number>(job, x, row, index % around.channels), weightAt(taps++));
        }
        result = combineTap<Kind>(result, across, weightAt(taps + layer));
    }
    storeElement(around.dst, index, y,
                 Kind == StencilOp::Sum ? result * static_cast<Number>(job.scale) : result);
}

} // namespace

cudaError_t launchDirectStencil(const StencilJob& job, StencilOp op, bool inDouble,
                                cudaStream_t stream)
{
    const LaunchShape shape = shapeForRuns(job.around.rowElements(), job.around.src.rows, 256);
    return visitStencilOp(op, [&](auto kind) {
        return inDouble ? launch<directStencilKernel<kind(), double>>(shape, stream, job)
                        : launch<directStencilKernel<kind(), float>>(shape, stream, job);
    });
}

} // namespace cv::warpcv::detail
