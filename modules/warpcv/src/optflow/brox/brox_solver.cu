// SPDX-License-Identifier: Apache-2.0
// The linear system of Brox's flow for fixed robust weights, and its solution by red-black
// over-relaxation. The unknown is the whole flow, and not its increment, which halves a pixel's
// state.
#include "optflow/brox/brox_args.hpp"
#include "optflow/patch.cuh"

namespace cv::warpcv::detail {
namespace {

using namespace device;

/// The derivative of the penalty sqrt(square + epsilon^2).
__device__ __forceinline__ float robustWeight(float square)
{
    constexpr float kEpsilonSquared = 1e-6F;
    return 0.5F * quickReciprocal(sqrtf(square + kEpsilonSquared));
}

struct BroxSystem : BroxSystemJob {
    __device__ void operator()(int x, int y, int /*layer*/) const
    {
        const auto around = [&](int k, int dx, int dy) {
            return valueAt(flow, k, Replicate()(x + dx, flow.cols), Replicate()(y + dy, flow.rows));
        };
        // The flow's squared gradient halfway to the neighbour at (-dx, -dy).
        const auto link = [&](int dx, int dy) {
            float square = 0;
#pragma unroll
            for (int k = 0; k < 2; ++k) {
                const float along = around(k, 0, 0) - around(k, -dx, -dy);
                const float beside = 0.25F * (around(k, dy, dx) + around(k, dy - dx, dx - dy) -
                                              around(k, -dy, -dx) - around(k, -dy - dx, -dx - dy));
                square += along * along + beside * beside;
            }
            return robustWeight(square);
        };
        float t[kBroxTerms];
#pragma unroll
        for (int i = 0; i < kBroxTerms; ++i)
            t[i] = valueAt(terms, i, x, y);
        const Motion first{valueAt(start, 0, x, y), valueAt(start, 1, x, y)};
        const Motion step{around(0, 0, 0) - first[0], around(1, 0, 0) - first[1]};

        // Each constancy, of the value and of the two derivatives, is a * du + b * dv + c = 0.
        const float a[] = {t[kSlopeX], t[kSlopeXX], t[kSlopeXY]};
        const float b[] = {t[kSlopeY], t[kSlopeXY], t[kSlopeYY]};
        const float c[] = {t[kChange], t[kChangeX], t[kChangeY]};
        float residuals[3];
#pragma unroll
        for (int i = 0; i < 3; ++i)
            residuals[i] = c[i] + a[i] * step[0] + b[i] * step[1];
        const auto dot = [&](const float(&p)[3], const float(&q)[3]) {
            return p[0] * q[0] + gamma * (p[1] * q[1] + p[2] * q[2]);
        };
        const float weight = robustWeight(dot(residuals, residuals)) * quickReciprocal(alpha);
        const float uu = weight * dot(a, a);
        const float uv = weight * dot(a, b);
        const float vv = weight * dot(b, b);
        const float values[kBroxCoefficients] = {x > 0 ? link(1, 0) : 0,
                                                 y > 0 ? link(0, 1) : 0,
                                                 uu,
                                                 uv,
                                                 vv,
                                                 uu * first[0] + uv * first[1] - weight * dot(a, c),
                                                 uv * first[0] + vv * first[1] -
                                                     weight * dot(b, c)};
#pragma unroll
        for (int i = 0; i < kBroxCoefficients; ++i)
            setValue(coefficients, i, x, y, values[i]);
    }
};

constexpr int kBroxWarps = 16;
constexpr float kOverRelaxation = 1.99F;

using BroxPatch = SolverPatch<kBroxWarps, 2 * kBroxIterationsAtOnce>;

class BroxTile {
public:
    /// The whole block must construct it together.
    __device__ explicit BroxTile(const BroxSweepJob& job)
        : patch_(job.flow, blockIdx.x), flow_{patch_.read(job.flow, 0), patch_.read(job.flow, 1)},
          linksLeft_(patch_.read(job.coefficients, kLinkLeft)),
          linksUp_(patch_.read(job.coefficients, kLinkUp)),
          coupling_(patch_.read(job.coefficients, kOfUV)),
          gains_{patch_.read(job.coefficients, kOfUU), patch_.read(job.coefficients, kOfVV)},
          rights_{patch_.read(job.coefficients, kRightU), patch_.read(job.coefficients, kRightV)}
    {
        __shared__ PatchRow firstRows[kBroxWarps][kWarpLanes];
        firstRows[threadY()][threadX()] = linksUp_.rows[0];
        __syncthreads();
        linksBelow_ = firstRows[min(threadY() + 1, kBroxWarps - 1)][threadX()];
#pragma unroll
        for (int y = 0; y < kPatchHeight; ++y)
            linksBeyond_[y] = __shfl_down_sync(kEveryLane, linksLeft_(0, y), 1);
        forEachInPatch([&](int x, int y) {
            const float links =
                linksLeft_(x, y) + linksUp_(x, y) + linkRight(x, y) + linkDown(x, y);
#pragma unroll
            for (PatchValues& gain : gains_)
                gain(x, y) = gain(x, y) + links > 0
                                 ? kOverRelaxation * quickReciprocal(gain(x, y) + links)
                                 : 0;
        });
    }

