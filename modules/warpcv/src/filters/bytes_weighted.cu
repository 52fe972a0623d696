// SPDX-License-Identifier: Apache-2.0
// 3x3 and 5x5 correlations of 8U. Their sums round as those of the other stencil kernels do.
#include "filters/launch_bytes.cuh"

namespace cv::warpcv::detail {
namespace {

using namespace device;

template <int Side, class Result>
struct WeightedRule {
    static constexpr int kSide = Side;
    using Packing = SingleBytePacking<Result>;
    using Taps = Array<float, Side>;
    using State = float;

    __device__ __forceinline__ static float weigh(const float* weights, const Taps& taps, float sum)
    {
#pragma unroll
        for (int i = 0; i < Side; ++i)
            sum = exactMultiplyAdd(taps[i], weights[i], sum);
        return sum;
    }

    __device__ static float finish(const ByteStencilJob& job, float sum)
    {
        return exactMultiply(sum, job.scale);
    }
};

/// The job has the horizontal weights, followed by the vertical ones.
template <int Side, class Result>
struct SeparableRule : WeightedRule<Side, Result> {
    __device__ static float across(const ByteStencilJob& job, const Array<float, Side>& taps)
    {
        return SeparableRule::weigh(job.weights, taps, 0);
    }

    __device__ static void add(const ByteStencilJob& job, float& sum, float row, int index)
    {
        sum = exactMultiplyAdd(row, job.weights[Side + index], sum);
    }
};

template <int Side, class Result>
struct SquareRule : WeightedRule<Side, Result> {
    using Taps = Array<float, Side>;

    __device__ static Taps across(const ByteStencilJob& /*job*/, const Taps& taps) { return taps; }

    __device__ static void add(const ByteStencilJob& job, float& sum, const Taps& row, int index)
    {
        sum = SquareRule::weigh(job.weights + index * Side, row, sum);
    }
};

} // namespace

cudaError_t launchWeightedBytes(const ByteStencilJob& job, ByteRule rule, int blockHeight,
                                cudaStream_t stream)
{
    if (rule == ByteRule::Square)
        return launchByteRule<SquareRule, uint8_t>(job, blockHeight, stream);
    if (job.around.dst.depth == DEPTH_8U)
        return launchByteRule<SeparableRule, uint8_t>(job, blockHeight, stream);
    return job.around.dst.depth == kDepth16S
               ? launchByteRule<SeparableRule, int16_t>(job, blockHeight, stream)
               : launchByteRule<SeparableRule, float>(job, blockHeight, stream);
}

} // namespace cv::warpcv::detail