    /// Updates the pixels whose coordinates' sum has this parity.
    template <int Colour>
    __device__ __forceinline__ void sweep()
    {
        // The first and last rows each have one pixel of the other colour, which a neighbour needs.
        __shared__ Pack<float, 2> edges[2][kBroxWarps][kWarpLanes];
        constexpr int kLast = kPatchHeight - 1;
        edges[0][threadY()][threadX()] = {{flow_[0](1 - Colour, 0), flow_[1](1 - Colour, 0)}};
        edges[1][threadY()][threadX()] = {{flow_[0](Colour, kLast), flow_[1](Colour, kLast)}};
        __syncthreads();
        const Pack<float, 2> above = edges[1][max(threadY() - 1, 0)][threadX()];
        const Pack<float, 2> below = edges[0][min(threadY() + 1, kBroxWarps - 1)][threadX()];
#pragma unroll
        for (int y = 0; y < kPatchHeight; ++y) {
            const int x = (y + Colour) % 2;
#pragma unroll
            for (int k = 0; k < 2; ++k) {
                PatchValues& own = flow_[k];
                float sum = fmaf(-coupling_(x, y), flow_[1 - k](x, y), rights_[k](x, y));
                sum = fmaf(linksLeft_(x, y),
                           x == 0 ? __shfl_up_sync(kEveryLane, own(1, y), 1) : own(0, y), sum);
                sum = fmaf(linkRight(x, y),
                           x == 1 ? __shfl_down_sync(kEveryLane, own(0, y), 1) : own(1, y), sum);
                sum = fmaf(linksUp_(x, y), y == 0 ? above.elements[k] : own(x, y - 1), sum);
                sum = fmaf(linkDown(x, y), y == kLast ? below.elements[k] : own(x, y + 1), sum);
                own(x, y) = fmaf(gains_[k](x, y), sum, (1 - kOverRelaxation) * own(x, y));
            }
        }
    }

    __device__ __forceinline__ void write(const BroxSweepJob& job) const
    {
        if (job.output.data == nullptr) {
            patch_.write(job.result, 0, flow_[0]);
            return patch_.write(job.result, 1, flow_[1]);
        }
        forEachInPatch([&](int x, int y) {
            if (patch_.owns(x, y))
                setMotion(job.output, patch_.left() + x, patch_.top() + y,
                          {flow_[0](x, y), flow_[1](x, y)});
        });
    }

private:
    __device__ __forceinline__ float linkRight(int x, int y) const
    {
        return x == 0 ? linksLeft_(1, y) : linksBeyond_[y];
    }

    __device__ __forceinline__ float linkDown(int x, int y) const
    {
        return y == kPatchHeight - 1 ? linksBelow_.elements[x] : linksUp_(x, y + 1);
    }

    BroxPatch patch_;
    PatchValues flow_[2];
    PatchValues linksLeft_, linksUp_, coupling_;
    PatchValues gains_[2], rights_[2];
    float linksBeyond_[kPatchHeight]{};
    PatchRow linksBelow_{};
};

__global__ void __launch_bounds__(kBroxWarps* kWarpLanes, 1)
    broxSweepKernel(const __grid_constant__ BroxSweepJob job)
{
    waitForPreviousKernel();
    BroxTile tile(job);
#pragma unroll 1
    for (int i = 0; i < job.iterations; ++i) {
        tile.sweep<0>();
        tile.sweep<1>();
    }
    tile.write(job);
}

} // namespace

cudaError_t launchBroxSystem(const BroxSystemJob& job, cudaStream_t stream)
{
    return launchForPixels(BroxSystem{job}, job.flow.cols, job.flow.rows, 1, stream);
}

cudaError_t launchBroxSweeps(const BroxSweepJob& job, cudaStream_t stream)
{
    return launch<broxSweepKernel>(
        {dim3(BroxPatch::tilesOf(job.flow)), dim3(kWarpLanes, kBroxWarps), 0}, stream, job);
}

} // namespace cv::warpcv::detail
